#include <algorithm>
#include <cmath>
#include <numbers>

#include <inertia/primitive.hpp>

#include "analyze/pipeline.hpp"
#include "support/expect.hpp"

namespace inertia {
namespace {

using WallOutline = std::vector<std::array<double, 2>>;

MassProperties at_default_density(const Mesh& mesh) {
  const BodyNumbers body = rational::body_of(mesh);
  return {body.mass, body.center_of_mass, body.inertia_about_center};
}

/// A solid, and what of it lies deeper than the wall.
struct Print {
  Mesh mesh;
  MassProperties solid;
  MassProperties core;
  double wall;

  Print(const Mesh& outside, const Mesh& inside, double thickness)
      : mesh(outside),
        solid(at_default_density(outside)),
        core(at_default_density(inside)),
        wall(thickness) {}

  Print turned(Random& random) const {
    const Pose pose{.position = 3 * shapes::random_vector(random),
                    .rotation = Quaternion(Eigen::AngleAxisd(
                        3 * random.uniform(), shapes::random_vector(random).normalized()))};
    Print result = *this;
    result.mesh = shapes::moved(
        mesh, [&](const Vector3& p) -> Vector3 { return pose.rotation * p + pose.position; });
    result.solid = solid.transformed(pose);
    result.core = core.transformed(pose);
    return result;
  }

  double error_of_result(const Analysis& result, const Options& options) const {
    MassProperties body = solid - core.with_mass(core.mass() * (1 - options.infill));
    const double volume = body.mass() / default_density.kg_per_m3;
    if (options.material) body = body.with_mass(std::get<Mass>(*options.material).kg);
    return error_of(rational::numbers_of(result),
                    {volume, body.mass(), body.center_of_mass(), body.inertia_about_center()});
  }

