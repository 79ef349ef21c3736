#include <utility>

#include "cli/program.hpp"

namespace inertia::test {
namespace {

using BodyCommand = Program;

// With a mass of 80, the corner's tensor is {{75, 6, 8}, {6, 60, 12}, {8, 12, 39}}. A quarter turn
// about z makes that {{60, -6, -12}, {-6, 75, 8}, {-12, 8, 39}}.
TEST_F(BodyCommand, EveryFormOfTheOrientationTurnsTheTensor) {
  for (const std::string turn : {"--rotation 0,0,1.5707963267948966", "--quaternion 3,0,0,3",
                                 "--matrix 0,-1,0,1,0,0,0,0,1"}) {
    const json body =
        result("body corner.obj --mass 80 --velocity 1,0,-2 --angular-velocity 1,2,3 " + turn);
    expect_near(body["mass_matrix"][3], {0, 0, 0, 60, -6, -12}, 1e-12);
    expect_near(body["momentum"], {80, 0, -160, 12, 168, 121}, 1e-12);
    expect_near(body["kinetic_energy"], 200 + 355.5, 1e-12);
    EXPECT_EQ(body["file"], "corner.obj");
    EXPECT_EQ(body["status"], "exact");
  }
}

TEST_F(BodyCommand, ImpulsesAndContactsAreGivenInTheWorldFrame) {
  // The box's moments are 13, 10 and 5, and the world's x is its -y.
  const std::string box =
      "body --primitive box --size 100,200,300 --units cm --mass 12 --quaternion 1,0,0,1 "
      "--impulse 0,0,6 --at 0,5,0 --contact 0,2,0 --normal 0,0,7";
  const Outcome outcome = run(box + " --format json");
  EXPECT_THAT(outcome.err, HasSubstr("density_suspect"));
  const json world = outcome.lines().at(0);
  expect_near(world["velocity"], {0, 0, 0.5, 3, 0, 0}, 1e-14);
  expect_near(world["contact"]["jacobian"], {0, 0, 1, 2, 0, 0}, 1e-14);
  expect_near(world["contact"]["effective_mass"], 1 / (1 / 12.0 + 4 / 10.0), 1e-14);
  const json body = run(box + " --frame body --angular-velocity 1,0,0 --format json").lines().at(0);
  expect_near(body["velocity"], {0, 0, 0.5, 1, -3, 0}, 1e-14);
  expect_near(body["contact"]["jacobian"], {0, 0, 1, 0, -2, 0}, 1e-14);
  expect_near(body["inverse_mass_matrix"][3], {0, 0, 0, 1 / 13.0, 0, 0}, 1e-16);
  EXPECT_THAT(run(box).out, AllOf(HasSubstr("Effective mass  2.068966 kg"), HasSubstr("46.5 J")));
}

TEST_F(BodyCommand, AnImpulseActsAtTheCentreUnlessPlaced) {
  expect_near(result("body corner.obj --mass 2 --impulse 2,4,6")["velocity"], {1, 2, 3, 0, 0, 0},
              0);
}

TEST_F(BodyCommand, TakesAStatedTensor) {
  for (const std::string entries : {"75,60,39,6,8,12", "75,6,8,6,60,12,8,12,39"}) {
    const std::string command = "body --mass 2 --angular-velocity 1,0,0 --inertia " + entries;
    expect_near(result(command)["momentum"], {0, 0, 0, 75, 6, 8}, 1e-12);
  }
  EXPECT_THAT(run("body --mass 2 --inertia 2,4,4,0,0,0 --velocity 3,0,0 --format csv").out,
              HasSubstr("\n,,,,false,world,2,2,4,4,0,0,0,0.5,0.25,0.25,0,0,0,6,0,0,3,0,0,0,0,0,0,0,"
                        "0,9,,,,,,,\n"));
}

TEST_F(BodyCommand, SaysWhatWasAssumedOrRepaired) {
  const std::string open = "head -n 7 corner.obj | inertia body - ";
  EXPECT_THAT(shell(open).out, AllOf(HasSubstr("1000 kg/m³ (assumed"), HasSubstr("holes")));
  EXPECT_EQ(shell(open + "--strict").status, 1);
  EXPECT_EQ(run("body broken.obj").status, 3);
}

TEST_F(BodyCommand, WrongUsageIsRefused) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "give one body"},
      {"absent.obj --primitive cube --edge 1", "give one body"},
      {"absent.obj --rotation 1,0,0 --quaternion 1,0,0,0", "together"},
      {"absent.obj --matrix 1,0,0,0,1,0,0,0,-1", "rotation"},
      {"absent.obj --quaternion 0,0,0,0", "--quaternion"},
      {"absent.obj --at 1,0,0", "--at needs --impulse"},
      {"absent.obj --contact 1,0,0", "--contact needs --normal"},
      {"absent.obj --contact 1,0,0 --normal 0,0,0", "--normal"},
      {"absent.obj --frame local", "world or body"},
      {"absent.obj --radius 1", "--radius needs --primitive"},
      {"--primitive cube --edge 1 --scale 2", "only for a mesh"},
      {"--primitive rod --length 1 --mass 1", "invert"},
      {"--inertia 1,1,1,0,0,0", "--inertia needs --mass"},
      {"--mass 1 --inertia 1,1,5,0,0,0", "triangle"},
      {"corner.obj --velocity 1e200,0,0", "range"},
      {"corner.obj -o corner.obj", "overwrite"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run("body " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace inertia::test
