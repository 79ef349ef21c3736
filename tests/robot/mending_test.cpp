#include <gmock/gmock.h>

#include <inertia/robot_output.hpp>

#include "links.hpp"
#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

using testing::HasSubstr;

// At 12 kg its moments are b² + c², and so on: 0.2, 0.17 and 0.05.
std::string block(const std::string& origin = "") {
  return visual_xml("<box size='0.1 0.2 0.4'/>", origin);
}

std::string joint_xml(const std::string& type, const std::string& parent, const std::string& child,
                      const std::string& more = "") {
  return fmt::format("<joint name='j' type='{}'><parent link='{}'/><child link='{}'/>{}</joint>",
                     type, parent, child, more);
}

// The first link, before and after a fix that a second one leaves as it is.
struct Mending {
  explicit Mending(const std::string& links, const FixOptions& choice = {})
      : urdf(robot_xml(links)),
        found(summary(audit_urdf(urdf).links.at(0))),
        file(fix_robot_content(urdf, choice)),
        after(audit_urdf(file.content).links.at(0)),
        values(after.declared.value_or(DeclaredInertial{})) {
    EXPECT_EQ(fixed(file.content, choice), file.content);
  }

  void expect_moments(const Vector3& moments, double within = 1e-9) const {
    EXPECT_TRUE(values.inertia_about_center.isApprox(Matrix3(moments.asDiagonal()), within))
        << values.inertia_about_center;
  }

  std::string urdf;
  std::string found;
  FixedRobotFile file;
  LinkAudit after;
  DeclaredInertial values;
};

Mending alone(const std::string& content, const FixOptions& choice = {}) {
  return Mending(link_xml("a", content), choice);
}

TEST(Mending, PutsMomentsBackOnTheirAxes) {
  for (const Vector3& wrong :
       {Vector3(0.17, 0.2, 0.05), {0.05, 0.17, 0.2}, {0.17, 0.05, 0.2}, {0.17, 0.17, 0.05}}) {
    const Mending link = alone(diagonal_xml(12, wrong.x(), wrong.y(), wrong.z()) + block());
    EXPECT_THAT(link.found, HasSubstr("moments_exchanged"));
    link.expect_moments({0.2, 0.17, 0.05});
  }
  // An uneven link keeps its own values.
  alone(diagonal_xml(12, 0.045, 0.16, 0.18) + block()).expect_moments({0.18, 0.16, 0.045});
}

TEST(Mending, TurnsARodThatLiesAcrossALongPart) {
  // 1 kg, 10 mm in radius and 60 mm long: 5e-5 about its axis, and 3.25e-4 across.
  const Mending across =
      alone(diagonal_xml(1, 3.25e-4, 3.25e-4, 5e-5) + visual_xml("<box size='0.13 0.03 0.062'/>"));
  EXPECT_EQ(across.found, "suspect moments_exchanged");
  across.expect_moments({5e-5, 3.25e-4, 3.25e-4});
  // Not in a chunky part, nor as a pin at one end of a light arm.
  EXPECT_EQ(
      alone(diagonal_xml(1, 3.25e-4, 3.25e-4, 5e-5) + visual_xml("<box size='0.07 0.03 0.062'/>"))
          .found,
      "ok");
  EXPECT_EQ(alone(diagonal_xml(1, 3.25e-4, 3.25e-4, 5e-5, {0.05, 0, 0}) +
                  visual_xml("<box size='0.13 0.03 0.062'/>"))
                .found,
            "ok");
}

TEST(Mending, UndoesThePointAndTheSignTogetherInAnUnevenPart) {
  const Vector3 center(0.15, 0, 0);
  const Matrix3 turn = Eigen::AngleAxisd(0.15, Vector3::UnitZ()).toRotationMatrix();
  // The box's own moments at 12 kg, with its mass drawn a little inward.
  const Matrix3 right = 0.85 * turn * Vector3(0.0356, 0.17, 0.1856).asDiagonal() * turn.transpose();
  Matrix3 wrong = 2 * Matrix3(right.diagonal().asDiagonal()) - right;
  wrong.diagonal() += Vector3(0, 0.27, 0.27);
  const Mending link =
      alone(inertial_xml({12, center, wrong}, "{:.9g}") +
            visual_xml("<box size='0.4 0.16 0.1'/>", "xyz='0.15 0 0' rpy='0 0 0.15'"));
  EXPECT_EQ(link.found, "suspect products_sign_flipped tensor_about_origin");
  EXPECT_LT((link.values.inertia_about_center - right).norm(), 1e-6);
}

