// usage: bench_open_cascade FILE.step
// Reads the file into shapes, and does nothing with them but count their solids.

#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPControl_Reader.hxx>
#include <TopExp_Explorer.hxx>
#include <cstdio>
#include <cstdlib>

int main(int count, char** words) {
  Message::DefaultMessenger()->ChangePrinters().Clear();
  STEPControl_Reader reader;
  if (count != 2 || reader.ReadFile(words[1]) != IFSelect_RetDone) return 2;
  reader.TransferRoots();
  int solids = 0;
  for (TopExp_Explorer each(reader.OneShape(), TopAbs_SOLID); each.More(); each.Next()) ++solids;
  std::printf("{\"solids\": %d}\n", solids);
  std::fflush(stdout);
  // Freeing the shapes is no part of reading them.
  std::_Exit(0);
}
