#include <gmock/gmock.h>

#include "links.hpp"
#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A uniform box, turned about x and then z, with its closed-form values.
struct TurnedBox {
  TurnedBox(const Vector3& size, const Vector3& center, double mass)
      : geometry(visual_xml("<box size='" + triple(size) + "'/>",
                            "xyz='" + triple(center) + "' rpy='0.5 0 0.9'")) {
    const Matrix3 turn =
        (Eigen::AngleAxisd(0.9, Vector3::UnitZ()) * Eigen::AngleAxisd(0.5, Vector3::UnitX()))
            .toRotationMatrix();
    const Matrix3 spread = mass / 12 * turn * size.cwiseAbs2().asDiagonal() * turn.transpose();
    own = spread.trace() * Matrix3::Identity() - spread;
    about_origin =
        own + mass * (center.squaredNorm() * Matrix3::Identity() - center * center.transpose());
    body = {mass, center, own};
  }

  std::string urdf(const Matrix3& tensor, const std::string& style = "{:.9g}") const {
    return robot_xml(
        link_xml("a", inertial_xml({body.mass, body.center_of_mass, tensor}, style) + geometry));
  }

  // The verdict, having checked that `fix` gives the true tensor back.
  std::string mended_verdict(const Matrix3& tensor, const std::string& style = "{:.9g}") const {
    const LinkAudit after = audit_urdf(fixed(urdf(tensor, style))).links.at(0);
    EXPECT_EQ(summary(after), "ok");
    EXPECT_TRUE(
        after.declared.value_or(DeclaredInertial{}).inertia_about_center.isApprox(own, 1e-4));
    return summary(audit_urdf(urdf(tensor, style)).links.at(0));
  }

  std::string geometry;
  Matrix3 own;
  Matrix3 about_origin;
  DeclaredInertial body;
};

std::string lone_verdict(const std::string& content, const std::filesystem::path& folder = {}) {
  return summary(audit_urdf(robot_xml(link_xml("a", content)), {}, folder).links.at(0));
}

TEST(Mistakes, ARoundedTensorAboutADistantOriginIsNamed) {
  const TurnedBox rod({0.6, 0.004, 0.005}, {0.7, -0.5, 0.9}, 0.1);
  EXPECT_THAT(rod.mended_verdict(rod.about_origin, "{:.3g}"), HasSubstr("tensor_about_origin"));
  EXPECT_THAT(rod.mended_verdict(1e6 * rod.about_origin, "{:.3g}"),
              AllOf(HasSubstr("tensor_about_origin"), HasSubstr("wrong_units")));
}

TEST(Mistakes, AreNamedWhereARodsLeastMomentIsRoundedAway) {
  for (int i = 1; i < 10; ++i) {
    const TurnedBox rod({0.003, 0.6, 0.004}, {0.1, 0.2, 0.3}, 0.011 * i);
    const auto verdict = [&](const Matrix3& tensor) {
      const std::string urdf = rod.urdf(tensor, "{:.3g}");
      EXPECT_EQ(summary(audit_urdf(fixed(urdf)).links.at(0)), "ok");
      return summary(audit_urdf(urdf).links.at(0));
    };
    EXPECT_THAT(verdict(2 * Matrix3(rod.own.diagonal().asDiagonal()) - rod.own),
                HasSubstr("products_sign_flipped"));
    EXPECT_THAT(verdict(1e6 * rod.own), HasSubstr("wrong_units"));
    EXPECT_THAT(verdict(7.8 * rod.own), HasSubstr("tensor_for_other_mass"));
  }
}

TEST(Mistakes, AnotherMassIsNamedBesideASecondMistake) {
  const TurnedBox box({0.3, 0.1, 0.04}, {0.2, -0.1, 0.15}, 2);
  const Matrix3 flipped = 2 * Matrix3(box.own.diagonal().asDiagonal()) - box.own;
  EXPECT_THAT(box.mended_verdict(5 * flipped),
              AllOf(HasSubstr("tensor_for_other_mass"), HasSubstr("products_sign_flipped")));
  EXPECT_THAT(box.mended_verdict(3 * box.about_origin),
              AllOf(HasSubstr("tensor_for_other_mass"), HasSubstr("tensor_about_origin")));
}

TEST(Mistakes, AnotherMassIsNamedForUnitDensityAndChunkyParts) {
  const TurnedBox plastic({0.3, 0.1, 0.04}, {0.2, -0.1, 0.15}, 1.5);
  EXPECT_EQ(plastic.mended_verdict(plastic.own / 1250),
            "suspect tensor_for_other_mass smaller_than_geometry");
  const TurnedBox chunk({0.1, 0.097, 0.094}, {0.2, -0.1, 0.15}, 2);
  EXPECT_EQ(chunk.mended_verdict(chunk.own / 5), "suspect tensor_for_other_mass");
}

TEST(Mistakes, AWheelMayHaveAllItsMassInTheRim) {
  EXPECT_EQ(lone_verdict(diagonal_xml(1, 0.005, 0.005, 0.01) +
                         visual_xml("<cylinder radius='0.1' length='0.02'/>")),
            "ok");
}

TEST(Mistakes, CoarseRoundingIsNoOtherMistake) {
  for (int i = 1; i < 20; ++i) {
    const TurnedBox rod({0.01, 0.6, 0.012}, {0.1, 0.2, 0.3}, 0.01 * i);
    EXPECT_THAT(summary(audit_urdf(rod.urdf(rod.own, "{:.1g}")).links.at(0)),
                testing::AnyOf("ok", "suspect rounded_away"));
  }
  // Uniform, it would have 1.3e-6; with a dense middle, nothing is left in six decimals.
  const TurnedBox pin({0.05, 0.008, 0.006}, {0, 0, 0}, 0.006);
  EXPECT_EQ(summary(audit_urdf(pin.urdf(pin.own / 3, "{:.6f}")).links.at(0)),
            "suspect rounded_away");
}

TEST(Mistakes, AFingertipWithDefaultsIsNoMarker) {
  const ScratchFolder folder;
  folder.write("tip.obj",
               "v 0 0 0\nv .016 0 0\nv 0 .006 0\nv 0 0 .005\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  EXPECT_EQ(lone_verdict(diagonal_xml(1, 1, 1, 1) + visual_xml("<mesh filename='tip.obj'/>"),
                         folder / ""),
            "impossible larger_than_geometry placeholder density_suspect");
}

}  // namespace
}  // namespace inertia::test
