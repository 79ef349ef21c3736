#include "simulators/bodies.hpp"
#include "write/scratch_folder.hpp"

#ifdef INERTIA_HAS_SDFORMAT
#include "sdformat_peer.hpp"
#endif

namespace inertia::test {

TEST(ReadsLike, Sdformat) {
#ifdef INERTIA_HAS_SDFORMAT
  const ScratchFolder folder;
  folder.write("tool/model.config",
               "<model><name>tool</name><sdf version='1.4'>old.sdf</sdf>"
               "<sdf version='1.6'>new.sdf</sdf></model>");
  folder.write("tool/new.sdf", R"(<sdf version="1.6"><model name="tool"><pose>0 0 9 0 0 0</pose>
      <link name="tip"><pose>.1 0 0 0 .5 0</pose><inertial><mass>3</mass></inertial>
        <visual name="v"><geometry><box><size>.1 .2 .3</size></box></geometry></visual></link>
    </model></sdf>)");
  folder.write("scene/world.sdf", R"(<sdf version="1.9"><world name="w">
    <frame name="table"><pose degrees="true">1 2 3 10 20 30</pose></frame>
    <model name="arm" placement_frame="foot"><pose relative_to="table">0 0 1 0 0 1</pose>
      <frame name="foot" attached_to="base"><pose>0 .2 0 1 0 0</pose></frame>
      <link name="base"><pose rotation_format="quat_xyzw">0 0 1 .5 .5 .5 .5</pose>
        <inertial><pose>.1 .2 .3 .4 .5 .6</pose><mass>2</mass>
          <inertia><ixx>3</ixx><ixy>.1</ixy><iyy>4</iyy><iyz>-.2</iyz><izz>5</izz></inertia></inertial></link>
      <link name="upper"><pose relative_to="elbow">0 0 .3 0 0 0</pose></link>
      <joint name="elbow" type="revolute"><pose relative_to="foot">0 0 1 0 1 0</pose>
        <parent>base</parent><child>upper</child><axis><xyz>0 1 0</xyz></axis></joint>
      <model name="inner"><pose relative_to="upper">1 0 0 0 0 2</pose><link name="a"/></model>
      <include><uri>model://tool</uri><name>hand</name><pose relative_to="inner::a">0 1 0 1 0 0</pose></include>
    </model>
    <include><uri>model://tool</uri></include>
    </world></sdf>)");
  const FixedRobotFile fixed =
      fix_robot(folder / "scene/world.sdf", {.output = folder / "scene/fixed.sdf"});
  ASSERT_EQ(fixed.includes.size(), 1);
  folder.write(fixed.includes[0].file, fixed.includes[0].content);
  folder.write("scene/fixed.sdf", fixed.content);
  for (const char* name : {"scene/world.sdf", "scene/fixed.sdf"}) {
    const auto theirs = load_with_sdformat(folder / name).value_or(PeerRobot::value_type{});
    EXPECT_EQ(difference_from(theirs, read_robot(folder / name)), "") << name;
  }
#else
  lacks_parser("libsdformat");
#endif
}

}  // namespace inertia::test
