#include <numbers>

#include <gmock/gmock.h>

#include <inertia/robot_output.hpp>

#include "io/encoding.hpp"
#include "links.hpp"
#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

using testing::HasSubstr;

// At 12 kg its moments are b² + c², and so on: 0.2, 0.17 and 0.05.
std::string brick() { return visual_xml("<box size='0.1 0.2 0.4'/>"); }

std::string verdict_of(const std::string& content, const std::string& rest = "") {
  return summary(audit_urdf(robot_xml(link_xml("a", content) + rest)).links.at(0));
}

std::string neighbour(const std::string& type, const std::string& content) {
  return link_xml("b", content) + "<joint name='j' type='" + type +
         "'><origin xyz='1 0 0' rpy='0 0 1.5707963'/><parent link='b'/><child link='a'/></joint>";
}

TEST(Audit, NamesWhatNoBodyCanHave) {
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.2, 0.17, 0.05) + brick()), "ok");
  EXPECT_EQ(verdict_of(diagonal_xml(0, 0, 0, 0) + brick()), "impossible mass_not_positive");
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.2, 0.2, -0.01)), "impossible not_positive_definite");
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.001, 0.001, 0.003)), "impossible triangle_inequality");
  // Within the ball's box, but not the ball.
  EXPECT_EQ(verdict_of(diagonal_xml(1, 2e-4, 3e-4, 4e-4, {0.08, 0.08, 0.08}) +
                       visual_xml("<sphere radius='0.1'/>")),
            "impossible center_outside_hull smaller_than_geometry");
  // A long body, but lying across the brick.
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.02, 0.4, 0.41) + brick()),
            "impossible larger_than_geometry");
  EXPECT_EQ(verdict_of(brick()), "suspect missing_inertial");
}

TEST(Audit, KnowsPlaceholders) {
  for (const double value : {1.0, 0.1, 0.01, 1e-3, 1e-9, 0.0, 0.03})
    EXPECT_THAT(verdict_of(diagonal_xml(12, value, value, value) + brick()),
                HasSubstr("placeholder"));
  EXPECT_THAT(verdict_of(inertial_xml({12, Vector3::Zero(), Matrix3::Ones()}) + brick()),
              HasSubstr("placeholder"));
  // A cube's own moments are equal, and may be round.
  EXPECT_EQ(verdict_of(diagonal_xml(6, 0.01, 0.01, 0.01) + visual_xml("<box size='.1 .1 .1'/>")),
            "ok");
}

TEST(Audit, AcceptsTheExtremesAndTheirRounding) {
  // All the mass in the eight corners, unevenly enough not to be a scaled solid.
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.48, 0.51, 0.03) + brick()), "ok");
  // A plate: 0.01234 + 0.02344 = 0.03578.
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.0123, 0.0234, 0.0358)), "suspect rounded_away");
  EXPECT_EQ(verdict_of(diagonal_xml(12, 0.0123, 0.0234, 0.0357)), "unchecked");
}

TEST(Audit, TakesCollisionPrimitivesAsRough) {
  const std::string beside = diagonal_xml(12, 0.02, 0.017, 0.005, {0, 0, 0.215});
  const std::string stand_in =
      "<collision><geometry><box size='0.1 0.2 0.4'/></geometry></collision>";
  EXPECT_EQ(verdict_of(beside + stand_in), "ok");
  EXPECT_EQ(verdict_of(beside + brick()), "impossible center_outside_hull");
}

TEST(Audit, AcceptsFramesAndMarkers) {
  EXPECT_EQ(verdict_of(""), "ok");
  EXPECT_EQ(verdict_of(visual_xml("<mesh filename='hidden.stl' scale='0 0 0'/>")), "ok");
  EXPECT_EQ(verdict_of(diagonal_xml(0, 0, 0, 0)), "ok");
  EXPECT_EQ(verdict_of(visual_xml("<sphere radius='0.005'/>")), "ok");
  const std::string imu =
      diagonal_xml(0.001, 1e-4, 1e-4, 1e-4) + visual_xml("<box size='.001 .001 .001'/>");
  EXPECT_EQ(verdict_of(imu), "unchecked");
  EXPECT_EQ(fixed(robot_xml(link_xml("a", imu)), {.all = true}), robot_xml(link_xml("a", imu)));
}

