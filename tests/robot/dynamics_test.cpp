#include <inertia/robot_dynamics.hpp>

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include <inertia/robot_audit.hpp>

namespace inertia::test::whole_robot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

DeclaredInertial bob(double mass, const Vector3& center) {
  return {mass, center, 0.01 * Matrix3::Identity()};
}

Joint hinge(const std::string& name, std::size_t parent, std::size_t child, const Vector3& at) {
  return {name, JointType::revolute, parent, child, {at}, Vector3::UnitY()};
}

// 2 kg at 0.5 m along x from a hinge about y, on a base of 5 kg.
Robot pendulum() {
  return {"p",
          {{"base", bob(5, {0, 0, 0})}, {"arm", bob(2, {0.5, 0, 0})}},
          {hinge("swing", 0, 1, {0, 0, 1})}};
}

std::vector<std::string> codes(const RobotDynamics& dynamics) {
  std::vector<std::string> all;
  all.reserve(dynamics.findings.size());
  for (const Finding& finding : dynamics.findings) all.push_back(finding.code);
  return all;
}

TEST(RobotDynamics, TurnsAboutTheAnchorFromTheReference) {
  Robot robot = pendulum();
  robot.joints[0].anchor = {-0.5, 0, 0};
  robot.joints[0].reference = std::numbers::pi / 6;
  robot.links[0].root_pose.position = {0, 3, 0};
  const RobotDynamics got = robot_dynamics(
      robot, {.joints = {{"swing", {"90deg"}}}, .contact = LinkContact{"arm", {1.5, 0, 0}}});
  // 60° down, at 1 m from the anchor.
  const Vector3 weight(-0.5 + 0.5, 0, 1 - std::sqrt(0.75));
  EXPECT_TRUE(got.whole.center_of_mass.isApprox(2 * weight / 7 + Vector3(0, 3, 0), 1e-14));
  EXPECT_NEAR(got.mass_matrix(0, 0), 2.01, 1e-14);
  EXPECT_NEAR(got.gravity_torque[0], -9.81, 1e-13);
  const ContactResponse contact = got.contact.value_or(ContactResponse{});
  EXPECT_NEAR(contact.jacobian.sum(), -1, 1e-14);
  EXPECT_NEAR(contact.effective_mass.value_or(0), 2.01, 1e-13);
  EXPECT_THAT(codes(got), ElementsAre());
}

TEST(RobotDynamics, StacksJointsAndKeepsTheirOrder) {
  Robot robot = pendulum();
  robot.links.push_back({"hand", bob(1, {0, 0, 0})});
  robot.joints.insert(robot.joints.begin(), hinge("", 1, 2, {1, 0, 0}));
  robot.joints.push_back({"reach", JointType::prismatic, 0, 1});
  const RobotDynamics got =
      robot_dynamics(robot, {.joints = {{"swing", {"90deg"}}, {"reach", {"500mm"}}}});
  EXPECT_THAT(got.joints, ElementsAre("hand_joint", "swing", "reach"));
  // The slide has turned with the hinge, and points down.
  EXPECT_NEAR(got.mass_matrix(1, 1), 2 * 1 * 1 + 1 * 1.5 * 1.5 + 0.02, 1e-14);
  EXPECT_NEAR(got.mass_matrix(2, 2), 3, 1e-14);
  EXPECT_NEAR(got.gravity_torque[2], -3 * 9.81, 1e-13);
}

TEST(RobotDynamics, FreesEachRootOnce) {
  Robot robot = pendulum();
  const RobotDynamics freed = robot_dynamics(robot, {.floating = true});
  EXPECT_THAT(freed.joints, ElementsAre("root_joint", "swing"));
  EXPECT_EQ(freed.coordinates[5].name, "root_joint.rz");
  EXPECT_NEAR(freed.gravity_torque[2], 7 * 9.81, 1e-13);
  EXPECT_NEAR(freed.mass_matrix(2, 6), -1, 1e-15);

  robot.links.push_back({"world"});
  EXPECT_THAT(codes(robot_dynamics(robot)), ElementsAre("several_roots"));
  robot.joints.push_back({"free", JointType::floating, 2, 0});
  EXPECT_THAT(robot_dynamics(robot, {.floating = true}).joints, ElementsAre("swing", "free"));
}

