// usage: inertia-step [FINENESS] < FILE

#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Message_Printer.hxx>
#include <STEPControl_Reader.hxx>
#include <Standard_Failure.hxx>
#include <Standard_OutOfMemory.hxx>
#include <cstdlib>
#include <sstream>

#include "io/module_program.hpp"
#include "step/faults.hpp"
#include "step/products.hpp"

namespace inertia::step {
namespace {

/// The parser tells what stopped it only by printing.
class KeptMessages : public Message_Printer {
 public:
  const std::string& text() const { return text_; }

 protected:
  void send(const TCollection_AsciiString& message, Message_Gravity /*gravity*/) const override {
    if (text_.size() < 10'000) text_.append(message.ToCString()) += '\n';
  }

 private:
  mutable std::string text_;
};

Answer read_file(const std::string& content, std::optional<double> fineness) {
  const Handle(KeptMessages) messages = new KeptMessages;
  Message::DefaultMessenger()->ChangePrinters().Clear();
  Message::DefaultMessenger()->AddPrinter(messages);
  // It lasts until the process ends, which is quicker than taking it apart.
  auto& reader = *new STEPControl_Reader;
  std::istringstream stream(content);
  if (reader.ReadStream("", stream) != IFSelect_RetDone) refuse_syntax(messages->text());
  refuse_faults(reader, content);
  reader.TransferRoots();
  return products_of(reader, fineness);
}

}  // namespace
}  // namespace inertia::step

int main(int count, char** words) {
  using namespace inertia;
  std::optional<double> fineness;
  if (count > 1) fineness = std::strtod(words[1], nullptr);
  wire::serve([&](const std::string& content, wire::Writer& out) {
    try {
      step::put_answer(step::read_file(content, fineness), out);
    } catch (const Standard_OutOfMemory&) {
      throw std::bad_alloc();
    } catch (const Standard_Failure& failure) {
      throw wire::Refusal{wire::Outcome::malformed,
                          std::string("Open CASCADE failed on this STEP file, which is probably "
                                      "damaged: ") +
                              failure.DynamicType()->Name() + " " + failure.GetMessageString()};
    }
  });
}
