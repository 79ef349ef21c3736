#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <gmock/gmock.h>

#include <inertia/error.hpp>

#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

TEST(OutputFile, ReplacesTheTargetOnlyOnCommit) {
  const ScratchFolder folder;
  folder.write("out", "old");
  OutputFile file(folder / "out");
  file.write("new ");
  file.write("text");
  EXPECT_EQ(folder.read("out"), "old");
  file.commit();
  EXPECT_EQ(folder.read("out"), "new text");
  EXPECT_THAT(folder.names(), ElementsAre("out"));
}

TEST(OutputFile, LeavesNothingWithoutCommit) {
  const ScratchFolder folder;
  OutputFile(folder / "out").write("half");
  EXPECT_TRUE(folder.names().empty());
}

TEST(OutputFile, KeepsTwoFilesInOneFolderApart) {
  const ScratchFolder folder;
  OutputFile first(folder / "a");
  first.write("1");
  write_file_atomically(folder / "b", "2");
  first.commit();
  EXPECT_EQ(folder.read("a") + folder.read("b"), "12");
}

TEST(OutputFile, KeepsTheModeOrGivesThatOfAnyNewFile) {
  const ScratchFolder folder;
  folder.write("plain", "");
  folder.write("private", "");
  fs::permissions(folder / "private", fs::perms::owner_all);
  write_file_atomically(folder / "private", "x");
  write_file_atomically(folder / "new", "x");
  EXPECT_EQ(fs::status(folder / "private").permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(folder / "new").permissions(), fs::status(folder / "plain").permissions());
}

TEST(OutputFile, FollowsLinksEvenToAFileThatIsNotThereYet) {
  const ScratchFolder folder;
  fs::create_directory(folder / "sub");
  fs::create_symlink("sub/middle", folder / "link");
  fs::create_symlink("real", folder / "sub/middle");
  for (const char* content : {"first", "second"}) {
    write_file_atomically(folder / "link", content);
    EXPECT_EQ(folder.read("sub/real"), content);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
  }
}

TEST(OutputFile, WritesIntoAPipe) {
  const ScratchFolder folder;
  ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  const int reader = ::open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file_atomically(folder / "pipe", "abc");
  std::string received(3, ' ');
  EXPECT_EQ(::read(reader, received.data(), received.size()), 3);
  ::close(reader);
  EXPECT_EQ(received, "abc");
  EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST(OutputFile, RefusesAtOnceWhatCannotBeWritten) {
  const ScratchFolder folder;
  fs::create_directory(folder / "folder");
  fs::create_symlink("loop", folder / "loop");
  for (const char* name : {"absent/out", "absent/", "folder", "loop"}) {
    try {
      const OutputFile file(folder / name);
      ADD_FAILURE() << name;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::cannot_write);
      EXPECT_EQ(error.file(), (folder / name).string());
    }
  }
}

}  // namespace
}  // namespace inertia::test
