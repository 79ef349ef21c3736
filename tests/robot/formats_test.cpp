#include <gmock/gmock.h>

#include <inertia/files.hpp>

#include "links.hpp"

// SDF and MJCF against closed forms. tests/mujoco and tests/simulators hold them against their
// own programs.
namespace inertia::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Contents = std::map<std::filesystem::path, std::string>;

std::string mjcf_of(const std::string& bodies, const std::string& head = "") {
  return "<mujoco>" + head + "\n<worldbody>" + bodies + "</worldbody></mujoco>\n";
}

std::string sdf_of(const std::string& content) {
  return "<sdf version='1.9'>\n<model name='m'>" + content + "</model></sdf>\n";
}

// At 12 kg, this box has the moments 0.2, 0.17 and 0.05.
constexpr const char* brick_geom = "<geom type='box' size='.05 .1 .2'/>";
constexpr const char* brick_visual =
    "<visual name='v'><geometry><box><size>.1 .2 .4</size></box></geometry></visual>";

void expect_brick(const Link& link) {
  const DeclaredInertial values = link.inertial.value_or(DeclaredInertial{});
  EXPECT_NEAR(values.mass, 12, 1e-9) << link.name;
  EXPECT_TRUE(
      values.inertia_about_center.isApprox(Matrix3(Vector3(0.2, 0.17, 0.05).asDiagonal()), 1e-9))
      << link.name << ":\n"
      << values.inertia_about_center;
}

Robot robot_among(const std::string& text, Contents others = {}) {
  Files files(std::move(others));
  return parse_robot(text, {.files = &files}, "/r", "main");
}

FixedRobotFile fixed_among(const std::string& text, Contents others = {}, FixOptions choice = {}) {
  Files files(std::move(others));
  choice.output = "/r/out.xml";
  return fix_robot_content(text, choice, {.files = &files}, "/r", "main");
}