  Analysis expect_right(Options options = {}) const {
    options.wall = wall;
    Analysis result = analyze(mesh, options);
    EXPECT_LE(error_of_result(result, options), result.relative_error);
    EXPECT_LE(result.relative_error, options.tolerance * 1.001);
    EXPECT_EQ(result.status, Status::estimated);
    EXPECT_EQ(result.cross_check->agrees, std::optional(true));
    return result;
  }
};

Print printed_box(const Vector3& size, double wall) {
  return {shapes::box(Vector3::Zero(), size),
          shapes::box(Vector3::Constant(wall), size.array() - wall), wall};
}

Print printed_prism(const WallOutline& outside, const WallOutline& inside, double wall) {
  const Mesh core = shapes::moved(shapes::prism(inside), [&](const Vector3& p) {
    return Vector3(p.x(), p.y(), wall + p.z() * (1 - 2 * wall));
  });
  return {shapes::prism(outside), core, wall};
}

/// So finely that the chords change no wall by more than about 1e-5 of itself.
void add_arc(WallOutline& outline, double x, double y, double radius, double from, double to) {
  constexpr int steps = 32;
  for (int i = 0; i <= steps; ++i) {
    const double angle = from + (to - from) * i / steps;
    outline.push_back({x + radius * std::cos(angle), y + radius * std::sin(angle)});
  }
}

/// The wall rounds the concave edge.
Print printed_ell(double t) {
  WallOutline inside{{t, t}, {3 - t, t}, {3 - t, 1 - t}};
  add_arc(inside, 1, 1, t, -std::numbers::pi / 2, -std::numbers::pi);
  inside.insert(inside.end(), {{1 - t, 2 - t}, {t, 2 - t}});
  return printed_prism({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}}, inside, t);
}

/// The rib is all wall, and the core ends in a cusp beneath it.
Print printed_rib(double t) {
  const double width = 1.5 * t;
  const double tip = std::acos(width / 2 / t);
  WallOutline inside{{t, t}, {3 - t, t}, {3 - t, 1 - t}};
  add_arc(inside, 1 + width, 1, t, -std::numbers::pi / 2, tip - std::numbers::pi);
  add_arc(inside, 1, 1, t, -tip, -std::numbers::pi / 2);
  inside.push_back({t, 1 - t});
  return printed_prism(
      {{0, 0}, {3, 0}, {3, 1}, {1 + width, 1}, {1 + width, 2.5}, {1, 2.5}, {1, 1}, {0, 1}}, inside,
      t);
}

TEST(Wall, IsRightForABoxFromThinToThick) {
  Random random(1);
  for (const double wall : {3e-5, 0.006, 0.1, 0.49}) {
    SCOPED_TRACE(wall);
    printed_box({1, 2, 3}, wall).turned(random).expect_right();
  }
}

TEST(Wall, RoundsAConcaveEdge) {
  // Left square, the corner would be off by 0.3% of the wall.
  Random random(2);
  printed_ell(0.3).turned(random).expect_right({.infill = 0.1, .tolerance = 2e-4});
}

TEST(Wall, FillsARibThatIsThinnerThanTwoWalls) {
  Random random(3);
  for (const double wall : {0.01, 0.2}) printed_rib(wall).turned(random).expect_right();
}

TEST(Wall, LinesACavityWithRoundedEdgesAndCorners) {
  constexpr double t = 0.3;
  constexpr double a = 0.5;
  constexpr double pi = std::numbers::pi;
  // A cube of side 2a, six slabs, twelve quarter cylinders and eight eighths of a ball.
  const double volume =
      8 * a * a * a + 24 * a * a * t + 6 * pi * a * t * t + 4 * pi / 3 * t * t * t;
  const auto section = [&](double r) { return 4 * a * a + 8 * a * r + pi * r * r; };
  // ∫ x² dV, with x = a + t sin θ over the two ends, by the midpoint rule.
  double second = section(t) * 2 * a * a * a / 3;
  for (int i = 0; i < 1000; ++i) {
    const double angle = (i + 0.5) * pi / 2000;
    second += 2 * std::pow(a + t * std::sin(angle), 2) * section(t * std::cos(angle)) * t *
              std::cos(angle) * pi / 2000;
  }
  const Vector3 center(1.3, 1.4, 1.5);
  Print print = printed_box({3, 3.5, 4}, t);
  const Mesh cavity = shapes::box(center.array() - a, center.array() + a);
  print.mesh = shapes::joined({print.mesh, shapes::inverted(cavity)});
  print.solid = at_default_density(print.mesh);
  print.core =
      print.core - MassProperties(1000 * volume, center, 2000 * second * Matrix3::Identity());
  Random random(4);
  print.turned(random).expect_right({.tolerance = 3e-4});
}

TEST(Wall, IsRightForAHollowSphere) {
  // Both meshes are inscribed, so the wall is thinner than the radii say by some 4e-5 of itself.
  const Mesh ball = Primitive::sphere(1).mesh(256);
  const Analysis result = analyze(ball, {.wall = 0.02});
  const double inner = 0.98;
  const double mass = 1000 * 4 * std::numbers::pi / 3 * (1 - std::pow(inner, 3));
  const double moment = 0.4 * mass * (1 - std::pow(inner, 5)) / (1 - std::pow(inner, 3));
  EXPECT_LE(error_of(rational::numbers_of(result),
                     {mass / 1000, mass, Vector3::Zero(), moment * Matrix3::Identity()}),
            1e-3);
  EXPECT_EQ(result.cross_check->agrees, std::optional(true));
}

TEST(Wall, LimitHoldsForRandomParts) {
  Random random(5);
  constexpr int cases = 45;
  double worst = 0;
  for (int i = 0; i < cases; ++i) {
    const double wall = 0.3 * std::pow(0.003, random.uniform());
    const Print print = (i % 3 == 0   ? printed_box({1, 1.5, 4}, wall)
                         : i % 3 == 1 ? printed_ell(wall)
                                      : printed_rib(wall))
                            .turned(random);
    Options options{.cross_check = false,
                    .seed = random.bits(),
                    .wall = wall,
                    .infill = i % 2 == 0 ? 0 : random.uniform(),
                    .tolerance = 1e-2};
    if (i % 5 == 0) options.material = Mass{2.5};
    const Analysis result = analyze(print.mesh, options);
    worst = std::max(worst, print.error_of_result(result, options) / result.relative_error);
    EXPECT_LE(result.relative_error, 1.001e-2);
  }
  EXPECT_LE(worst, 1);
  EXPECT_GE(worst, 0.1) << "the limit is far wider than it need be";
}

TEST(Wall, IsMeasuredInMetresAfterUnitAndScale) {
  Print print = printed_box({1, 2, 3}, 0.05);
  print.mesh = shapes::box({-100, 0, 0}, {0, 4000, 1000});
  print.expect_right({.units = Unit::millimetre, .scale = {-10, 0.5, 3}});
}

TEST(Wall, FollowsTheRepairedSolid) {
  Print print = printed_box({3, 1, 2}, 0.05);
  const Mesh left = shapes::box({0, 0, 0}, {2, 1, 2});
  const Mesh right = shapes::box({1, 0, 0}, {3, 1, 2});
  print.mesh = shapes::joined(
      {shapes::inverted(left), shapes::without(right, [](std::size_t face) { return face == 1; })});
  EXPECT_THAT(codes_of(print.expect_right()), testing::IsSupersetOf({"holes", "overlap"}));
}

TEST(Wall, OwnsUpToHiddenFacesWhereOverlapsAreTooMuchWork) {
  Print print = printed_box({3, 1, 2}, 0.05);
  print.mesh = shapes::joined({print.mesh, shapes::box({0.5, 0.25, 0.5}, {2.5, 0.75, 1.5})});
  const Options options{.wall = print.wall};
  const Analysis result = analyze_within(print.mesh, options, {.cutting = 1});
  EXPECT_EQ(result.overlap_test, OverlapTest::sampled);
  EXPECT_LE(print.error_of_result(result, options), result.relative_error);
  EXPECT_LE(result.relative_error, 1e-2);
}

TEST(Wall, ThatFillsThePartLeavesItExact) {
  const Mesh mesh = shapes::box({0, 0, 0}, {1, 2, 3});
  const Analysis result = analyze(mesh, {.wall = 0.5, .infill = 0.1});
  expect_body(result, mesh);
  EXPECT_EQ(codes_of(result), Codes{"wall_fills_part"});
}

TEST(Wall, DoesNotDependOnThreads) {
  const Mesh mesh = shapes::ring(50);
  const Analysis one = analyze(mesh, {.threads = 1, .wall = 0.01, .tolerance = 1e-2});
  const Analysis three = analyze(mesh, {.threads = 3, .wall = 0.01, .tolerance = 1e-2});
  EXPECT_EQ(one.properties.inertia_about_center(), three.properties.inertia_about_center());
  EXPECT_EQ(one.cross_check->inertia_about_center, three.cross_check->inertia_about_center);
}

TEST(Wall, RefusesWhatMakesNoSense) {
  const Mesh mesh = shapes::box({0, 0, 0}, {1, 2, 3});
  using testing::HasSubstr;
  EXPECT_THAT(refusal_of(mesh, {.wall = 0}), HasSubstr("wall must be positive"));
  EXPECT_THAT(refusal_of(mesh, {.wall = 0.1, .infill = 20}), HasSubstr("0.2 for 20%"));
  EXPECT_THAT(refusal_of(mesh, {.infill = 0.2}), HasSubstr("needs the thickness"));
  EXPECT_THAT(refusal_of(mesh, {.shell = 0.1, .wall = 0.1}), HasSubstr("exclude each other"));
  EXPECT_THAT(refusal_of(mesh, {.wall = 1e-9}), HasSubstr("`shell`"));
}

TEST(Skins, LieAlongTheBuildDirection) {
  Print print(shapes::box({0, 0, 0}, {3, 2, 1}), shapes::box({0.1, 0.1, 0.05}, {2.9, 1.9, 0.7}),
              0.1);
  Options options{.infill = 0.15, .tolerance = 4e-3, .skin = SkinThickness{0.3, 0.05}};
  print.expect_right(options);

  const Pose pose{.rotation = Quaternion(Eigen::AngleAxisd(1, Vector3(2, -1, 2) / 3))};
  const Vector3 mirror(1, -2, 1);
  print.mesh = shapes::moved(print.mesh, [&](const Vector3& p) -> Vector3 {
    return (pose.rotation * p).cwiseQuotient(mirror);
  });
  print.mesh = shapes::inverted(print.mesh);
  print.solid = print.solid.transformed(pose);
  print.core = print.core.transformed(pose);
  options.scale = mirror;
  options.build_direction = pose.rotation * Vector3(0, 0, 5);
  print.expect_right(options);
}

// The faces of |x| + |y| + |z| ≤ 1 move in by the wall's √2 w, or by a skin t and its overlap s as
// t + √2 s w, whichever is more.
TEST(Skins, AddToTheWallOnASlopeByTheirOverlap) {
  const auto octahedron = [](double r) {
    Mesh mesh{.vertices = {{r, 0, 0}, {0, r, 0}, {-r, 0, 0}, {0, -r, 0}, {0, 0, r}, {0, 0, -r}}};
    for (std::uint32_t i = 0; i < 4; ++i) {
      mesh.add_face({i, (i + 1) % 4, 4});
      mesh.add_face({(i + 1) % 4, i, 5});
    }
    return mesh;
  };
  const double wall = std::numbers::sqrt2 * 0.1;
  for (const auto& [skin, overlap] : {std::pair{0.05, 0.0}, {0.2, 0.0}, {0.1, 0.5}, {0.1, 1.0}}) {
    Print(octahedron(1), octahedron(1 - std::max(wall, skin + overlap * wall)), 0.1)
        .expect_right({.tolerance = 4e-3, .skin = SkinThickness{skin, skin, overlap}});
  }
}

TEST(Skins, HaveAWallThatIsRoundAboutAConcaveEdge) {
  const Mesh angle = shapes::prism({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}});
  const Analysis result =
      analyze(angle, {.wall = 0.2, .tolerance = 2e-3, .skin = SkinThickness{0, 0.25}});
  const double core = 2.6 * 0.6 + 0.6 * 1 + 0.04 * (1 - std::numbers::pi / 4);
  EXPECT_NEAR(result.volume / (4 - 0.75 * core), 1, result.relative_error);
  EXPECT_THAT(codes_of(result), testing::Contains("printer_left_out"));
  EXPECT_THAT(refusal_of(angle, {.skin = SkinThickness{1, 1}}), testing::HasSubstr("needs `wall`"));
}

}  // namespace
}  // namespace inertia