TEST(Mending, TurnsProductsThatOpposeTheShapeInAnUnevenPart) {
  const Matrix3 turn = Eigen::AngleAxisd(0.25, Vector3::UnitY()).toRotationMatrix();
  // The mass lies nearer to the long axis than the block's does.
  const Matrix3 right = turn * Vector3(0.19, 0.175, 0.027).asDiagonal() * turn.transpose();
  const Matrix3 wrong = 2 * Matrix3(right.diagonal().asDiagonal()) - right;
  const auto link = [](const Matrix3& tensor) {
    return alone(inertial_xml({12, {0, 0.01, 0}, tensor}, "{:.9g}") + block("rpy='0 0.25 0'"));
  };
  EXPECT_EQ(link(right).found, "ok");
  const Mending flipped = link(wrong);
  EXPECT_EQ(flipped.found, "suspect products_sign_flipped");
  EXPECT_LT((flipped.values.inertia_about_center - right).norm(), 1e-6);
}

TEST(Mending, TurnsProductsThatOnlyANeighbourWouldMakePossible) {
  const Matrix3 turn = Eigen::AngleAxisd(0.6, Vector3::UnitY()).toRotationMatrix();
  const Matrix3 right = 1.1 * turn * Vector3(0.2, 0.17, 0.05).asDiagonal() * turn.transpose();
  const Matrix3 wrong = 2 * Matrix3(right.diagonal().asDiagonal()) - right;
  const Mending link(
      link_xml("a", inertial_xml({12, Vector3::Zero(), wrong}, "{:.9g}") + block("rpy='0 0.6 0'")) +
      link_xml("b", visual_xml("<box size='1 1 1'/>")) + joint_xml("fixed", "a", "b"));
  EXPECT_EQ(link.found, "suspect products_sign_flipped");
  EXPECT_LT((link.values.inertia_about_center - right).norm(), 1e-6);
}

TEST(Mending, ReplacesASmallTensorOnlyIfItSaysNothing) {
  const Mending tiny = alone(diagonal_xml(12, 41e-5, 33e-5, 52e-5) + block());
  EXPECT_EQ(tiny.found, "suspect smaller_than_geometry");
  tiny.expect_moments({0.2, 0.17, 0.05});
  const Mending small = alone(diagonal_xml(12, 41e-4, 33e-4, 52e-4) + block());
  EXPECT_EQ(small.found, "suspect smaller_than_geometry");
  EXPECT_EQ(small.file.content, small.urdf);
}

TEST(Mending, KeepsAGivenCentreBesideAPlaceholder) {
  const Mending link = alone(diagonal_xml(12, 1, 1, 1, {0, 0.01, 0.05}) + block());
  link.expect_moments({0.2, 0.17, 0.05});
  EXPECT_EQ(link.values.center_of_mass, Vector3(0, 0.01, 0.05));
}

TEST(Mending, RestoresWhatRoundingLost) {
  // A rod of 2 by 2 by 200 mm: 0.006 kg × (0.002² + 0.002²) / 12 is 4e-9.
  const Mending rod =
      alone(inertial_xml({0.006, Vector3::Zero(), Vector3(2e-5, 2e-5, 0).asDiagonal()}, "{:.6f}") +
            visual_xml("<box size='0.002 0.002 0.2'/>"));
  EXPECT_EQ(rod.found, "suspect rounded_away");
  EXPECT_NEAR(rod.values.inertia_about_center(2, 2), 4e-9, 1e-18);
  const Mending plate = alone(diagonal_xml(12, 0.0123, 0.0234, 0.0358));
  plate.expect_moments({0.0123, 0.0234, 0.0358}, 0.004);
  EXPECT_EQ(summary(plate.after), "unchecked");
}

