#include <inertia/robot_diff.hpp>

#include <cmath>

#include <gmock/gmock.h>

#include <inertia/mass_properties.hpp>

namespace inertia::test::two_robots {
namespace {

using testing::HasSubstr;

DeclaredInertial declared(const MassProperties& body) {
  return {body.mass(), body.center_of_mass(), body.inertia_about_center()};
}

Pose askew(double k) {
  return {k * Vector3(0.1, -0.05, 0.2), Quaternion(3, k, 1, -k).normalized()};
}

// A brick that lies at an angle in its link.
MassProperties brick(double mass) {
  return Primitive::box({0.05, 0.1, 0.25})
      .mass_properties()
      .with_mass(mass)
      .transformed(askew(0.5));
}

// A base, an arm on a hinge, and a tool that is fixed to the arm.
Robot arm() {
  return {
      "r",
      {{"base", declared(brick(5))}, {"arm", declared(brick(2))}, {"tool", declared(brick(1))}},
      {{"swing", JointType::revolute, 0, 1, askew(1)}, {"weld", JointType::fixed, 1, 2, askew(2)}}};
}

DeclaredInertial arm_with_tool() { return declared(brick(2) + brick(1).transformed(askew(2))); }

// Each body that differs with its causes, and then the notes: "arm: lost_rotation; root_moved".
std::string outcome(const Robot& a, const Robot& b, const DiffOptions& options = {}) {
  const RobotDiff diff = diff_robots(a, b, options);
  std::string text;
  for (const BodyDiff& body : diff.bodies) {
    if (body.agrees) continue;
    text += body.name + ':';
    for (const Finding& cause : body.causes) text += ' ' + cause.code;
    text += "; ";
  }
  EXPECT_EQ(diff.agrees, text.empty());
  for (const Finding& note : diff.findings) text += note.code + "; ";
  return text.substr(0, text.size() - 2);
}

std::string both_ways(const Robot& a, const Robot& b) {
  EXPECT_EQ(outcome(b, a), outcome(a, b));
  return outcome(a, b);
}

TEST(RobotDiff, NamesTheMistake) {
  const MassProperties body = brick(2);
  const Vector3& c = body.center_of_mass();
  const Matrix3& i = body.inertia_about_center();
  const Matrix3 diagonal = i.diagonal().asDiagonal();
  const std::vector<std::pair<DeclaredInertial, std::string>> mistakes{
      {{2, c, body.principal().moments.asDiagonal()}, "lost_rotation"},
      {{2, c, body.transformed(askew(3)).inertia_about_center()}, "lost_rotation"},
      {{2, c, 2 * diagonal - i}, "products_sign_flipped"},
      {{2, c, diagonal}, "lost_products"},
      {{2, c, body.inertia_about({0, 0, 0})}, "tensor_about_other_point"},
      {{2, c, body.inertia_about({1, 2, 0})}, "tensor_about_other_point"},
      {{2, c, 1e6 * i}, "wrong_units"},
      {{2000, 1000 * c, 1e9 * i}, "wrong_units"},
      {{2, {0, 0, 0}, i}, "lost_center"},
      {{2, c, i.trace() / 3 * Matrix3::Identity()}, "moments_averaged"},
      {{3, c, 1.5 * i}, "mass_scaled"},
      {{1, {0, 0, 0}, Matrix3::Identity()}, "placeholder"},
      {{2.1, c, i}, "mass_differs"},
      {{2, 1.1 * c, 1.2 * i}, "center_differs tensor_differs"},
  };
  for (const auto& [inertial, cause] : mistakes) {
    Robot other = arm();
    other.links[1].inertial = inertial;
    EXPECT_EQ(both_ways(arm(), other), "arm: " + cause);
  }
  Robot other = arm();
  other.links[0] = {.name = "base",
                    .inertial = declared(brick(1.25)),
                    .inertial_source = InertialSource::derived};
  EXPECT_EQ(both_ways(arm(), other), "base: mass_from_geometry mass_scaled");
}

TEST(RobotDiff, GivesTheErrorAndItsCost) {
  Robot other = arm();
  other.links[2].inertial = declared(brick(1.01));
  const RobotDiff diff = diff_robots(arm(), other);
  EXPECT_NEAR(diff.bodies[2].error, 0.01, 1e-9);
  ASSERT_EQ(diff.costs.size(), 1U);
  EXPECT_EQ(diff.costs[0].inertia.link, "tool");
  EXPECT_NEAR(diff.costs[0].inertia.change,
              brick(0.01).transformed(askew(2)).moment_about_axis({1, 0, 0}, {0, 0, 0}), 1e-14);
  EXPECT_EQ(outcome(arm(), other, {.tolerance = 0.011}), "");
}

TEST(RobotDiff, TakesAMovedFrameForNoDifference) {
  Robot other = arm();
  // The base's frame moves within the base.
  other.links[0].root_pose = askew(4);
  other.links[0].inertial = declared(brick(5).transformed(askew(4).inverse()));
  other.joints[0].origin = askew(4).inverse() * askew(1);
  EXPECT_EQ(both_ways(arm(), other), "");

  // The whole robot floats somewhere in a world.
  other = arm();
  other.links.push_back({"world"});
  other.joints.push_back({"free", JointType::floating, 3, 0, askew(7)});
  EXPECT_EQ(both_ways(arm(), other), "root_moved");

  other = arm();
  other.joints[1].origin.position.x() += 0.01;
  other.joints[0].axis *= -1;
  EXPECT_EQ(both_ways(arm(), other), "tool: frame_moved; joint_differs");
}

TEST(RobotDiff, NotesAJointThatIsGone) {
  Robot welded = arm();
  welded.joints[0].name.clear();
  welded.joints[0].type = JointType::fixed;
  EXPECT_EQ(both_ways(arm(), welded), "joint_lost");
  EXPECT_EQ(diff_robots(welded, arm()).findings.at(0).message,
            "these links move in B and are fixed in A: 'arm'");
}

TEST(RobotDiff, CountsMergedLinksAsOne) {
  Robot merged = arm();
  merged.links[2].inertial.reset();
  EXPECT_EQ(both_ways(arm(), merged), "tool: lost_inertial");
  merged.links[1].inertial = arm_with_tool();
  EXPECT_EQ(both_ways(arm(), merged), "");
  merged.links.pop_back();
  merged.joints.pop_back();
  EXPECT_EQ(both_ways(arm(), merged), "");
  EXPECT_THAT(diff_robots(arm(), merged).bodies[1].links[0], testing::ElementsAre("arm", "tool"));

  Robot moving = arm();
  moving.joints[1].type = JointType::prismatic;
  EXPECT_EQ(both_ways(moving, merged), "arm: locked_joint; tool: missing_link");
  merged.links[1] = arm().links[1];
  EXPECT_EQ(both_ways(arm(), merged), "arm: dropped_link");
}

TEST(RobotDiff, PairsOtherNamesOnlyWhenAsked) {
  Robot other = arm();
  other.links[0].name = "trunk";
  EXPECT_EQ(outcome(arm(), other), "base: renamed_link; trunk: renamed_link");
  EXPECT_THAT(diff_robots(arm(), other).bodies[0].causes.at(0).message,
              HasSubstr("the same values; `pair=base=trunk`"));
  EXPECT_EQ(outcome(arm(), other, {.pairs = {{"base", "trunk"}}}), "");
  EXPECT_THAT(
      [&] {
        outcome(arm(), other, {.pairs = {{"base", "trnk"}}});
      },
      testing::ThrowsMessage<Error>(HasSubstr("did you mean 'trunk'")));
}

TEST(RobotDiff, ComparesPointsAndImpossibleValuesToo) {
  for (const DeclaredInertial& odd :
       std::vector<DeclaredInertial>{{1, {0.1, 0.2, 0.3}},
                                     {-1, {0, 0, 0}, -Matrix3::Identity()},
                                     {0, {0, 0, 0}, Matrix3::Ones()}}) {
    Robot a = arm();
    a.links[2].inertial = odd;
    Robot b = a;
    b.links[0].root_pose = askew(3);
    EXPECT_EQ(both_ways(a, b), "root_moved");
    b.links[2].inertial = {odd.mass, 1.1 * odd.center_of_mass, 1.1 * odd.inertia_about_center};
    EXPECT_THAT(both_ways(a, b), HasSubstr("tool:"));
  }
}

}  // namespace
}  // namespace inertia::test::two_robots
