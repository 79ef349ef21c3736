#include <atomic>
#include <cstdint>

#include <inertia/batch.hpp>
#include "cli/program.hpp"

namespace inertia::test {
namespace {

using MeshCommand = Program;

std::vector<std::string> files_of(const Outcome& outcome) {
  std::vector<std::string> files;
  for (const json& line : outcome.lines()) files.push_back(line.at("file"));
  return files;
}

TEST_F(MeshCommand, GivesTheTextbookValues) {
  const json corner = result("corner.obj --density 500");
  expect_near(corner["mass"], 2000, 1e-9);
  expect_near(corner["center_of_mass"], {10.5, -19.25, 6}, 1e-12);
  expect_near(corner["inertia"], {{1875, 150, 200}, {150, 1500, 300}, {200, 300, 975}}, 1e-9);
  EXPECT_EQ(corner["status"], "exact");
  EXPECT_EQ(corner["cross_check"]["agrees"], true);
  EXPECT_EQ(corner["density_assumed"], false);
}

TEST_F(MeshCommand, PrintsTextByDefaultAndSaysWhatItAssumed) {
  EXPECT_THAT(run("corner.obj").out, AllOf(HasSubstr("4000 kg\n"), HasSubstr("1000 kg/m³ (assumed"),
                                           HasSubstr("m (assumed"), HasSubstr("agrees")));
}

TEST_F(MeshCommand, AppliesMassUnitsAndScale) {
  expect_near(result("corner.obj --mass 10")["density"], 2.5, 1e-12);
  expect_near(result("corner.obj --scale=2")["volume"], 32, 1e-11);
  const json mirrored = result("corner.obj --units cm --scale -1,2,+.5");
  expect_near(mirrored["center_of_mass"], {-0.105, -0.385, 0.03}, 1e-14);
  EXPECT_EQ(mirrored["units"], "cm");
  EXPECT_EQ(mirrored["units_assumed"], false);
}

TEST_F(MeshCommand, UsesTheMaterialsThatItLists) {
  const json steel = result("--list-materials")["materials"]["steel"];
  expect_near(steel["density"], 7850, 100);
  EXPECT_EQ(result("corner.obj --material Steel")["density"], steel["density"]);
  EXPECT_THAT(run("--list-materials").out, HasSubstr("\nsteel "));
}

// The centre is 12 along x from the point, which adds 12² m to Iyy and Izz.
TEST_F(MeshCommand, ReportsAboutAPointAndAnAxis) {
  const json moved = result("corner.obj --mass 2000 --about -1.5,-19.25,6 --axis 0,0,-3");
  expect_near(moved["inertia_about"], {{1875, 150, 200}, {150, 289500, 300}, {200, 300, 288975}},
              1e-7);
  expect_near(moved["moment_about_axis"], 288975, 1e-7);
  expect_near(result("corner.obj --mass 2000 --axis 1,1,0")["moment_about_axis"],
              (1875 + 1500 + 2 * 150) / 2.0, 1e-9);
  EXPECT_EQ(run("corner.obj --about 1e200,0,0").status, 3);
}

TEST_F(MeshCommand, ExactGivesTheNearestDouble) {
  EXPECT_EQ(result("corner.obj --exact --units mm")["volume"], 4e-9);
}

TEST_F(MeshCommand, SteersTheCrossCheck) {
  EXPECT_TRUE(result("corner.obj --no-check").at("cross_check").is_null());
  const json check = result("corner.obj --samples 2e4 --seed 5 --threads 1")["cross_check"];
  EXPECT_EQ(check, result("corner.obj --samples 20000 --seed 5 --threads 3")["cross_check"]);
  EXPECT_NE(check, result("corner.obj --samples 2e4 --seed 18446744073709551615")["cross_check"]);
  EXPECT_LT(check["samples"],
            result("corner.obj --samples 2e5 --seed 5")["cross_check"]["samples"]);
}

TEST_F(MeshCommand, StrictFailsUnlessExactAndTheHighestStatusWins) {
  folder.write("warped.obj",
               "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1.1\nv 0 1 1\n"
               "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
  EXPECT_EQ(run("warped.obj").status, 0);
  EXPECT_EQ(run("corner.obj --strict").status, 0);
  const Outcome strict = run("warped.obj corner.obj --strict --format json");
  EXPECT_EQ(strict.status, 1);
  EXPECT_EQ(strict.lines().at(0)["status"], "estimated");
  EXPECT_THAT(strict.err, AllOf(HasSubstr("warped.obj: --strict"), HasSubstr("warped_faces")));
  EXPECT_EQ(run("broken.obj warped.obj --strict").status, 3);
}

TEST_F(MeshCommand, ABadInputDoesNotStopTheOthers) {
  folder.write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Outcome outcome = run("broken.obj absent.obj sheet.obj - --format json < corner.obj");
  EXPECT_EQ(outcome.status, 3);
  ASSERT_THAT(files_of(outcome), ElementsAre("broken.obj", "absent.obj", "sheet.obj", "-"));
  const std::vector<json> lines = outcome.lines();
  EXPECT_EQ(lines[0]["error"]["code"], "malformed");
  EXPECT_EQ(lines[1]["error"]["code"], "cannot_read");
  EXPECT_EQ(lines[2]["error"]["code"], "no_solid");
  expect_near(lines[3]["volume"], 4, 1e-12);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("broken.obj:3: "), HasSubstr("absent.obj: "),
                                 HasSubstr("sheet.obj")));
}

TEST_F(MeshCommand, NorDoesRunningOutOfMemory) {
  if (shell("ulimit -d 100000; inertia --version").status != 0)
    GTEST_SKIP() << "a sanitizer's build does not start under a memory limit";
  const Outcome outcome = shell(
      "ulimit -d 100000; yes 'v 0 0 0' | head -c 200000000 |"
      " inertia - corner.obj --threads 1 --format json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("out of memory"));
  expect_near(outcome.lines().at(1)["volume"], 4, 1e-12);
}

// No file makes a sound program disagree with itself, so a field changes once it is integrated.
// The test of --strict follows `check_failed` on to the exit status.
TEST_F(MeshCommand, ACrossCheckThatDisagreesIsAFailedCheck) {
  std::atomic<std::size_t> calls = 0;
  std::size_t honest_calls = SIZE_MAX;
  const auto field = [&](const Vector3&) { return ++calls > honest_calls ? 3.0 : 2.0; };
  batch::Job job{.options = {.cross_check = false, .density_field = field}};
  const batch::Input input{(folder / "corner.obj").string()};
  EXPECT_FALSE(batch::record_of(input, job).check_failed);

  honest_calls = calls.exchange(0);
  job.options.cross_check = true;
  const batch::Record record = batch::record_of(input, job);
  EXPECT_TRUE(record.check_failed);
  EXPECT_EQ(record.error_code, "");
  EXPECT_THAT(record.messages, ElementsAre(HasSubstr("disagrees")));
}

TEST_F(MeshCommand, SearchesFoldersInSortedOrder) {
  for (const char* name : {"p/z.obj", "p/deep/er/a.OBJ", "p/b.Stl", "p/c.off", "p/notes.txt"})
    folder.write(name, corner_obj);
  const Outcome outcome = shell("ln -s .. p/deep/up; mkfifo p/pipe.obj; inertia p --format json");
  EXPECT_THAT(files_of(outcome), ElementsAre("p/b.Stl", "p/c.off", "p/deep/er/a.OBJ", "p/z.obj"));
}

TEST_F(MeshCommand, AFolderWithoutMeshesIsAnError) {
  folder.write("empty/notes.txt", "");
  const Outcome outcome = run("empty corner.obj --format json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(files_of(outcome), ElementsAre("empty", "corner.obj"));
  EXPECT_THAT(outcome.err, HasSubstr("empty: the folder holds no mesh files"));
}

TEST_F(MeshCommand, TakesOddNames) {
  for (const char* name : {"--odd.obj", "verfy", "=1+1.obj"}) folder.write(name, corner_obj);
  const Outcome outcome = run("verfy =1+1.obj --format csv -- --odd.obj");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(testing::StartsWith("file,status,"), HasSubstr("\nverfy,exact,"),
                                 HasSubstr("\n'=1+1.obj,exact,"), HasSubstr("\n'--odd.obj,exact")));
  EXPECT_THAT(run("'\x1b[2J.obj'").err, HasSubstr("\\x1b[2J.obj"));
}

}  // namespace
}  // namespace inertia::test