TEST(Mending, MovesValuesThatBarelyMissOnlyALittle) {
  // With the margin of 9.2 mm, the spread along z is at most (0.2092² − 0.1²) × 12 = 0.405 kg·m².
  // It is (0.441 + 0.431 − 0.03) / 2 = 0.421.
  const Mending link =
      alone(diagonal_xml(12.001, 0.441, 0.431, 0.03, {0.001, 0, 0.1001}) + block());
  EXPECT_EQ(link.found, "impossible larger_than_geometry");
  EXPECT_EQ(summary(link.after), "ok");
  EXPECT_EQ(link.values.center_of_mass, Vector3(0.001, 0, 0.1001));
  link.expect_moments({0.424, 0.414, 0.03}, 0.01);
}

TEST(Mending, LeavesTheTensorOfTheCollisionShape) {
  // 2mr²/5 for the larger ball.
  const Mending foot =
      alone(diagonal_xml(0.06, 9.6e-6, 9.6e-6, 9.6e-6) + visual_xml("<sphere radius='0.01'/>") +
            "<collision><geometry><sphere radius='0.02'/></geometry></collision>");
  EXPECT_EQ(foot.found, "ok");
}

TEST(Mending, KeepsTheTensorOfAMistypedMass) {
  for (const auto& [mass, code] :
       {std::pair(240.0, "suspect density_suspect"), {120.0, "suspect tensor_for_other_mass"}}) {
    const std::string content = diagonal_xml(mass, 0.2, 0.17, 0.05) + block();
    const Mending left = alone(content);
    EXPECT_EQ(left.found, code);
    EXPECT_EQ(left.file.content, left.urdf);
    EXPECT_THAT(fix_summary(left.file.fix), HasSubstr("`link_mass`"));
    alone(content, {.link_masses = {{"a", 12}}}).expect_moments({0.2, 0.17, 0.05});
  }
}

TEST(Mending, MakesATensorLoadableWithoutGeometry) {
  alone(inertial_xml({1e-6, Vector3::Zero(), Matrix3::Constant(1e-6)}))
      .expect_moments({1e-6, 1e-6, 1e-6});
  EXPECT_EQ(summary(alone(diagonal_xml(1, 0.001, 0.001, 0.01)).after), "unchecked");
  const Mending lost =
      alone(diagonal_xml(1, 0.001, 0.001, 0.01) + visual_xml("<mesh filename='absent.stl'/>"));
  EXPECT_EQ(lost.file.content, lost.urdf);
  EXPECT_THAT(fix_summary(lost.file.fix), HasSubstr("Still impossible: 'a'"));
}

TEST(Mending, NamesLinksWithoutMass) {
  const std::string moved = link_xml("a", "") + joint_xml("revolute", "world", "a");
  EXPECT_EQ(Mending(moved).found, "suspect massless_moving_link");
  const Mending carrier(moved + link_xml("b", block()) + joint_xml("fixed", "a", "b"));
  EXPECT_EQ(summary(carrier.after), "ok");
  EXPECT_EQ(
      Mending(link_xml("a", "<collision><geometry><box size='1 1 1'/></geometry></collision>") +
              link_xml("b", diagonal_xml(1, 1, 1, 1)) + joint_xml("fixed", "b", "a"))
          .found,
      "ok default_mass");
}

TEST(Mending, RaisesAFramesMomentsToWhatMuJoCoTakes) {
  const auto frame = [](double moment) {
    return Mending(link_xml("a", diagonal_xml(1e-7, moment, moment, 1.5 * moment)) +
                   link_xml("b", diagonal_xml(12, 0.2, 0.17, 0.05) + block()) +
                   joint_xml("fixed", "b", "a"));
  };
  const Mending tiny = frame(3.3e-22);
  EXPECT_EQ(tiny.found, "suspect placeholder");
  EXPECT_GT(tiny.values.inertia_about_center.diagonal().minCoeff(), 1e-14);
  EXPECT_LT(tiny.values.inertia_about_center.norm(), 1e-12);
  EXPECT_EQ(frame(2e-14).found, "ok");
  EXPECT_EQ(frame(0).found, "ok");
}

TEST(Mending, SuggestsTheFolderOfARenamedPackage) {
  const ScratchFolder folder;
  folder.write("arm/meshes/a.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 3 2\n");
  folder.write(
      "arm/urdf/r.urdf",
      robot_xml(link_xml(
          "a", diagonal_xml(1, 1, 9, 1) +
                   visual_xml("<mesh filename='package://arm_description/meshes/a.obj'/>"))));
  EXPECT_THAT(fix_summary(fix_inertials(read_robot(folder / "arm/urdf/r.urdf"))),
              HasSubstr("may be " + std::filesystem::canonical(folder / "arm").string()));
}

