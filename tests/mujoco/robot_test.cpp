#include "simulators/bodies.hpp"
#include "write/scratch_folder.hpp"

#ifdef INERTIA_HAS_MUJOCO
#include "mujoco_peer.hpp"
#endif

namespace inertia::test {

TEST(ReadsLike, Mujoco) {
#ifdef INERTIA_HAS_MUJOCO
  const ScratchFolder folder;
  folder.write("assets/dent.obj",
               "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nv .3 .4 .5\n"
               "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 5\nf 3 4 5\nf 4 2 5\n");
  folder.write("hand.xml", R"(<mujoco><worldbody><body name="palm" euler="10 0 0">
      <geom type="box" size=".1 .2 .3"/></body></worldbody></mujoco>)");
  folder.write("parts/arm.xml", R"(<mujocoinclude><body name="arm" xyaxes="0 1 0 -1 0 1"><joint/>
      <inertial pos=".1 0 0" axisangle="1 2 3 40" mass="2" diaginertia="10 20 25"/>
      <geom size=".1" group="4"/><attach model="hand" body="palm" prefix="l/"/></body></mujocoinclude>)");
  const std::string rest = R"(
    <default><geom density="700"/>
      <default class="rod"><geom type="capsule" size=".05 .3" euler="0 30 0"/>
        <default class="tube"><geom shellinertia="true" size=".08"/></default></default></default>
    <asset><model name="hand" file="hand.xml"/>
      <mesh name="legacy" file="dent.obj" scale="1 -1 .5" refpos="1 0 0" refquat="1 1 0 0"/>
      <mesh name="exact" file="dent.obj" inertia="exact"/>
      <mesh name="convex" file="dent.obj" inertia="convex"/>
      <mesh name="shell" file="dent.obj" inertia="shell"/></asset>
    <worldbody>
      <body name="base" childclass="rod" pos="1 2 3" euler="20 30 40"><freejoint/>
        <geom fromto="0 0 0 .3 .4 .5"/><geom class="tube" pos="0 .5 0" group="3"/>
        <frame class="tube" pos="0 0 1" zaxis="1 1 0"><geom type="ellipsoid" size=".1 .2 .3" mass="4"/>
          <include file="parts/arm.xml"/></frame>
        <replicate count="3" euler="0 0 50" offset=".1 0 0">
          <body name="spoke" pos="1 0 0"><geom type="cylinder"/></body></replicate></body>
      <body><geom type="mesh" mesh="legacy" quat="1 2 3 4"/></body>
      <body><geom type="mesh" mesh="exact"/><geom type="mesh" mesh="convex" pos="1 0 0"/></body>
      <body><geom type="mesh" mesh="shell" mass="3"/><geom type="box" mesh="exact"/></body>
    </worldbody></mujoco>)";
  for (const char* settings :
       {"", "angle='radian' eulerseq='ZXz'", "settotalmass='50'", "inertiafromgeom='true'",
        "inertiagrouprange='0 2'", "boundmass='5' boundinertia='.1'", "fitaabb='true'"}) {
    folder.write("robot.xml",
                 fmt::format("<mujoco><compiler meshdir='assets' {}/>{}", settings, rest));
    const auto expect_alike = [&](const char* name) {
      const auto theirs = load_with_mujoco(folder / name).value_or(PeerRobot::value_type{});
      EXPECT_EQ(difference_from(theirs, read_robot(folder / name), as_mujoco_stores), "")
          << name << " with " << settings;
    };
    expect_alike("robot.xml");
    if (*settings != '\0') continue;
    // The arm's tensor is far too large, and it stands in an include.
    const FixedRobotFile fixed =
        fix_robot(folder / "robot.xml", {.all = true, .output = folder / "fixed.xml"});
    ASSERT_FALSE(fixed.includes.empty());
    for (const FixedInclude& copy : fixed.includes) folder.write(copy.file, copy.content);
    folder.write("fixed.xml", fixed.content);
    expect_alike("fixed.xml");
  }
#else
  lacks_parser("MuJoCo");
#endif
}

}  // namespace inertia::test
