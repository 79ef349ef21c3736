#include <limits>
#include <numbers>

#include <gmock/gmock.h>

#include <inertia/files.hpp>

#include "io/encoding.hpp"
#include "links.hpp"

namespace inertia::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Robot with_joint(const std::string& type, const std::string& content) {
  return parse_robot(
      robot_xml(link_xml("tip", "") + link_xml("base", "") + "<joint name='j' type='" + type +
                "'><parent link='base'/><child link='tip'/>" + content + "</joint>"));
}

// At 12 kg, a uniform box of 0.1 by 0.2 by 0.4 has the moments 0.2, 0.17 and 0.05.
Link brick_link(const std::string& name, const Vector3& moments,
                const Vector3& center = {0, 0, 0}) {
  return {name,
          DeclaredInertial{12, center, moments.asDiagonal()},
          {{Primitive::box({0.1, 0.2, 0.4})}}};
}

TEST(RobotModel, ReadsAJoint) {
  const Robot robot =
      with_joint("revolute",
                 "<origin xyz='1 2 3' rpy='1.5707963267948966 0 1.5707963267948966'/>"
                 "<axis xyz='0 3 -4'/><limit upper='2' effort='30' velocity='4'/>");
  const Joint& joint = robot.joints.at(0);
  EXPECT_EQ(joint.name, "j");
  EXPECT_EQ(joint.line, 4);
  EXPECT_EQ(robot.links.at(joint.parent).name, "base");
  EXPECT_EQ(robot.links.at(joint.child).name, "tip");
  // Roll takes y to z, which yaw leaves; yaw takes x to y.
  EXPECT_TRUE((joint.origin * Vector3(10, 20, 0)).isApprox(Vector3(1, 12, 23)));
  EXPECT_TRUE(joint.axis.isApprox(Vector3(0, 0.6, -0.8)));
  const auto [lower, upper, effort, velocity] = joint.limits;
  EXPECT_THAT((std::vector{lower, upper, effort, velocity}), ElementsAre(0, 2, 30, 4));
  EXPECT_TRUE(robot.findings.empty());
  EXPECT_TRUE(audit_inertials(robot).links.at(0).pose.position.isApprox(Vector3(1, 2, 3)));
}

TEST(RobotModel, ReadsEachTypeOfJoint) {
  using enum JointType;
  for (const auto& [name, type] :
       std::vector<std::pair<std::string, JointType>>{{"fixed", fixed},
                                                      {"revolute", revolute},
                                                      {"continuous", continuous},
                                                      {"prismatic", prismatic},
                                                      {"floating", floating},
                                                      {"planar", planar},
                                                      {"ball", ball},
                                                      {"spherical", ball},
                                                      {"screw", unknown}}) {
    const Robot robot = with_joint(name, "");
    EXPECT_EQ(robot.joints.at(0).type, type) << name;
    EXPECT_EQ(robot.joints[0].axis, Vector3(1, 0, 0));
    EXPECT_FALSE(robot.joints[0].limits.lower);
    EXPECT_EQ(robot.findings.size(), type == unknown ? 1 : 0);
  }
  const JointLimits wheel =
      with_joint("continuous", "<limit upper='1' effort='5'/>").joints.at(0).limits;
  EXPECT_FALSE(wheel.upper);
  EXPECT_EQ(wheel.effort, 5);
}

TEST(RobotModel, SaysWhatItOverlooksInAJoint) {
  for (const char* odd : {"<axis xyz='0 0 0'/>", "<axis xyz='0 1'/>", "<axis xyz='${a}'/>",
                          "<limit lower='-inf'/>", "<limit effort='1e99'/>"}) {
    const Robot robot = with_joint("prismatic", odd);
    ASSERT_EQ(robot.findings.size(), 1) << odd;
    EXPECT_EQ(robot.findings[0].code, "odd_joint");
    EXPECT_THAT(robot.findings[0].message, HasSubstr("'j' on line 4"));
  }
  EXPECT_TRUE(with_joint("fixed", "<axis xyz='0 0 0'/>").findings.empty());
  const Robot loop =
      with_joint("fixed", "</joint><joint type='fixed'><parent link='base'/><child link='tip'/>");
  EXPECT_EQ(loop.joints.size(), 1);
  EXPECT_EQ(loop.findings.at(0).code, "closed_loop");
}

TEST(RobotModel, BuiltInCodeAuditsLikeItsUrdf) {
  Robot robot{"r",
              {brick_link("a", {0.17, 0.2, 0.05}, {0, 1, 0}), brick_link("b", {2e5, 1.7e5, 5e4}),
               brick_link("c", {0.2, 0.17, 0.05}, {0.15, 0, 0})}};
  // The origin of b is at (0, 1, 0) in a, and the mass of a lies there.
  const Quaternion turn(Eigen::AngleAxisd(std::numbers::pi / 2, Vector3::UnitZ()));
  robot.joints = {{.parent = 1, .child = 0, .origin = {{1, 0, 0}, turn}}};
  std::string content =
      "<joint type='fixed'><origin xyz='1 0 0' rpy='0 0 1.5707963267948966'/>"
      "<parent link='b'/><child link='a'/></joint>";
  for (const Link& link : robot.links)
    content += link_xml(
        link.name, inertial_xml(link.inertial.value()) + visual_xml("<box size='0.1 0.2 0.4'/>"));
  for (const RobotAudit& audit : {audit_inertials(robot), audit_urdf(robot_xml(content))}) {
    EXPECT_EQ(summary(audit.links.at(0)), "ok mass_in_neighbour");
    EXPECT_EQ(summary(audit.links.at(1)), "impossible larger_than_geometry wrong_units");
    const Finding& outside = audit.links.at(2).findings.at(0);
    EXPECT_EQ(outside.code, "center_outside_hull");
    // The box ends at 0.05, and the distance is a lower limit within 5%.
    EXPECT_NEAR(outside.size.value(), 0.0975, 0.00251);
    EXPECT_EQ(outside.places.at(0).center(), Vector3(0.15, 0, 0));
  }
}