TEST(Mending, CentresAWheel) {
  // m(3r² + h²)/12 and mr²/2.
  const auto wheel = [](double across, double about) {
    return Mending(
        link_xml("a", diagonal_xml(1.2, across, across, about) +
                          visual_xml("<cylinder radius='0.1' length='0.02'/>", "xyz='0 0 0.01'")) +
        joint_xml("continuous", "world", "a", "<axis xyz='0 0 1'/>"));
  };
  EXPECT_EQ(wheel(0.00304, 0.006).found, "suspect center_at_face");
  EXPECT_NEAR(wheel(0.00304, 0.006).values.center_of_mass.z(), 0.01, 1e-15);
  EXPECT_EQ(wheel(0.00202, 0.004).found, "ok center_at_face");
}

TEST(Mending, TakesASoundTwin) {
  const auto pair = [](const std::string& left) {
    return Mending(link_xml("left_leg", left + block("xyz='0 0.08 0'")) +
                   link_xml("right_leg", diagonal_xml(12, 0.15, 0.13, 0.04, {0.01, -0.07, 0.03}) +
                                             block("xyz='0 -0.08 0'")));
  };
  const Mending copy = pair(diagonal_xml(12, 0.15, 0.13, 0.04, {0.01, -0.07, 0.03}));
  EXPECT_THAT(copy.found, HasSubstr("not_mirrored"));
  for (const Mending& link : {copy, pair(diagonal_xml(12, 1, 1, 1)), pair("")}) {
    link.expect_moments({0.15, 0.13, 0.04});
    EXPECT_TRUE(link.values.center_of_mass.isApprox(Vector3(0.01, 0.07, 0.03)));
  }
  const Mending other = pair(diagonal_xml(12, 0.2, 0.17, 0.05, {0, 0.08, 0}));
  EXPECT_EQ(other.found, "ok twin_differs");
  EXPECT_EQ(other.file.content, other.urdf);
}

TEST(Mending, MirrorsATwinOnceItsOwnMistakeIsUndone) {
  // Both have the right leg's values, with the tensor in kg·mm².
  const std::string copied = diagonal_xml(12, 15e4, 13e4, 4e4, {0.01, -0.07, 0.03});
  const Mending left(link_xml("left_leg", copied + block("xyz='0 0.08 0'")) +
                     link_xml("right_leg", copied + block("xyz='0 -0.08 0'")));
  EXPECT_THAT(left.found, HasSubstr("not_mirrored"));
  left.expect_moments({0.15, 0.13, 0.04});
  EXPECT_TRUE(left.values.center_of_mass.isApprox(Vector3(0.01, 0.07, 0.03)));
}

TEST(Mending, SharesAndScalesMasses) {
  const std::string sound = link_xml("b", diagonal_xml(12, 0.18, 0.16, 0.04) + block());
  const std::string half = link_xml("c", visual_xml("<box size='0.1 0.1 0.4'/>"));
  Mending(link_xml("a", block()) + sound + half, {.mass = 30}).expect_moments({0.2, 0.17, 0.05});
  Mending(sound + half, {.mass = 7, .link_masses = {{"c", 1}}}).expect_moments({0.09, 0.08, 0.02});
  alone(diagonal_xml(1, 1, 1, 1) + block(), {.mass = 12}).expect_moments({0.2, 0.17, 0.05});
  EXPECT_EQ(Mending("<link name='a'/>", {.link_masses = {{"a", 0.5}}}).values.mass, 0.5);
  EXPECT_THROW(fixed(robot_xml(sound + half), {.mass = 11}), Error);
}

TEST(Mending, ReadsAndEditsUrdfsOtherForms) {
  for (const char* mass : {"<mass value='12'/>", "<mass value='12'></mass>"})
    alone(fmt::format("<inertial>{}</inertial>", mass) + block()).expect_moments({0.2, 0.17, 0.05});
  // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
  const std::string turn = "quat_xyzw='1 1 1 1'";
  const auto turned = [&](const char* moments) {
    return fmt::format(
               "<inertial><origin {}/><mass value='12'/><inertia ixy='0' ixz='0' iyz='0' "
               "{}/></inertial>",
               turn, moments) +
           block(turn);
  };
  EXPECT_EQ(alone(turned("ixx='.2' iyy='.17' izz='.05'")).found, "ok");
  alone(turned("ixx='1' iyy='1' izz='1'")).expect_moments({0.05, 0.2, 0.17});
  EXPECT_THROW(alone(block(turn + " rpy='0 0 0'")), Error);
}