std::string refusal_among(const std::string& text, Contents others = {}) {
  try {
    robot_among(text, std::move(others));
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Mjcf, DerivesABodyFromItsGeomsAndClasses) {
  const Robot robot = robot_among(mjcf_of(
      "<body name='a' childclass='c'><geom/></body>"
      "<body name='b'><geom type='mesh' mesh='cloud' mass='12'/></body>",
      "<default><geom density='1500'/><default class='c'>" + std::string(brick_geom) +
          "</default></default><asset><mesh name='cloud' scale='.25 .5 1' vertex='0 0 0  .4 0 0 "
          " 0 .4 0  .4 .4 0  0 0 .4  .4 0 .4  0 .4 .4  .4 .4 .4  .2 .2 .2'/></asset>"));
  expect_brick(robot.links.at(1));
  EXPECT_EQ(robot.links[1].inertial_source, InertialSource::derived);
  // MuJoCo keeps vertices as floats.
  const DeclaredInertial hull = robot.links.at(2).inertial.value_or(DeclaredInertial{});
  EXPECT_TRUE(hull.center_of_mass.isApprox(Vector3(0.05, 0.1, 0.2), 1e-7));
  EXPECT_TRUE(hull.inertia_about_center.diagonal().isApprox(Vector3(0.2, 0.17, 0.05), 1e-7));
}

TEST(Mjcf, LeavesAPendulumWhoseRodHasNoMass) {
  const std::string text = mjcf_of(
      "<body><joint/><geom type='capsule' fromto='0 0 0 0 0 2' size='.01' mass='0'/>"
      "<geom pos='0 0 2' size='.03' mass='1'/></body>");
  EXPECT_EQ(summary(audit_inertials(robot_among(text)).links.at(1)), "ok");
  EXPECT_EQ(fixed(text), text);
}

TEST(Mjcf, FixesOnlyTheWrongAttribute) {
  const auto with = [](const std::string& tensor) {
    return mjcf_of("<body name='a'><!-- é --><inertial  mass='12' pos='0 0 0' " + tensor + " />" +
                   brick_geom + "</body>");
  };
  EXPECT_EQ(fixed(with("diaginertia='200000 170000 50000'")), with("diaginertia='0.2 0.17 0.05'"));
  EXPECT_EQ(fixed(with("fullinertia='1 1 1 0 0 0'")), with("fullinertia='0.2 0.17 0.05 0 0 0'"));
}

TEST(Mjcf, AWeighedMassOutlastsTheCompilersTotal) {
  const std::string body = "<body name='{}'>" + std::string(brick_geom) + "</body>";
  const std::string text =
      mjcf_of(fmt::format(fmt::runtime(body + body), "a", "b"), "<compiler settotalmass='4'/>");
  const Robot robot = robot_among(fixed(text, {.link_masses = {{"a", 12}}}));
  expect_brick(robot.links.at(1));
  EXPECT_NEAR(robot.links.at(2).inertial.value_or(DeclaredInertial{}).mass, 2, 1e-9);
}

TEST(Mjcf, LeavesAnInertialThatMujocoIgnores) {
  const std::string text =
      mjcf_of("<body name='a'><inertial mass='1' pos='9 0 0' diaginertia='1 1 5'/>" +
                  std::string(brick_geom) + "</body>",
              "<compiler inertiafromgeom='true'/>");
  EXPECT_EQ(summary(audit_inertials(robot_among(text)).links.at(1)), "ok ignored_inertial");
  EXPECT_EQ(fixed(text, {.all = true}), text);
}

TEST(Mjcf, FixesAnIncludeInACopyThatReplacesNothing) {
  const std::string part =
      "<mujocoinclude><body name='a'><inertial mass='12' pos='0 0 0' "
      "diaginertia='1 1 1'/>" +
      std::string(brick_geom) + "</body></mujocoinclude>";
  Contents files{{"/r/part.xml", part}, {"/r/out.part.xml", "another's"}};
  const FixedRobotFile result = fixed_among(mjcf_of("<include file='part.xml'/>"), files);
  ASSERT_EQ(result.includes.size(), 1);
  EXPECT_EQ(result.includes[0].file, "/r/out.part.2.xml");
  files.emplace(result.includes[0].file, result.includes[0].content);
  expect_brick(robot_among(result.content, files).links.at(1));
  EXPECT_TRUE(fixed_among(result.content, files).includes.empty());
}

TEST(Mjcf, TheCopyOfAModelStillFindsItsTextures) {
  const std::string arm = mjcf_of(
      "<body name='a'><inertial mass='12' pos='0 0 0' diaginertia='1 1 1'/>" +
          std::string(brick_geom) + "</body>",
      "<compiler assetdir='art' meshdir='m'/><asset><texture file='t.png'/>"
      "<texture name='sky' fileup='u.png' filedown='d.png'/><hfield file='h.png'/></asset>");
  const FixedRobotFile result =
      fixed_among(mjcf_of("<attach model='arm' body='a' prefix='l'/>",
                          "<asset><model name='arm' file='arm/arm.xml'/></asset>"),
                  {{"/r/arm/arm.xml", arm}});
  EXPECT_THAT(result.includes.at(0).content,
              AllOf(HasSubstr("'/r/arm/art/t.png'"), HasSubstr("'/r/arm/art/u.png'"),
                    HasSubstr("'/r/arm/art/d.png'"), HasSubstr("'/r/arm/m/h.png'")));
}

TEST(Mjcf, ATotalLeavesOutBodiesThatAreMeantToHaveNoMass) {
  const Robot robot = robot_among(fixed(
      mjcf_of("<body>" + std::string(brick_geom) + "</body><body><geom size='1' mass='0'/></body>"),
      {.mass = 12}));
  expect_brick(robot.links.at(1));
  EXPECT_FALSE(robot.links.at(2).inertial);
}

TEST(Mjcf, RefusesByNameWhatItCannotRead) {
  for (const auto& [bodies, cause] : std::vector<std::pair<std::string, std::string>>{
           {"<body><composite type='cable'/></body>", "<composite>"},
           {"<flexcomp name='f'/>", "<flexcomp>"},
           {"<body><gem/></body>", "no element 'gem'"},
           {"<body><geom class='c'/></body>", "no default class named 'c'"},
           {"<body><geom type='mesh' mesh='m'/></body>", "no mesh named 'm'"},
           {"<body><geom size='1' euler='0 0 1' zaxis='0 1 0'/></body>", "two rotations"},
           {"<include file='gone.xml'/>", "no file '/r/gone.xml'"},
           {"<replicate count='1000'><replicate count='1000'><body/></replicate></replicate>",
            "at most 100000 links"}}) {
    EXPECT_THAT(refusal_among(mjcf_of(bodies)), AllOf(StartsWith("main:2: "), HasSubstr(cause)));
  }
  EXPECT_THAT(refusal_among(mjcf_of("<include file='a.xml'/>"),
                            {{"/r/a.xml", "<mujoco>\n\n<include file='a.xml'/></mujoco>"}}),
              AllOf(StartsWith("/r/a.xml:3: "), HasSubstr("includes itself")));
  std::string nested;
  for (int i = 0; i < 600; ++i) nested.insert(0, "<frame>").append("</frame>");
  EXPECT_THAT(refusal_among(mjcf_of(nested)), HasSubstr("at most 500 deep"));
}

TEST(Sdf, TellsItsDefaultsFromStatedValues) {
  const std::string link = "<link name='a'>" + std::string(brick_visual) + "</link>";
  const LinkAudit bare = audit_inertials(robot_among(sdf_of(link))).links.at(0);
  EXPECT_THAT(summary(bare), AllOf(HasSubstr("missing_inertial"), HasSubstr("default_values")));
  EXPECT_EQ(bare.declared.value_or(DeclaredInertial{}).mass, 1);
  expect_brick(robot_among(fixed(sdf_of(link), {.mass = 12})).links.at(0));

  const std::string scenery = sdf_of("<static>true</static>" + link);
  EXPECT_EQ(summary(audit_inertials(robot_among(scenery)).links.at(0)), "ok");
  EXPECT_EQ(fixed(scenery), scenery);
}

TEST(Sdf, WorksOutAnAutoInertial) {
  expect_brick(robot_among(sdf_of("<link name='a'><inertial auto='true'/><collision name='c'>"
                                  "<density>1500</density><geometry><box><size>.1 .2 .4</size>"
                                  "</box></geometry></collision></link>"))
                   .links.at(0));
}

TEST(Sdf, FixesOnlyTheWrongNumbers) {
  const auto with = [](const char* ixx, const char* iyy, const char* izz) {
    return sdf_of(
        fmt::format("<link name='a'><inertial><mass> 12 </mass><inertia>\r\n<izz>{}</izz>"
                    "<ixx>\t{}\n</ixx><!-- é --><iyy>{}</iyy></inertia></inertial>{}</link>",
                    izz, ixx, iyy, brick_visual));
  };
  EXPECT_EQ(fixed(with("200000", "170000", "50000")), with("0.2", "0.17", "0.05"));
}

TEST(Sdf, LeavesLinksThatShareAnElementAndNeedOtherValues) {
  const Contents files{
      {"/r/part.sdf", sdf_of("<link name='a'><inertial><mass>12</mass></inertial>" +
                             std::string(brick_visual) + "</link>")}};
  const std::string text = sdf_of(
      "<include><uri>part.sdf</uri><name>p</name></include>"
      "<include><uri>part.sdf</uri><name>q</name></include>");
  const FixedRobotFile both = fixed_among(text, files);
  ASSERT_EQ(both.includes.size(), 1);
  const Robot robot =
      robot_among(both.content, {{both.includes[0].file, both.includes[0].content}});
  EXPECT_EQ(robot.links.at(1).name, "q::a");
  for (const Link& link : robot.links) expect_brick(link);

  const FixedRobotFile one = fixed_among(text, files, {.links = {"p::a"}});
  EXPECT_EQ(one.content, text);
  EXPECT_TRUE(one.includes.empty());
  EXPECT_THAT(one.fix.links.at(0).message, HasSubstr("shares its element"));
}

TEST(Sdf, TheCopyOfAModelStillFindsItsTextures) {
  const std::string part = sdf_of("<link name='a'>" + std::string(brick_visual) +
                                  "<albedo_map>t.png</albedo_map><uri>file://media/x</uri></link>");
  const FixedRobotFile result = fixed_among(sdf_of("<include><uri>p/part.sdf</uri></include>"),
                                            {{"/r/p/part.sdf", part}, {"/r/p/t.png", ""}});
  EXPECT_THAT(result.includes.at(0).content,
              HasSubstr(">p/t.png</albedo_map><uri>file://media/x<"));
}

TEST(Sdf, RefusesByNameWhatItCannotRead) {
  for (const auto& [content, cause] : std::vector<std::pair<std::string, std::string>>{
           {"<include><uri>model://gone</uri></include>", "cannot include 'model://gone'"},
           {"<link name='a'><pose relative_to='b'/></link>", "no link or frame named 'b'"},
           {"<link name='a'><pose relative_to='a'/></link>", "depends on itself"},
           {"<link name='a'><pose>1 2 3</pose></link>", "<pose>"},
           {"<link name='a'/><link name='a'/>", "already a link named 'a'"},
           {"<population name='p'/>", "<population>"}}) {
    EXPECT_THAT(refusal_among(sdf_of(content)), AllOf(StartsWith("main:2: "), HasSubstr(cause)));
  }
  const std::string loop = sdf_of("<include><uri>a.sdf</uri></include>");
  EXPECT_THAT(refusal_among(loop, {{"/r/a.sdf", loop}}), HasSubstr("includes itself"));
}

}  // namespace
}  // namespace inertia::test