TEST(Audit, LetsMassLieInAFixedNeighbour) {
  // The neighbour's origin is at (0, 1, 0) in this link's frame.
  const std::string far = diagonal_xml(12, 0.17, 0.2, 0.05, {0, 1, 0}) + brick();
  EXPECT_EQ(verdict_of(far, neighbour("fixed", brick())), "ok mass_in_neighbour");
  EXPECT_EQ(verdict_of(far, neighbour("continuous", brick())), "impossible center_outside_hull");
  EXPECT_EQ(verdict_of(far, neighbour("fixed", visual_xml("<mesh filename='absent.stl'/>"))),
            "unchecked missing_mesh");
  EXPECT_EQ(verdict_of(brick(), neighbour("fixed", diagonal_xml(1, 1, 1, 1))), "ok");
}

TEST(Audit, TakesNoNeighboursTensorForAMistake) {
  // The tensor of the brick, on a link that draws a smaller copy of it at the same place.
  const std::string rest =
      link_xml("b", brick()) + "<joint type='fixed'><parent link='a'/><child link='b'/></joint>";
  for (const std::string size : {"0.025 0.05 0.1", "0.004 0.008 0.016", "0.03 0.06 0.12"}) {
    EXPECT_EQ(verdict_of(diagonal_xml(0.012, 2e-4, 1.7e-4, 5e-5) +
                             visual_xml("<box size='" + size + "'/>"),
                         rest),
              size.starts_with("0.004") ? "ok" : "ok mass_in_neighbour");
  }
}

TEST(Audit, TakesNoNeighbourWithItsOwnMassAsAnExcuse) {
  // A rotor with the moments of one that is four times as long, in the middle of a large frame.
  const std::string rotor =
      diagonal_xml(0.12, 5e-6, 6.404e-3, 6.405e-3) + visual_xml("<box size='0.2 0.02 0.01'/>");
  const auto in_frame = [](const std::string& inertial) {
    return link_xml("b", inertial + visual_xml("<box size='1 1 1'/>")) +
           "<joint type='fixed'><parent link='a'/><child link='b'/></joint>";
  };
  EXPECT_EQ(verdict_of(rotor, in_frame("")), "ok mass_in_neighbour");
  EXPECT_EQ(verdict_of(rotor, in_frame(diagonal_xml(6, 1, 1, 1))),
            "impossible larger_than_geometry");
  // A panel whose centre was left at the origin.
  const std::string panel = diagonal_xml(12, 0.0104, 0.0904, 0.1) +
                            visual_xml("<box size='0.3 0.1 0.02'/>", "xyz='0 0 0.3'");
  EXPECT_EQ(verdict_of(panel, in_frame("")), "ok mass_in_neighbour");
  EXPECT_EQ(verdict_of(panel, in_frame(diagonal_xml(6, 1, 1, 1))),
            "impossible center_outside_hull");
}

TEST(Audit, CountsOverlapsOnceAndKeepsClosedForms) {
  const RobotAudit audit = audit_urdf(
      robot_xml(link_xml("a", brick() + visual_xml("<box size='0.1 0.2 0.4'/>", "xyz='0 0 0.1'")) +
                link_xml("b", visual_xml("<capsule radius='1' length='2'/>"))));
  EXPECT_NEAR(audit.links[0].computed.value().volume, 0.1 * 0.2 * 0.5, 1e-15);
  EXPECT_NEAR(audit.links[1].computed.value().volume, std::numbers::pi * (2 + 4.0 / 3), 1e-13);
}

TEST(Audit, FindsMeshesByEveryKindOfName) {
  const ScratchFolder folder;
  folder.write("renamed/package.xml", "<package><name> arm </name></package>");
  folder.write("renamed/meshes/a b.obj",
               "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  for (const std::string& start : std::vector<std::string>{
           "package://arm/", "model://renamed/", "$(find arm)/", "file://$(find arm)/", "../", "",
           "file://" + (folder / "renamed/").string(), "package://given/"}) {
    folder.write("renamed/urdf/r.urdf",
                 robot_xml(link_xml("a", visual_xml("<mesh scale='-1 1 1' filename='" + start +
                                                    "meshes/a%20b.obj'/>"))));
    const LinkAudit link =
        audit_robot(folder / "renamed/urdf/r.urdf", {.packages = {{"given", folder / "renamed"}}})
            .links.at(0);
    ASSERT_EQ(summary(link), "suspect missing_inertial") << start;
    EXPECT_TRUE(link.computed.value().properties.center_of_mass().isApprox(Vector3(-0.5, 0.75, 1)));
  }
}