TEST(RobotDynamics, PutsAMimicWhereItsLeaderDoes) {
  Robot robot = pendulum();
  robot.links.push_back({"twin", bob(2, {0.5, 0, 0})});
  robot.joints.push_back(hinge("follow", 0, 2, {0, 0, 1}));
  robot.joints[1].mimic = {"swing", -2, 0.25};
  const RobotDynamics got = robot_dynamics(robot, {.joints = {{"swing", {"0.5"}}}});
  EXPECT_EQ(got.position[1], -0.75);
  EXPECT_THAT(codes(got), ElementsAre("mimic_joint"));
  EXPECT_EQ(robot_dynamics(robot, {.joints = {{"follow", {"1"}}}}).position[1], 1);
}

TEST(RobotDynamics, SaysWhatIsDoubtful) {
  const auto doubts = [](const std::optional<DeclaredInertial>& inertial) {
    Robot robot = pendulum();
    robot.links[1] = {"arm", inertial, {{Primitive::sphere(1)}}};
    return codes(robot_dynamics(robot, {.contact = LinkContact{"arm", {1, 0, 0}}}));
  };
  EXPECT_THAT(doubts({}), ElementsAre("missing_inertial", "massless_moving_link"));
  EXPECT_THAT(doubts(bob(-2, {1, 0, 0})), ElementsAre("mass_not_positive", "no_effective_mass"));
  EXPECT_THAT(doubts({{1, {1, 0, 0}, Vector3(1, 1, 5).asDiagonal()}}),
              ElementsAre("triangle_inequality"));
  EXPECT_THAT(doubts({{1, {1, 0, 0}}}), ElementsAre("point_mass"));

  Robot robot = pendulum();
  robot.joints[0].limits = {-1, 1};
  EXPECT_THAT(codes(robot_dynamics(robot, {.joints = {{"swing", {"30"}}}})),
              ElementsAre("outside_limits"));
  robot.joints[0].type = JointType::unknown;
  robot.links[1].inertial_source = InertialSource::assumed;
  EXPECT_THAT(codes(robot_dynamics(robot)), ElementsAre("default_inertial", "unknown_joint"));
}

TEST(RobotDynamics, RefusesWhatTheRobotLacks) {
  const auto refused = [](const DynamicsOptions& options, const char* cause) {
    EXPECT_THAT([&] { robot_dynamics(pendulum(), options); },
                ThrowsMessage<Error>(HasSubstr(cause)));
  };
  refused({.joints = {{"swng", {"1"}}}}, "did you mean 'swing'");
  refused({.joints = {{"swing", {"1", "2"}}}}, "takes 1 number, not 2");
  refused({.joints = {{"swing", {"1mm"}}}}, "revolute joint 'swing'");
  refused({.contact = LinkContact{"arn"}}, "did you mean 'arm'");
}

TEST(JointCosts, AreTheLargestChangesWithinTheLimits) {
  Robot robot = pendulum();
  robot.joints[0].limits = {1, 1.2};
  robot.links.push_back({"tip", bob(1, {0, 0, 0})});
  robot.joints.push_back({"weld", JointType::fixed, 1, 2, {{1, 0, 0}}});
  const std::vector<JointCost> costs =
      fix_inertials(robot, {.link_masses = {{"base", 50}, {"tip", 4}}}).costs;
  ASSERT_EQ(costs.size(), 1U);
  // 3 kg more at 1 m, whose tensor grows with it. The arm is nearest to level at its lower limit.
  const double most = 3 * 9.81 * std::cos(1);
  EXPECT_THAT(costs[0].gravity_torque.change,
              testing::AllOf(testing::Le(most), testing::Ge(0.97 * most)));
  EXPECT_NEAR(costs[0].inertia.change, 3.03, 1e-12);
  EXPECT_NEAR(costs[0].inertia.before, 1.52, 1e-12);
  EXPECT_EQ(costs[0].inertia.link, "tip");
  EXPECT_TRUE(joint_costs(robot, robot).empty());
}

}  // namespace
}  // namespace inertia::test::whole_robot