TEST(RobotModel, AChangedInertialCountsAndNotItsOldDigits) {
  Robot robot = parse_robot(robot_xml(link_xml("a", diagonal_xml(12, 0.2, 0.17, 0.05))));
  EXPECT_EQ(summary(audit_inertials(robot).links.at(0)), "unchecked");
  robot.links[0].inertial.value().inertia_about_center(0, 0) = 0.5;
  EXPECT_EQ(summary(audit_inertials(robot).links.at(0)), "impossible triangle_inequality");
}

TEST(RobotModel, RefusesWhatIsNoRobot) {
  const auto refused = [](const Robot& robot, const char* cause) {
    EXPECT_THAT([&] { audit_inertials(robot); }, ThrowsMessage<Error>(HasSubstr(cause)));
  };
  const std::vector<Link> links{{"a"}, {"b"}};
  refused({"r", {{"a"}, {"b"}, {"a"}}}, "already a link");
  refused({"r", links, {{.child = 2}}}, "past the last link");
  refused({"r", {{"a"}, {"b"}, {"c"}}, {{.child = 1}, {.parent = 2, .child = 1}}}, "two parents");
  refused({"r", links, {{.child = 1}, {.parent = 1}}}, "form a loop");
  refused({"r", links, {{.child = 1, .origin = {.rotation = {1, 1, 0, 0}}}}}, "unit length");
  refused({"r", {brick_link("a", {1, std::numeric_limits<double>::quiet_NaN(), 1})}},
          "numbers within");
  Link lopsided = brick_link("a", {1, 1, 1});
  lopsided.inertial.value().inertia_about_center(1, 0) = 0.1;
  refused({"r", {lopsided}}, "symmetric");
}

TEST(RobotModel, TakesItsFilesFromTheCaller) {
  const std::string absent = visual_xml("<mesh filename='package://other/t.obj'/>");
  Files files({{"/in/memory/package.xml", "<package><name>arm</name></package>"},
               {"/in/memory/t.obj",
                "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"},
               {"/in/memory/urdf/r.urdf",
                robot_xml(link_xml("a", visual_xml("<mesh filename='package://arm/t.obj'/>")) +
                          link_xml("b", absent + absent))}});
  const RobotAudit audit = audit_robot("/in/memory/urdf/r.urdf", {.files = &files});
  EXPECT_NEAR(audit.links.at(0).computed.value().volume, 2 * 3 * 4 / 6.0, 1e-14);
  const Finding& missing = audit.links.at(1).findings.back();
  EXPECT_EQ(missing.count, 2);
  EXPECT_THAT(missing.message, HasSubstr("`package=other=DIR`"));
}

TEST(RobotFix, SaysWhatChangedAndWhatWasLeft) {
  const Robot robot{"r",
                    {brick_link("sound", {0.18, 0.16, 0.04}),
                     brick_link("wrong", {18e4, 16e4, 4e4}),
                     {"bare", DeclaredInertial{.mass = -1}}}};
  const RobotFix fix = fix_inertials(robot);
  ASSERT_EQ(fix.links.size(), 2);
  const auto told = [&](std::size_t i) {
    const LinkFix& link = fix.links[i];
    return std::tuple(link.name, link.verdict, link.rewritten, link.message, link.verdict_after);
  };
  using enum Verdict;
  EXPECT_THAT(told(0), testing::FieldsAre("wrong", impossible, true, "undid wrong_units", ok));
  EXPECT_THAT(told(1),
              testing::FieldsAre("bare", impossible, false, HasSubstr("no geometry"), impossible));
  for (const std::size_t i : {0, 1})
    EXPECT_EQ(fix.robot.links[i].inertial.value().inertia_about_center.diagonal(),
              Vector3(0.18, 0.16, 0.04));

  const RobotFix chosen = fix_inertials(robot, {.links = {"wrong"}});
  EXPECT_FALSE(fix_inertials(chosen.robot, {.links = {"wrong"}}).links.at(0).rewritten);
}

TEST(RobotFix, RefusesToLoseAByte) {
  const auto with_lone_surrogate = [](double moment) {
    const std::string link = diagonal_xml(12, 4 * moment, 3.4 * moment, moment) +
                             visual_xml("<box size='0.1 0.2 0.4'/>");
    std::string bytes =
        from_utf8(robot_xml("<!--#-->" + link_xml("a", link)), reading::Encoding::utf16_big);
    bytes[bytes.find('#') - 1] = '\xd8';
    return bytes;
  };
  EXPECT_EQ(fixed(with_lone_surrogate(0.05)), with_lone_surrogate(0.05));
  EXPECT_THAT([&] { fixed(with_lone_surrogate(5e4)); },
              ThrowsMessage<Error>(HasSubstr("would lose")));
}

}  // namespace
}  // namespace inertia::test
