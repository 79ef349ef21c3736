#include "cli/program.hpp"

namespace inertia::test {
namespace {

using Block = Program;

const json& motion_of(const json& node) {
  return node.at("extensions").at("KHR_physics_rigid_bodies").at("motion");
}

TEST_F(Block, HoldsTheTensorAboutTheCentreOfMass) {
  const Outcome outcome = run("corner.obj --mass 80 --units m --exact --format urdf");
  EXPECT_EQ(outcome.out, R"(<!-- corner.obj -->
<inertial>
  <origin xyz="10.5 -19.25 6" rpy="0 0 0"/>
  <mass value="80"/>
  <inertia ixx="75" ixy="6" ixz="8" iyy="60" iyz="12" izz="39"/>
</inertial>
)");
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Block, OfAPrimitiveAlongItsAxesIsNotTurned) {
  const json node = json::parse(run("primitive box --size 1,2,3 --mass 12 --format gltf").out);
  expect_near(motion_of(node).at("inertiaDiagonal"), {13, 10, 5}, 1e-14);
  expect_near(motion_of(node).at("inertiaOrientation"), {0, 0, 0, 1}, 0);
}

TEST_F(Block, EachInputIsNamedInOrderEvenIfItFails) {
  folder.write("pair.json", R"({"parts": [{"mesh": "corner.obj", "mass": 2}, {"mass": 3}]})");
  const Outcome outcome = run("corner.obj broken.obj pair.json --format gltf");
  EXPECT_EQ(outcome.status, 3);
  const std::vector<json> nodes = outcome.lines();
  ASSERT_EQ(nodes.size(), 3);
  EXPECT_EQ(nodes[0].at("name"), "corner.obj");
  EXPECT_THAT(nodes[0].at("extras").dump(), HasSubstr("is assumed"));
  EXPECT_FALSE(nodes[1].contains("extensions"));
  EXPECT_THAT(nodes[1].at("extras").dump(), HasSubstr("broken.obj:3"));
  EXPECT_EQ(motion_of(nodes[2]).at("mass"), 5);
  EXPECT_EQ(run("broken.obj --format urdf").out, "");
}

TEST_F(Block, ARepairIsToldInTheBlockAndOnStandardError) {
  folder.write("open.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
  for (const std::string format : {"urdf", "sdf", "mjcf", "usd", "gltf"}) {
    const Outcome outcome = run("open.obj --format " + format);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("the status is "));
    EXPECT_THAT(outcome.err, HasSubstr("open.obj: the status is "));
  }
}

TEST_F(Block, AFileNameStaysText) {
  folder.write("a--->\n\x01\xff\xef\xbf\xbf\".obj", corner_obj);
  EXPECT_THAT(run("a-*.obj --format sdf").out,
              testing::StartsWith(R"(<!-- a- - ->\x0a\x01\xff\xef\xbf\xbf".obj -->)"));
  EXPECT_THAT(run("a-*.obj --format usd").out, testing::StartsWith(R"(# a--->\x0a\x01\xff)"));
  EXPECT_EQ(json::parse(run("a-*.obj --format gltf").out).at("name"),
            "a--->\n\x01\\xff\xef\xbf\xbf\".obj");
}

TEST_F(Block, SaysWhatTheTargetCannotHold) {
  EXPECT_THAT(run("primitive rod --length 1 --mass 1 --format gltf").err, HasSubstr("is zero"));
  EXPECT_THAT(run("corner.obj --scale 1e-5 --format mjcf").err, HasSubstr("MuJoCo refuses"));
  EXPECT_THAT(run("corner.obj --mass 1e40 --format usd").err, HasSubstr("single precision"));
  EXPECT_THAT(run("corner.obj --about 0,0,0 --format sdf").err, HasSubstr("--about is left out"));
}

TEST_F(Block, IsRefusedWhereItMeansNothing) {
  for (const std::string command :
       {"verify", "body corner.obj", "simulate s.json", "--list-materials"}) {
    const Outcome outcome = run(command + " --format urdf");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("--format urdf is only for"));
  }
}

}  // namespace
}  // namespace inertia::test
