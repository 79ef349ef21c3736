#include "program.hpp"

namespace inertia::test {
namespace {

// 2 kg at 0.5 m from a hinge. Its mesh is nowhere.
std::string swing_urdf(const std::string& mass) {
  return "<robot name='r'><link name='base'/><link name='arm'><inertial><origin xyz='.5 0 0'/>"
         "<mass value='" +
         mass +
         "'/><inertia ixx='.1' iyy='.1' izz='.1' ixy='0' ixz='0' iyz='0'/>"
         "</inertial><visual><geometry><mesh filename='lost.stl'/></geometry></visual></link>"
         "<joint name='swing' type='continuous'><parent link='base'/><child link='arm'/>"
         "<axis xyz='0 1 0'/></joint></robot>";
}

class JointCommands : public Program {
 protected:
  JointCommands() {
    folder.write("a.urdf", swing_urdf("2"));
    folder.write("b.urdf", swing_urdf("3"));
  }
};

TEST_F(JointCommands, GiveTheDynamicsAtAPose) {
  const json got = result(
      "robot dynamics a.urdf --joint swing=60deg --link arm --contact 1m,0,0 --normal 0,0,2");
  EXPECT_EQ(got["joints"], json::array({"swing"}));
  expect_near(got["mass_matrix"], json::parse("[[0.6]]"), 1e-15);
  expect_near(got["gravity_torque"], json::array({-4.905}), 1e-14);
  expect_near(got["contact"]["jacobian"], json::array({-0.5}), 1e-15);
  expect_near(got["contact"]["effective_mass"], 2.4, 1e-14);
  EXPECT_THAT(run("robot dynamics - --floating <a.urdf").out,
              AllOf(HasSubstr("root_joint.z "), HasSubstr("19.62 N")));

  folder.write("negative.urdf", swing_urdf("-2"));
  EXPECT_THAT(run("robot dynamics negative.urdf --format json").err, HasSubstr("is impossible"));
}

TEST_F(JointCommands, SayWhatADifferenceCosts) {
  EXPECT_EQ(result("robot diff a.urdf a.urdf")["links"]["arm"]["error"], 0);
  const Outcome differing = run("robot diff a.urdf b.urdf --format json");
  EXPECT_EQ(differing.status, 1);
  const json got = json::parse(differing.out);
  EXPECT_EQ(got["links"]["arm"]["agrees"], false);
  expect_near(got["links"]["arm"]["error"], 0.5, 1e-15);
  expect_near(got["costs"]["swing"]["gravity_torque"]["change"], 4.905, 0.02);
  EXPECT_THAT(run("robot diff a.urdf b.urdf").out, HasSubstr("0.25 kg·m²"));
  EXPECT_EQ(run("robot diff a.urdf b.urdf --tolerance 60%").status, 0);
  EXPECT_THAT(run("robot fix a.urdf --dry-run --link-mass arm=3").err, HasSubstr("0.3 kg·m²"));
}

TEST_F(JointCommands, RefuseWrongUsage) {
  for (const char* words :
       {"diff a.urdf", "diff - -", "diff a.urdf b.urdf -o b.urdf", "diff a.urdf b.urdf --floating",
        "diff a.urdf b.urdf --tolerance -1", "diff a.urdf b.urdf --pair arm=leg",
        "dynamics a.urdf -o a.urdf", "dynamics a.urdf --joint swing", "dynamics a.urdf --link arm",
        "dynamics a.urdf --joint swing=1 --joint swing=2", "dynamics a.urdf --joint swing=nan",
        "dynamics a.urdf --format csv", "audit a.urdf --joint swing=1"}) {
    const Outcome outcome = run(std::string("robot ") + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_EQ(outcome.out, "") << words;
  }
  EXPECT_EQ(folder.read("b.urdf"), swing_urdf("3"));
  EXPECT_EQ(run("robot diff a.urdf none.urdf").status, 3);
}

}  // namespace
}  // namespace inertia::test