TEST(Mending, KeepsNamesAndBytesOfADeclaredEncoding) {
  const auto file = [](const char* encoding, const char* name, double factor) {
    return fmt::format("<?xml version='1.0' encoding='{}'?>", encoding) +
           robot_xml(link_xml(
               name, diagonal_xml(12, 0.2 * factor, 0.17 * factor, 0.05 * factor) + block()));
  };
  for (const auto& [encoding, bytes, name] : {std::tuple("windows-1252", "\xe4\xf6\x80", "äö€"),
                                              {"Shift_JIS", "\x98\x72", "腕"},
                                              {"no-such-encoding", "ä", "ä"}}) {
    EXPECT_EQ(parse_robot(file(encoding, bytes, 1)).links.at(0).name, name);
    EXPECT_EQ(fixed(file(encoding, bytes, 1e6)), file(encoding, bytes, 1));
  }
}

TEST(Mending, FindsASiblingPackageAndTakesOneScale) {
  const ScratchFolder folder;
  folder.write("src/renamed/package.xml", "<package><name>parts</name></package>");
  folder.write("src/renamed/t.obj",
               "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  folder.write("src/arm/urdf/r.urdf",
               robot_xml(link_xml(
                   "a", visual_xml("<mesh scale=' 0.5 ' filename='package://parts/t.obj'/>"))));
  EXPECT_NEAR(audit_robot(folder / "src/arm/urdf/r.urdf").links.at(0).computed.value().volume, 0.5,
              1e-14);
}

TEST(Mending, TakesTheUpAxisThatFits) {
  // The block, standing on the origin along y.
  Mesh mesh = Primitive::box({0.1, 0.4, 0.2}).mesh();
  for (Vector3& vertex : mesh.vertices) vertex.y() += 0.2;
  const LinkGeometry shape{MeshShape{.mesh = std::make_shared<Mesh>(mesh), .may_be_y_up = true}};
  const Link upright{
      "a", DeclaredInertial{12, {0, 0, 0.2}, Vector3(0.2, 0.17, 0.05).asDiagonal()}, {shape}};
  const Link lying{
      "a", DeclaredInertial{12, {0, 0.2, 0}, Vector3(0.2, 0.05, 0.17).asDiagonal()}, {shape}};
  for (const auto& [link, code] : {std::pair(upright, "mesh_turned"), {lying, "mesh_not_turned"}}) {
    const RobotAudit audit = audit_inertials({"r", {link, {"bare", {}, {shape}}}});
    EXPECT_EQ(summary(audit.links.at(0)), std::string("ok ") + code);
    EXPECT_THAT(summary(audit.links.at(1)), HasSubstr(code));
  }
}

TEST(Mending, TakesNothingFromAnUncertainMeshUnasked) {
  // A block without two of its sides, which meet at an edge.
  const Mesh whole = Primitive::box({0.1, 0.2, 0.4}).mesh();
  Mesh open{.vertices = whole.vertices};
  for (std::size_t i = 0; i < whole.face_count(); ++i) {
    Vector3 low = Vector3::Ones();
    for (const auto corner : whole.face(i)) low = low.cwiseMin(whole.vertices[corner]);
    if (low.x() < 0 && low.y() < 0) open.add_face(whole.face(i));
  }
  const Robot robot{"r",
                    {{"a",
                      DeclaredInertial{12, Vector3::Zero(), Matrix3::Identity()},
                      {{MeshShape{std::make_shared<Mesh>(open)}}}}}};
  const RobotAudit audit = audit_inertials(robot);
  EXPECT_THAT(summary(audit.links.at(0)), HasSubstr("placeholder uncertain_geometry"));
  EXPECT_THAT(render("r", audit, {Format::text}), HasSubstr("±"));
  EXPECT_FALSE(fix_inertials(robot).links.at(0).rewritten);
  EXPECT_TRUE(fix_inertials(robot, {.links = {"a"}}).links.at(0).rewritten);
}

}  // namespace
}  // namespace inertia::test
