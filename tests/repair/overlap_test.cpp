#include <numbers>

#include <inertia/primitive.hpp>

#include "analyze/pipeline.hpp"
#include "overlaps/boundary.hpp"
#include "repair/expect_repair.hpp"
#include "solid/solid.hpp"

namespace inertia {
namespace {

using shapes::box;
using shapes::inverted;
using shapes::joined;

TEST(Overlap, CountsRandomBoxesOnceEvenWhereTheyShareFacesEdgesAndCorners) {
  Random random(31);
  for (int round = 0; round < 150; ++round) {
    SCOPED_TRACE(round);
    Cells cells;
    std::vector<Mesh> boxes;
    boxes.reserve(7);
    for (int i = 0; i < 2 + round % 6; ++i)
      boxes.push_back(cells.add_random_box(2 + round % 4, random));
    const Mesh truth = cells.surface();
    const Analysis plain = analyze(joined(boxes), {.cross_check = round % 10 == 0});
    expect_body(plain, truth, 1e-11);
    EXPECT_NEAR(plain.surface_area, static_cast<double>(truth.face_count()), 1e-11);
    EXPECT_NE(plain.status, Status::estimated);
    expect_body(analyze(shapes::skewed(joined(boxes)), {.cross_check = false}),
                shapes::skewed(truth), 1e-11);
    Random first(round);
    Random second(round);
    const Analysis rounded = analyze(shapes::turned(joined(boxes), first), {.cross_check = false});
    EXPECT_LE(
        error_of(rational::numbers_of(rounded), rational::body_of(shapes::turned(truth, second))),
        1e-11);
  }
}

TEST(Overlap, OfCurvedPartsObeysInclusionAndExclusion) {
  // Twice the union is both parts plus their symmetric difference, which is the even-odd solid.
  Random random(32);
  for (int round = 0; round < 4; ++round) {
    const Mesh a = shapes::turned(shapes::ring(9), random);
    const Mesh b = shapes::turned(shapes::pebble(6, random), random, {0.9, 0, 0.2});
    const Analysis both = analyze(joined({a, b}), {.samples = 500'000});
    const Analysis either = analyze(joined({a, b}), {.fill_rule = FillRule::even_odd});
    EXPECT_NEAR(2 * both.volume, rational::body_of(joined({a, b})).volume + either.volume, 1e-12);
    EXPECT_EQ(both.cross_check.value().agrees, std::optional(true));
    EXPECT_EQ(either.cross_check.value().agrees, std::optional(true));
    EXPECT_EQ(codes_of(both), Codes{"overlap"});
  }
}

TEST(Overlap, IsFoundHoweverSmallThinOrFar) {
  const double hair = 0x1p-40;
  expect_repair(joined({box({0, 0, 0}, {1, 2, 3}), box({1 - hair, 0.5, 1}, {2, 1, 2})}),
                joined({box({0, 0, 0}, {1, 2, 3}), box({1, 0.5, 1}, {2, 1, 2})}), {"overlap"});
  const double thin = 0x1p-24;
  for (const double far : {0.0, 0x1p20}) {
    const auto placed = [&](const Mesh& mesh) {
      return shapes::moved(shapes::skewed(mesh),
                           [&](const Vector3& p) -> Vector3 { return p.array() + far; });
    };
    expect_body(
        analyze(placed(joined({box({0, 0, 0}, {2, 2, thin}), box({1, 1, 0}, {3, 4, thin})}))),
        placed(joined({box({0, 0, 0}, {2, 2, thin}), box({1, 1, 0}, {3, 4, thin}),
                       inverted(box({1, 1, 0}, {2, 2, thin}))})),
        far == 0 ? 1e-11 : 1e-9);
  }
}

TEST(Overlap, OfAShellWithItselfCountsBothLobes) {
  // The side walls of a bow tie cross, and its right half is inside out.
  expect_repair(
      shapes::prism({{0, 0}, {3, 3}, {3, -1}, {0, 2}}),
      joined({shapes::prism({{0, 0}, {1, 1}, {0, 2}}), shapes::prism({{1, 1}, {3, -1}, {3, 3}})}),
      {"inside_out", "overlap"});
  // This outline goes twice round the square from (1, 1) to (2, 2).
  Cells cells;
  cells.add_box({0, 1, 0}, {2, 3, 1});
  cells.add_box({1, 0, 0}, {3, 2, 1});
  const Mesh curl = shapes::prism({{0, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 0}, {3, 0}, {3, 3}, {0, 3}});
  cells.add_box({2, 2, 0}, {3, 3, 1});
  expect_repair(curl, cells.surface(), {"overlap"});
}

TEST(Overlap, NestedShellsFollowTheFillRule) {
  const Mesh outer = box({0, 0, 0}, {4, 5, 6});
  const Mesh inner = box({1, 1, 1}, {2, 3, 4});
  expect_repair(joined({inner, outer}), outer, {"overlap"});
  expect_repair(joined({inner, outer}), joined({outer, inverted(inner)}), {"overlap"},
                {.fill_rule = FillRule::even_odd});
}

TEST(Overlap, AnInwardShellIsACavityIfNineTenthsAreInside) {
  const Mesh outer = box({0, 0, 0}, {8, 3, 3});
  const auto bore = [](double from, double to) { return box({from, 1, 1}, {to, 2, 2}); };
  expect_repair(joined({outer, inverted(bore(1, 8.625))}), joined({outer, inverted(bore(1, 8))}),
                {"overlap"});
  expect_repair(joined({outer, inverted(bore(1, 9))}), joined({outer, bore(8, 9)}),
                {"inside_out", "overlap"});
  expect_repair(joined({outer, inverted(bore(1, 4)), inverted(bore(3, 6))}),
                joined({outer, inverted(bore(1, 6))}), {"overlap"});
}

TEST(Overlap, TouchingPartsAddUpAndHideTheirCommonFace) {
  const Mesh base = box({0, 0, 0}, {1, 2, 3});
  for (const auto& [other, hidden] :
       std::vector<std::pair<Mesh, double>>{{box({1, 2, 3}, {2, 3, 4}), 0},
                                            {box({1, 2, 0}, {2, 3, 3}), 0},
                                            {box({1, 0, 0}, {2, 2, 3}), 6},
                                            {box({1, 1, 1}, {2, 1.5, 2}), 0.5}}) {
    const Analysis result = analyze(joined({base, other}));
    expect_body(result, joined({base, other}));
    EXPECT_NEAR(result.surface_area, 22 + analyze(other).surface_area - 2 * hidden, 1e-12);
    EXPECT_EQ(result.status, Status::exact);
  }
}

TEST(Overlap, SaysWhereAndHowMuch) {
  const Analysis result = analyze(joined({box({0, 0, 0}, {2, 2, 2}), box({1, 1, 1}, {3, 3, 3})}));
  EXPECT_THAT(
      result.findings.at(0).message,
      testing::ContainsRegex(R"(at \([12][.0-9]*, [12][.0-9]*, [12][.0-9]*\).*too large by 6.7%)"));
}

TEST(Overlap, PastTheWorkLimitIsMeasuredByRays) {
  Random random(33);
  Cells cells;
  std::vector<Mesh> boxes(20);
  for (Mesh& mesh : boxes) mesh = cells.add_random_box(5, random);
  for (const WorkLimits& limits : {WorkLimits{.intersections = 10}, WorkLimits{.cutting = 1000}}) {
    const Analysis result = analyze_within(shapes::skewed(joined(boxes)), {}, limits);
    expect_body(result, shapes::skewed(cells.surface()), 2e-4);
    EXPECT_EQ(result.status, Status::estimated);
    EXPECT_EQ(result.overlap_test, OverlapTest::sampled);
    EXPECT_EQ(codes_of(result), Codes{"overlap"});
  }
}

TEST(Overlap, InALargeMeshIsSeenByRaysAndThenCutExactly) {
  const Mesh ring = shapes::ring(40);
  const Mesh peg = box({2, 0, 0}, {3, 1, 1});
  const Analysis result = analyze_within(
      joined({ring, peg, box({2.5, 0.25, 0.25}, {3.5, 0.5, 0.5})}), {}, {.triangles = 1000});
  EXPECT_NEAR(result.volume, analyze(ring).volume + 1 + 0.5 / 16, 1e-11);
  EXPECT_EQ(result.status, Status::repaired);
  EXPECT_EQ(result.overlap_test, OverlapTest::exact);
}

TEST(Overlap, AmongTiltedSliversIsFoundWithLittleWork) {
  constexpr int sides = 1500;
  constexpr double angle = 2 * std::numbers::pi / sides;
  const Mesh shaft = shapes::fanned(Primitive::cylinder(0.2, 1).mesh(sides));
  // It sticks out of one end by half of its length.
  const Mesh key = shapes::fanned(shapes::box({0.1, 0.02, 0.49}, {0.101, 0.021, 0.51}));
  Random random(7);
  const Mesh mesh = shapes::turned(shapes::joined({shaft, key}), random);
  const Solid solid(mesh, {.limits = {.pairs_looked_at = 100 * mesh.face_count()}}, find_boundary);
  ASSERT_TRUE(solid.tested_exactly());
  EXPECT_NEAR(integrate(*solid.surface(), {})->volume, sides * 0.02 * std::sin(angle) + 1e-8,
              1e-13);
}

TEST(Parts, AreListedWithTheirCavitiesAndShares) {
  const Mesh hollow = joined({box({0, 0, 0}, {3, 3, 3}), inverted(box({1, 1, 1}, {2, 2, 2}))});
  const Mesh peg = box({2.5, 0.25, 0.25}, {4.5, 1.25, 1.25});
  const Analysis result = analyze(joined({peg, hollow}), {.material = Mass{55}, .parts = true});
  ASSERT_EQ(result.parts.size(), 2);
  EXPECT_NEAR(result.parts[0].share, 26 / 27.5, 1e-14);
  EXPECT_EQ(result.parts[0].triangles, 24);
  EXPECT_NEAR(result.parts[1].properties.mass(), 4, 1e-13);
  EXPECT_TRUE(result.parts[1].properties.center_of_mass().isApprox(Vector3(3.5, 0.75, 0.75)));
  EXPECT_NEAR(
      analyze(joined({hollow, box({4, 0, 0}, {5, 1, 1})}), {.parts = true}).parts.at(1).share,
      1.0 / 27, 1e-14);
}

TEST(StandIns, AreTheHullAndTheBoxOfTheSameMaterial) {
  const Mesh bracket = shapes::prism({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}});
  const Analysis result = analyze(bracket, {.scale = {-1, 1, 2}, .hull = true, .box = true});
  const auto error = [](const StandIn& got, const Mesh& want) {
    const MassProperties& p = got.properties;
    return error_of({got.volume, p.mass(), p.center_of_mass(), p.inertia_about_center()},
                    rational::body_of(want, 1000, {-1, 1, 2}));
  };
  EXPECT_LE(error(result.hull.value(), shapes::prism({{0, 0}, {3, 0}, {3, 1}, {1, 2}, {0, 2}})),
            1e-13);
  EXPECT_LE(error(result.box.value(), box({0, 0, 0}, {3, 2, 1})), 1e-13);
  Random random(34);
  for (int round = 0; round < 20; ++round) {
    // Rounding leaves the faces of a turned box all but flat, which takes exact predicates.
    const Mesh brick = shapes::turned(box({0, 0, 0}, {1, 2, 3}), random);
    EXPECT_NEAR(analyze(brick, {.cross_check = false, .hull = true}).hull.value().volume, 6, 1e-13);
  }
  EXPECT_EQ(analyze(bracket, {.material = Mass{2}, .hull = true}).hull.value().properties.mass(),
            2);
}

}  // namespace
}  // namespace inertia
