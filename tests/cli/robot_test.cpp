#include "program.hpp"

namespace inertia::test {
namespace {

using RobotCommand = Program;

TEST_F(RobotCommand, AuditsAndFixesTheExample) {
  ASSERT_EQ(shell("cp -R '" INERTIA_MESHES "' '" INERTIA_MESHES "/../examples' .").status, 0);
  const Outcome audit = run("robot audit examples/arm.urdf --format json");
  EXPECT_EQ(audit.status, 1);
  const json links = json::parse(audit.out)["links"];
  EXPECT_EQ(links["upper_arm"]["verdict"], "ok");
  EXPECT_EQ(links["forearm"]["findings"].back()["code"], "tensor_about_origin");
  EXPECT_EQ(links["hand"]["findings"].back()["code"], "placeholder");

  const std::string before = folder.read("examples/arm.urdf");
  EXPECT_THAT(run("robot fix examples/arm.urdf --dry-run -o examples/arm.urdf").out,
              HasSubstr("\n@@ -"));
  EXPECT_EQ(folder.read("examples/arm.urdf"), before);
  EXPECT_EQ(run("robot fix examples/arm.urdf -o examples/arm.urdf").status, 0);
  EXPECT_EQ(shell("! command -v check_urdf || check_urdf examples/arm.urdf").status, 0);
  EXPECT_THAT(shell("cd examples; inertia robot audit - <arm.urdf").out, HasSubstr("-: 5 ok\n"));
  EXPECT_EQ(run("robot fix examples/arm.urdf --dry-run").out, "");
}

TEST_F(RobotCommand, FillsInWeighedMassesWithADiffThatApplies) {
  const std::string box = "<visual><geometry><box size='.1 .2 .4'/></geometry></visual></link>\n";
  const std::string robot =
      "<robot>\n<link name='a'>" + box + "<link name='b'>" + box + "</robot>\n";
  for (const std::string name : {"my arm.urdf", "tab\there.urdf"}) {
    folder.write(name, robot);
    const std::string audit = "robot audit '" + name + "'";
    EXPECT_EQ(run(audit).status, 0);
    EXPECT_EQ(run(audit + " --fail-on suspect").status, 1);
    const Outcome fix =
        shell("inertia robot fix '" + name + "' --dry-run --mass 8 --link-mass a=6 | patch -p0");
    EXPECT_EQ(fix.status, 0) << fix.out;
    EXPECT_THAT(fix.err, HasSubstr("none → 2"));
    EXPECT_EQ(result(audit + " --fail-on suspect")["links"]["b"]["declared"]["mass"], 2);
  }
}

TEST_F(RobotCommand, ACommentNamesAnOptionWithoutHyphens) {
  folder.write("cup.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
  folder.write("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const std::string blocks = run("cup.obj sheet.obj --format urdf").out;
  EXPECT_THAT(blocks, HasSubstr("`shell`"));
  EXPECT_THAT(blocks, testing::Not(HasSubstr("- -")));
}

TEST_F(RobotCommand, KeepsNamesAsText) {
  folder.write("r.urdf", "<robot><link name='=a,\"b&#27;'/></robot>");
  EXPECT_TRUE(result("robot audit r.urdf")["links"].contains("=a,\"b\x1b"));
  EXPECT_THAT(run("robot audit r.urdf --format csv").out, HasSubstr("r.urdf,\"'=a,\"\"b"));
  EXPECT_THAT(run("robot audit r.urdf").out, HasSubstr("b\\x1b"));
}

TEST_F(RobotCommand, NeverOverwritesAMesh) {
  folder.write("r.urdf",
               "<robot><link name='a'><visual><geometry><mesh filename='corner.obj'/></geometry>"
               "</visual></link></robot>");
  for (const std::string action : {"audit", "fix"}) {
    EXPECT_EQ(run("robot " + action + " r.urdf -o corner.obj").status, 2);
    EXPECT_EQ(folder.read("corner.obj"), corner_obj);
  }
}

TEST_F(RobotCommand, NeverOverwritesAnInclude) {
  const std::string part =
      "<mujocoinclude><body><inertial mass='12' pos='0 0 0' diaginertia='1 1 1'/>"
      "<geom type='box' size='.05 .1 .2'/></body></mujocoinclude>";
  folder.write("part.xml", part);
  folder.write("r.xml", "<mujoco><worldbody><include file='part.xml'/></worldbody></mujoco>");
  EXPECT_EQ(run("robot fix r.xml -o part.xml").status, 2);
  EXPECT_EQ(run("robot fix r.xml -o -").status, 2);
  EXPECT_THAT(run("robot fix r.xml -o r.xml").err, HasSubstr("r.part.xml in the place of"));
  EXPECT_EQ(folder.read("part.xml"), part);
  EXPECT_THAT(folder.read("r.part.xml"), HasSubstr("'0.2 0.17 0.05'"));
  EXPECT_EQ(run("robot audit r.xml --fail-on suspect").status, 0);
}

TEST_F(RobotCommand, RefusesAStreamWithoutEnd) {
  for (const std::string input : {"/dev/zero", "- </dev/zero"})
    EXPECT_THAT(run("robot audit " + input).err, HasSubstr("at most 64 MiB"));
}

TEST_F(RobotCommand, RefusesWrongUsage) {
  folder.write("r.urdf", "<robot><link name='a'/></robot>");
  for (const char* words :
       {"", "audit", "check r.urdf", "fix r.urdf", "audit r.urdf --all", "audit r.urdf -o r.urdf",
        "audit r.urdf --package a", "fix r.urdf -o out --link b", "audit r.urdf --fail-on ok",
        "audit r.urdf --mass 1", "fix r.urdf -o out --link-mass a",
        "fix r.urdf -o out --link-mass b=1", "fix r.urdf -o out --link-mass a=0",
        "fix r.urdf -o out --mass 1"})
    EXPECT_EQ(run(std::string("robot ") + words).status, 2) << words;
  EXPECT_EQ(run("robot fix corner.obj -o out").status, 3);
  EXPECT_FALSE(folder.names().contains("out"));
}

}  // namespace
}  // namespace inertia::test
