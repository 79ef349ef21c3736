#include "cli/program.hpp"

namespace inertia::test {
namespace {

class OpenMesh : public Program {
 protected:
  OpenMesh() {
    // The corner tetrahedron without its sloping face, and three faces of a cube.
    const std::string_view corner = corner_obj;
    folder.write("open.obj", std::string(corner.substr(0, corner.find("f 2 3 4"))));
    folder.write("bent.obj",
                 "v 0 0 0\nv 0 0 1\nv 0 1 0\nv 0 1 1\nv 2 0 0\nv 2 0 1\nv 2 1 0\nv 2 1 1\n"
                 "f 1 5 6 2\nf 3 4 8 7\nf 2 6 8 4\n");
  }
};

TEST_F(OpenMesh, MaxErrorFailsOnlyTheFilesWhoseLimitIsOverIt) {
  const Outcome outcome = run("open.obj bent.obj --max-error 0.02 --format json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("bent.obj: --max-error"), HasSubstr("over 2%"),
                                 Not(HasSubstr("open.obj"))));
  EXPECT_FALSE(outcome.lines().at(0).contains("mass_range"));
  const json bent = outcome.lines().at(1);
  EXPECT_LT(bent.at("mass_range").at(0), bent.at("mass"));
  EXPECT_GT(bent.at("mass_range").at(1), bent.at("mass"));
  EXPECT_EQ(run("open.obj --max-error 0").status, 2);
}

TEST_F(OpenMesh, MaxErrorRefinesWhatIsSampled) {
  EXPECT_LE(result("corner.obj --wall 0.1 --tolerance 0.1 --max-error 5e-4").at("relative_error"),
            5e-4);
}

TEST_F(OpenMesh, AnEstimateShowsItsLimitAsAPercentageWithTheMassRange) {
  EXPECT_THAT(run("bent.obj").out,
              AllOf(testing::ContainsRegex("probably at most [0-9.]+%"), HasSubstr("Mass range")));
}

TEST_F(OpenMesh, WriteSolidGivesTheClosedSurfaceWithItsCapsApart) {
  for (const std::string name : {"solid.obj", "solid.off", "solid.stl", "solid.obj"}) {
    result("open.obj --units cm --write-solid " + name);
    const json solid = result(name);
    EXPECT_EQ(solid.at("status"), "exact");
    expect_near(solid.at("volume"), 4e-6, 1e-11);
  }
  EXPECT_THAT(folder.read("solid.obj"),
              testing::ContainsRegex("g surface\n(f [0-9 ]+\n){3}g caps\nf [0-9 ]+\n$"));
}

TEST_F(OpenMesh, WriteSolidReplacesNoModel) {
  for (const std::string arguments :
       {"open.obj --write-solid corner.obj", "corner.obj --write-solid corner.obj",
        "open.obj bent.obj --write-solid new.obj", "open.obj --write-solid new.txt",
        "open.obj --write-solid new.obj -o new.obj"}) {
    EXPECT_EQ(run(arguments).status, 2) << arguments;
  }
  EXPECT_EQ(folder.read("corner.obj"), corner_obj);
  EXPECT_FALSE(std::filesystem::exists(folder / "new.obj"));
}

}  // namespace
}  // namespace inertia::test
