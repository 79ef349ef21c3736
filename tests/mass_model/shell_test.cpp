#include <cmath>

#include "support/expect.hpp"

namespace inertia {
namespace {

constexpr double sheet_thickness = 0.002;

/// The table's rectangle from `low` to `high`, which differ along two axes.
MassProperties rectangle(const Vector3& low, const Vector3& high) {
  const Vector3 size = high - low;
  const double area = size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
  const double mass = 1000 * sheet_thickness * area;
  const Vector3 q = size.cwiseAbs2();
  return {mass, (low + high) / 2,
          (mass / 12 * Vector3(q.y() + q.z(), q.z() + q.x(), q.x() + q.y())).asDiagonal()};
}

MassProperties open_tray(const Vector3& s) {
  const Vector3 zero = Vector3::Zero();
  return rectangle(zero, {s.x(), s.y(), 0}) + rectangle(zero, {0, s.y(), s.z()}) +
         rectangle(zero, {s.x(), 0, s.z()}) + rectangle({s.x(), 0, 0}, s) +
         rectangle({0, s.y(), 0}, s);
}

MassProperties closed_case(const Vector3& s) { return open_tray(s) + rectangle({0, 0, s.z()}, s); }

Mesh tray_mesh(const Vector3& size) {
  return shapes::without(shapes::box({0, 0, 0}, size), [](std::size_t face) { return face == 5; });
}

Analysis expect_sheet(const Mesh& mesh, const MassProperties& want, Options options = {}) {
  options.shell = sheet_thickness;
  Analysis result = analyze(mesh, options);
  EXPECT_LE(
      error_of(rational::numbers_of(result), {result.surface_area * sheet_thickness, want.mass(),
                                              want.center_of_mass(), want.inertia_about_center()}),
      1e-13);
  EXPECT_LE(result.relative_error, 1e-10);
  EXPECT_EQ(result.cross_check->agrees, std::optional(true));
  return result;
}

TEST(ThinShell, IsTheSumOfItsPlatesWhetherClosedOpenOrFlat) {
  const Vector3 size(1, 2, 3);
  const Pose pose{.position = {0.3, -1, 2},
                  .rotation = Quaternion(Eigen::AngleAxisd(1, Vector3(2, 3, 6) / 7))};
  const auto expect_exact = [&](const Mesh& mesh, const MassProperties& want) {
    const Mesh placed = shapes::moved(
        mesh, [&](const Vector3& p) -> Vector3 { return pose.rotation * p + pose.position; });
    const Analysis result = expect_sheet(placed, want.transformed(pose));
    EXPECT_EQ(result.status, Status::exact);
    EXPECT_EQ(codes_of(result), Codes{});
  };
  expect_exact(shapes::box({0, 0, 0}, size), closed_case(size));
  expect_exact(tray_mesh(size), open_tray(size));
  expect_exact(shapes::flipped(tray_mesh(size), [](std::size_t face) { return face == 2; }),
               open_tray(size));
  expect_exact(shapes::polygon({{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}}),
               rectangle({0, 0, 0}, {2, 1, 0}));
}

TEST(ThinShell, KeepsItsThicknessUnderUnitAndScale) {
  expect_sheet(tray_mesh({-100, 4000, 1000}), open_tray({1, 2, 3}).with_mass(5),
               {.material = Mass{5}, .units = Unit::millimetre, .scale = {-10, 0.5, 3}});
}

TEST(ThinShell, CountsATwoSidedFaceOnce) {
  const Mesh tray = tray_mesh({1, 2, 3});
  const Analysis result =
      expect_sheet(shapes::joined({tray, shapes::inverted(tray)}), open_tray({1, 2, 3}));
  EXPECT_EQ(result.status, Status::repaired);
  EXPECT_EQ(codes_of(result), Codes{"duplicate_faces"});
}

TEST(ThinShell, LeavesOutFacesWithinAClosedSolid) {
  for (const double start : {1.0, 2.0}) {
    const Mesh parts =
        shapes::joined({shapes::box({0, 0, 0}, {2, 1, 2}), shapes::box({start, 0, 0}, {3, 1, 2})});
    EXPECT_EQ(codes_of(expect_sheet(parts, closed_case({3, 1, 2}))), Codes{"overlap"});
  }
}

TEST(ThinShell, KeepsABaffle) {
  const Mesh baffle = shapes::polygon({{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}});
  expect_sheet(shapes::joined({shapes::box({0, 0, 0}, {1, 2, 3}), baffle}),
               closed_case({1, 2, 3}) + rectangle({0, 0, 1}, {1, 1, 1}));
}

TEST(ThinShell, SaysWhenSheetsLieOnEachOtherButNotWhenTheyMeetOrCross) {
  const auto flat = [](double from, double to, double width) {
    return shapes::polygon({{from, 0, 0}, {to, 0, 0}, {to, width, 0}, {from, width, 0}});
  };
  const auto codes_beside = [&](const Mesh& other, const MassProperties& want) {
    return codes_of(expect_sheet(shapes::joined({flat(0, 2, 2), other}),
                                 rectangle({0, 0, 0}, {2, 2, 0}) + want));
  };
  EXPECT_EQ(codes_beside(flat(1, 3, 1), rectangle({1, 0, 0}, {3, 1, 0})), Codes{"open_overlap"});
  EXPECT_EQ(codes_beside(flat(2, 3, 1), rectangle({2, 0, 0}, {3, 1, 0})), Codes{});
  EXPECT_EQ(codes_beside(shapes::polygon({{1, 0.5, -1}, {1, 1, -1}, {1, 1, 1}, {1, 0.5, 1}}),
                         rectangle({1, 0.5, -1}, {1, 1, 1})),
            Codes{});
}

TEST(ThinShell, IsAccurateForANarrowStripAtAnAngleFarAway) {
  // Its sides are (3, 4, 0) and (-4, 3, 0) times a power of two, so that the corners are exact.
  const double narrow = 0x1p-24;
  const Vector3 corner(1e7, -3e7, 2e7);
  const Vector3 along(3, 4, 0);
  const Vector3 across = narrow * Vector3(-4, 3, 0);
  const Analysis result =
      analyze(shapes::polygon({corner, corner + along, corner + along + across, corner + across}),
              {.shell = 1e-9});
  const double mass = 1e-6 * 25 * narrow;
  EXPECT_NEAR(result.properties.mass() / mass, 1, 1e-13);
  EXPECT_NEAR(result.properties.principal().moments[0] / (mass * 25 * narrow * narrow / 12), 1,
              1e-7);
  EXPECT_NEAR(result.properties.principal().moments[1] / (mass * 25 / 12), 1, 1e-13);
}

TEST(ThinShell, LimitCoversTheOtherSplitOfAWarpedFace) {
  const std::vector<Vector3> p{{0, 0, 0}, {2, 0, 0}, {2, 1, 0.05}, {0, 1, 0}};
  const Analysis quad = analyze(shapes::polygon(p), {.shell = sheet_thickness});
  const Mesh other =
      shapes::joined({shapes::polygon({p[1], p[2], p[3]}), shapes::polygon({p[1], p[3], p[0]})});
  EXPECT_EQ(quad.status, Status::estimated);
  EXPECT_LE(error_of(rational::numbers_of(quad),
                     rational::numbers_of(analyze(other, {.shell = sheet_thickness}))),
            quad.relative_error);
}

TEST(ThinShell, ListsItsPartsAndSaysWhatLooksWrong) {
  const Mesh two = shapes::joined({shapes::polygon({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}),
                                   shapes::polygon({{2, 0, 0}, {3, 0, 0}, {2, 3, 0}})});
  const Analysis result = analyze(two, {.parts = true, .hull = true, .shell = 2});
  ASSERT_EQ(result.parts.size(), 2U);
  EXPECT_NEAR(result.parts[0].share, 0.75, 1e-15);
  EXPECT_FALSE(result.hull);
  EXPECT_EQ(codes_of(result), (Codes{"thick_shell", "flat"}));
}

}  // namespace
}  // namespace inertia
