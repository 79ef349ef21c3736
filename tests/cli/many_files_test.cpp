#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include <fmt/core.h>

#include "batch/journal.hpp"
#include "batch/search.hpp"
#include "cli/program.hpp"

namespace inertia::test {
namespace {

/// In p/, twelve corner tetrahedra with legs n, 3 and 4, so of volume 2n. One of them is broken.
class ManyFiles : public Program {
 protected:
  ManyFiles() {
    for (int n = 1; n <= 12; ++n) folder.write(name_of(n), n == 3 ? "v 0 one 0\n" : corner(n));
  }

  static std::string name_of(int n) { return fmt::format("p/{:02}.obj", n); }
  static std::string corner(int n) {
    return fmt::format("v 0 0 0\nv {} 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                       n);
  }

  std::vector<std::string> listed(const std::string& list) const {
    folder.write("list", list);
    std::vector<std::string> names;
    for (const json& line : run("--files-from list --format json --no-check").lines())
      names.push_back(line["file"]);
    return names;
  }

  /// Runs `meanwhile` once a run that writes out.jsonl has done the first `count` files of p/, and
  /// then kills that run. It reports the missing file that follows them, and waits for more names.
  Outcome kill_after(int count, const std::string& options = "",
                     const std::string& meanwhile = "") const {
    // The result of a file that was written this very moment is not kept.
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    return shell(fmt::format(R"(mkfifo names messages
"$program" --files-from - -o out.jsonl --no-check {} <names 2>messages & run=$!
exec 3>names 4<messages; rm names messages
ls p/*.obj p/*.json p/*.gltf 2>/dev/null | head -n {} >&3; echo missing >&3
while read -r line <&4; do case $line in *missing*) break;; esac; done
{}
status=$?; kill -KILL $run; wait $run 2>/dev/null; exit $status)",
                             options, count, meanwhile));
  }

  /// Returns the messages.
  std::string expect_resumes(const std::string& options = "") const {
    const Outcome unbroken = run("p --format json --no-check " + options);
    const Outcome resumed = run("p -o out.jsonl --resume --no-check " + options);
    EXPECT_EQ(resumed.status, unbroken.status);
    EXPECT_EQ(folder.read("out.jsonl"), unbroken.out);
    EXPECT_THAT(folder.names(), ElementsAre("broken.obj", "corner.obj", "out.jsonl", "p"));
    return resumed.err;
  }
};

TEST_F(ManyFiles, GiveTheSameBytesWithAnyThreads) {
  const Outcome outcome = run("p absent p --format json --threads 1");
  const std::vector<json> lines = outcome.lines();
  ASSERT_EQ(lines.size(), 25);
  for (const int n : {1, 2, 4, 12}) expect_near(lines[12 + n]["volume"], 2 * n, 1e-12);
  EXPECT_THAT(outcome.err, testing::EndsWith("inertia: 25 inputs: 22 exact, 3 failed\n"));
  const Outcome parallel = run("p absent p --format json --threads 8");
  EXPECT_EQ(parallel.status, 3);
  EXPECT_EQ(parallel.out, outcome.out);
  EXPECT_EQ(parallel.err, outcome.err);
}

TEST_F(ManyFiles, ALargeFileKeepsItsPlace) {
  folder.write("p/05.obj", "%PDF-1.4\n");
  std::filesystem::resize_file(folder / "p/05.obj", std::size_t{129} << 20);
  const std::vector<json> lines = run("p --format json").lines();
  ASSERT_EQ(lines.size(), 12);
  for (int n = 1; n <= 12; ++n) EXPECT_EQ(lines[n - 1]["file"], name_of(n));
}

TEST_F(ManyFiles, AreFoundInTheOrderOfTheirPathsInAnyNumberOfPasses) {
  const std::vector<std::string> sorted{"q/a-b.obj", "q/a.obj", "q/a/x.obj", "q/a/y/z.stl",
                                        "q/a0.obj",  "q/b.obj", "q/é.obj"};
  for (const std::string& name : sorted) folder.write(name, "");
  for (const std::size_t at_once : {1, 2, 3, 100}) {
    batch::Search search((folder / "q").string(), at_once);
    for (const std::string& name : sorted)
      EXPECT_EQ(search.next().value_or(batch::Input{}).name, (folder / name).string());
    EXPECT_FALSE(search.next());
  }
}

TEST_F(ManyFiles, ListsComeInEveryKind) {
  using namespace std::string_literals;
  EXPECT_THAT(listed("\xEF\xBB\xBFp/02.obj\r\n\r\n \n-\np/01.obj"),
              ElementsAre("p/02.obj", "./-", "p/01.obj"));
  EXPECT_THAT(listed("a\nb.obj\0p/01.obj\0"s), ElementsAre("a\nb.obj", "p/01.obj"));
  EXPECT_EQ(listed("p\ncorner.obj\n").size(), 13);
  EXPECT_THAT(listed(""), ElementsAre());
  EXPECT_THAT(listed("\xFF\xFEp\0\n\0"s), ElementsAre("list"));
  EXPECT_THAT(listed("corner.obj\n" + std::string(100'000, 'x')),
              ElementsAre("corner.obj", "list"));
  // The limit is the same wherever a read ends.
  const std::string longest(65'536, 'x');
  EXPECT_THAT(listed(longest + "\ncorner.obj"), ElementsAre(longest, "corner.obj"));
  EXPECT_THAT(listed(longest + "x\ncorner.obj"), ElementsAre("list"));
  EXPECT_THAT(run("--files-from absent").err, HasSubstr("absent: cannot read the list"));
  for (const char* misuse :
       {"- --files-from -", "--files-from list -o list", "p --resume", "p --resume -o /dev/null"}) {
    EXPECT_EQ(run(misuse).status, 2) << misuse;
  }
}

TEST_F(ManyFiles, PipesAndDanglingLinksStopNothing) {
  const Outcome outcome = shell(R"(mkfifo pipe.obj; ln -s gone p/00.obj
printf 'pipe.obj\n/dev/zero\np\n' | inertia --files-from - --format json)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("pipe.obj: not a regular file"),
                                 HasSubstr("15 inputs: 11 exact, 4 failed")));
}

TEST_F(ManyFiles, AClosedPipeEndsTheRunQuietly) {
  for (const std::string trap : {"", "trap '' PIPE; "}) {
    const Outcome outcome = shell(trap + R"(yes corner.obj 2>/dev/null |
  { inertia --files-from - --format json; echo $? >status; } | head -n 1)");
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(outcome.lines().size(), 1);
    EXPECT_EQ(std::stoi(folder.read("status")), 128 + SIGPIPE);
  }
}

TEST_F(ManyFiles, ResumeAfterAKillAtAnyMoment) {
  for (const int count : {0, 1, 5, 12}) {
    folder.write("out.jsonl", "old");
    kill_after(count);
    EXPECT_EQ(folder.read("out.jsonl"), "old");
    EXPECT_THAT(
        expect_resumes("--threads 2"),
        AllOf(HasSubstr("p/03.obj:1"),
              HasSubstr(count == 0 ? "1 failed\n" : fmt::format("; {} taken over", count))));
  }
  EXPECT_THAT(expect_resumes(), Not(HasSubstr("taken over")));
}

TEST_F(ManyFiles, ResumeKeepsAFailedCheck) {
  folder.write("p/03.obj", corner(3) + "f 1 3 2\n");
  kill_after(4, "--strict");
  kill_after(8, "--strict --resume");
  EXPECT_THAT(expect_resumes("--strict"), HasSubstr("1 did not pass a check, 8 taken over"));
}

TEST_F(ManyFiles, ResumeNoticesChangedAddedAndRemovedFiles) {
  kill_after(12);
  const auto written = std::filesystem::last_write_time(folder / "p/02.obj");
  folder.write("p/02.obj", corner(7));
  std::filesystem::last_write_time(folder / "p/02.obj", written);
  folder.write("p/00.obj", corner(20));
  std::filesystem::remove(folder / "p/09.obj");
  EXPECT_THAT(expect_resumes(), HasSubstr("; 10 taken over"));
}

TEST_F(ManyFiles, ResumeNoticesAChangeInAFileThatAnInputRefersTo) {
  const auto buffer = [](float leg) {
    const std::vector<float> points{0, 0, 0, 0, 3, 0, leg, 0, 0, 0,   0, 0, leg, 0, 0, 0, 0, 4,
                                    0, 0, 0, 0, 0, 4, 0,   3, 0, leg, 0, 0, 0,   3, 0, 0, 0, 4};
    return std::string(reinterpret_cast<const char*>(points.data()), 144);
  };
  folder.write("p/data.bin", buffer(1));
  folder.write("p/model.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 144}],
    "buffers": [{"uri": "data.bin", "byteLength": 144}]})");
  folder.write("p/whole.json", R"({"parts": [{"mesh": "../corner.obj"}]})");
  kill_after(14);
  EXPECT_THAT(expect_resumes(), HasSubstr("13 exact, 1 failed; 14 taken over"));
  kill_after(14);
  folder.write("p/data.bin", buffer(2));
  folder.write("corner.obj", corner(5));
  EXPECT_THAT(expect_resumes(), HasSubstr("; 12 taken over"));
}

TEST_F(ManyFiles, ResumeWithOtherOptionsStartsAnew) {
  kill_after(6, "--density 2");
  EXPECT_THAT(expect_resumes("--density 3"),
              AllOf(HasSubstr("starts anew"), Not(HasSubstr("taken over"))));
}

// Version 0.1.0 left it when killed, with --strict --no-check and a table's page. Its inputs were
// p/01.obj to p/04.obj as they are here, but that the second had its first face twice.
std::string released_journal() {
  return Files().read(INERTIA_MESHES "/../tests/cli/released.resume");
}

// Each is its length, a checksum and its content.
std::vector<std::string> blocks_of(std::string_view journal) {
  std::vector<std::string> blocks;
  for (std::uint64_t size = 0; journal.size() >= 16; journal = journal.substr(16 + size)) {
    std::memcpy(&size, journal.data(), sizeof size);
    blocks.emplace_back(journal.substr(16, size));
  }
  return blocks;
}

TEST_F(ManyFiles, AReleasedJournalOpensWhole) {
  const std::string bytes = released_journal();
  const std::vector<std::string> blocks = blocks_of(bytes);
  ASSERT_EQ(blocks.size(), 5);
  folder.write(".out.jsonl.resume", bytes);
  // Opening cuts a journal off at the first block that is not accepted.
  EXPECT_FALSE(batch::Journal(folder / "out.jsonl", blocks[0], true).settings_changed());
  EXPECT_EQ(folder.read(".out.jsonl.resume"), bytes);

  const std::vector<std::string> statuses{"exact", "repaired", "", "exact"};
  for (int n = 1; n <= 4; ++n) {
    const batch::StampedRecord stamped = batch::decode(blocks[n]);
    const batch::Record& record = stamped.record;
    EXPECT_EQ(record.file, name_of(n));
    EXPECT_EQ(record.status, statuses[n - 1]);
    EXPECT_EQ(record.error_code, n == 3 ? "malformed" : "");
    EXPECT_EQ(record.check_failed, n == 2);
    EXPECT_EQ(record.messages.size(), n == 2 || n == 3 ? 1 : 0);
    EXPECT_THAT(record.consulted, ElementsAre(name_of(n)));
    EXPECT_EQ(json::parse(record.text).value("volume", 0.0), n == 3 ? 0 : 2 * n);
    EXPECT_THAT(record.page, testing::StartsWith("[\"" + name_of(n)));
    EXPECT_EQ(batch::encode(stamped), blocks[n]);
  }
}

// Another program's lines may lack keys or corrections, so none of them is reused.
TEST_F(ManyFiles, ResumeOverAReleasedJournalSaysThatItStartsAnew) {
  folder.write(".out.jsonl.resume", released_journal());
  folder.write(".out.jsonl.part", "{\"schema\":1,");
  EXPECT_THAT(expect_resumes("--strict"),
              AllOf(HasSubstr("another program, so this one starts anew"),
                    testing::EndsWith("12 inputs: 11 exact, 1 failed\n")));
  const std::vector<json> lines = Outcome{0, folder.read("out.jsonl")}.lines();
  ASSERT_EQ(lines.size(), 12);
  for (const int n : {1, 2, 4, 12}) expect_near(lines[n - 1]["volume"], 2 * n, 1e-12);
}

TEST_F(ManyFiles, TheLibraryReusesTheRecordsOfItsJournal) {
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  const batch::Job job{.options = {.cross_check = false}, .style = {Format::json}};
  for (const bool again : {false, true}) {
    batch::InputQueue inputs({(folder / "p").string()});
    batch::Journal journal(folder / "out", "settings", again);
    int n = 0;
    const auto take = [&](const batch::Record& record) {
      ++n;
      EXPECT_EQ(record.reused, again);
      EXPECT_NEAR(json::parse(record.text).value("volume", 0.0), n == 3 ? 0 : 2 * n, 1e-12);
      EXPECT_THROW(batch::TablePage().add(record), Error);
    };
    batch::run(inputs, job, take, &journal);
    EXPECT_EQ(n, 12);
  }
  EXPECT_THROW(batch::Journal("/dev/null", "", false), Error);
}

TEST_F(ManyFiles, ANameInBackticksIsNotTakenForAnOption) {
  const Outcome outcome = run("'`shell`.obj' --format json");
  EXPECT_THAT(outcome.err, testing::StartsWith("inertia: `shell`.obj: "));
  EXPECT_THAT(outcome.out, HasSubstr(R"("message":"`shell`.obj: )"));
}

TEST_F(ManyFiles, ResumeDropsWhatIsTornOrDamaged) {
  kill_after(6);
  const std::string journal = folder.read(".out.jsonl.resume");
  folder.write(".out.jsonl.resume", journal.substr(0, journal.size() - 1));
  EXPECT_THAT(expect_resumes(), HasSubstr("; 5 taken over"));
  folder.write(".out.jsonl.resume", journal + std::string(100, '\0'));
  EXPECT_THAT(expect_resumes(), HasSubstr("; 6 taken over"));
  for (const std::size_t at : {std::size_t{7}, std::size_t{20}, journal.rfind("\"volume\"")}) {
    std::string damaged = journal;
    damaged[at] ^= 0x40;
    folder.write(".out.jsonl.resume", damaged);
    EXPECT_THAT(expect_resumes(), Not(HasSubstr("; 6 taken over")));
  }
}

TEST_F(ManyFiles, ResumeAfterAFullDisk) {
  const Outcome full = shell("sleep 0.03; ulimit -f 12; inertia p -o out.jsonl --no-check");
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("out.jsonl: cannot write"));
  EXPECT_FALSE(std::filesystem::exists(folder / "out.jsonl"));
  EXPECT_THAT(expect_resumes(), HasSubstr("taken over"));
  EXPECT_THAT(run("p >/dev/full").err, HasSubstr("standard output: cannot write"));
  EXPECT_THAT(run("p -o /dev/full").err, HasSubstr("/dev/full: cannot write"));
}

TEST_F(ManyFiles, ASecondRunAtOnceIsRefused) {
  const Outcome second = kill_after(4, "", "inertia p -o out.jsonl --resume");
  EXPECT_EQ(second.status, 3);
  EXPECT_THAT(second.err, HasSubstr("another run is writing"));
  EXPECT_THAT(expect_resumes(), HasSubstr("; 4 taken over"));
}

}  // namespace
}  // namespace inertia::test