TEST(Audit, ASheetStillBoundsTheBody) {
  const ScratchFolder folder;
  folder.write("sheet.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
  const auto verdict = [&](double height) {
    const std::string link =
        diagonal_xml(1, 0.2, 0.3, 0.5, {0, 0, height}) + visual_xml("<mesh filename='sheet.obj'/>");
    return summary(audit_urdf(robot_xml(link_xml("a", link)), {}, folder / "").links.at(0));
  };
  EXPECT_EQ(verdict(0), "ok");
  EXPECT_EQ(verdict(0.5), "impossible center_outside_hull");
}

TEST(Audit, ErrorsNameTheLineAndTheCause) {
  for (const auto& [content, message] : std::vector<std::pair<std::string, std::string>>{
           {"<link name='a'/>\r\n<link name='a'/>",
            "r.urdf:3: there is already a link named 'a', on line 2"},
           {link_xml("a", "<inertial>\n<mass value='1,5'/></inertial>"),
            "r.urdf:3: 'value' of <mass> must be a number"},
           {link_xml("a", visual_xml("<box size='1 nan 1'/>")), "must be 3 numbers"},
           {link_xml("a", visual_xml("<sphere radius='${r}'/>")), "xacro r.urdf |"},
           {"<link name='a'>", "r.urdf:2: not well-formed"}}) {
    try {
      fixed(robot_xml(content));
      ADD_FAILURE() << content;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr(message));
    }
  }
}

TEST(Fix, KeepsEveryOtherByteInEachEncoding) {
  const auto file = [](const std::string& moments) {
    return "\xef\xbb\xbf<robot name='\xf0\x9f\xa6\xbe &amp;'>\r\n<link name='f'/><link "
           "name='a>'><!-- <inertial> é -->"
           "<![CDATA[<inertial>]]>\r\n\t<inertial ><mass value = '12.0'/><inertia ixy='0.0' "
           "ixz='0' iyz='0'\r\n" +
           moments + " /></inertial>" + brick() + "</link><gazebo><inertial/></gazebo></robot>";
  };
  const std::string before = file("izz=\"50000\" ixx='2e5' iyy='170000'");
  const std::string after = file("izz=\"0.05\" ixx='0.2' iyy='0.17'");
  using reading::Encoding;
  for (const Encoding encoding : {Encoding::utf8, Encoding::utf16_little, Encoding::utf16_big})
    EXPECT_EQ(fixed(from_utf8(before, encoding)), from_utf8(after, encoding));
  EXPECT_EQ(from_utf8("é\xf0\x9f\xa6\xbe", Encoding::utf16_big),
            std::string("\0\xe9\xd8\x3e\xdd\xbe", 6));
}

TEST(Fix, AddsAnInertialInTheStyleAroundIt) {
  const std::string urdf = "<robot>\n\t<link name='a'>\n\t\t" + brick() + "\n\t</link>\n</robot>";
  EXPECT_EQ(unified_diff(fix_robot_content(urdf), "a", "b"),
            "--- a\n+++ b\n@@ -1,5 +1,10 @@\n <robot>\n \t<link name='a'>\n+\t\t<inertial>\n"
            "+\t\t\t<origin xyz=\"0 0 0\" rpy=\"0 0 0\"/>\n+\t\t\t<mass value=\"8\"/>\n"
            "+\t\t\t<inertia ixx=\"0.133333333333\" ixy=\"0\" ixz=\"0\" iyy=\"0.113333333333\" "
            "iyz=\"0\" izz=\"0.0333333333333\"/>\n+\t\t</inertial>\n \t\t" +
                brick() + "\n \t</link>\n </robot>\n\\ No newline at end of file\n");
}

TEST(Fix, RewritesChosenLinksOnce) {
  const auto file = [](const std::string& a, const std::string& b) {
    return robot_xml(link_xml("a", a + brick()) + link_xml("b", b + brick()));
  };
  const std::string wrong = diagonal_xml(12, 18e4, 16e4, 4e4);
  const std::string urdf = file(diagonal_xml(12, 0.18, 0.16, 0.04), wrong);
  EXPECT_EQ(fixed(urdf, {.links = {"a"}}), file(diagonal_xml(12, 0.2, 0.17, 0.05), wrong));
  const std::string all = fixed(urdf, {.all = true});
  EXPECT_THAT(all, HasSubstr("ixx=\"0.18\""));
  EXPECT_EQ(fixed(all, {.all = true}), all);
  EXPECT_THROW(fixed(urdf, {.links = {"c"}}), Error);
}

}  // namespace
}  // namespace inertia::test
