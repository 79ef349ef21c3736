#include "solid/soundness.hpp"

#include <limits>
#include <set>

#include <gtest/gtest.h>

#include "mesh/intersections.hpp"
#include "mesh/survey.hpp"
#include "solid/lone_layers.hpp"
#include "support/shapes.hpp"

namespace inertia {
namespace {

constexpr auto no_limit = std::numeric_limits<std::uint64_t>::max();

bool is_proved(const Mesh& mesh) {
  const TriangleSpan triangles{mesh.vertices, mesh.corners};
  Budget budget(no_limit);
  return is_provably_sound(triangles, survey(triangles).bounds, budget);
}

Mesh speck_at(const Vector3& center) {
  return shapes::fanned(shapes::box(center.array() - 1e-4, center.array() + 1e-4));
}

TEST(Soundness, IsProvedOfPartsAndCavitiesButNotWithAnySpeckOutOfPlace) {
  Random random(1);
  const Mesh ball = shapes::pebble(40, random);
  const Vector3 inside(0.1, 0.2, 0.3);
  const Vector3 outside(1, 1, 1);
  EXPECT_TRUE(is_proved(shapes::unwelded(ball)));
  EXPECT_TRUE(
      is_proved(shapes::joined({ball, shapes::inverted(speck_at(inside)), speck_at(outside)})));
  EXPECT_FALSE(is_proved(shapes::inverted(ball)));
  EXPECT_FALSE(is_proved(shapes::joined({ball, speck_at(inside)})));
  EXPECT_FALSE(is_proved(shapes::joined({ball, shapes::inverted(speck_at(outside))})));
  const Mesh sheet = shapes::polygon({outside, {1, 1, 1.01}, {1, 1.01, 1}});
  EXPECT_FALSE(is_proved(shapes::joined({ball, sheet, shapes::inverted(sheet)})));
  for (int round = 0; round < 4; ++round) {
    const Vector3& vertex = ball.vertices[random.bits() % ball.vertices.size()];
    EXPECT_FALSE(is_proved(shapes::joined({ball, speck_at(vertex)})));
  }
}

TEST(Soundness, SuspectsEveryTriangleThatIntersectsAnother) {
  Random random(2);
  const Mesh ball = shapes::pebble(50, random);
  // One has folds. The other has a second skin that faces the same way, and pokes through.
  const Mesh folded = shapes::moved(ball, [&](const Vector3& p) -> Vector3 {
    return p + (random.uniform() < 0.005 ? 0.2 : 0) * shapes::random_vector(random);
  });
  const Mesh skin = shapes::moved(ball, [&](const Vector3& p) -> Vector3 {
    return p * (random.uniform() < 0.01 ? 1.001 : 0.999) / 2;
  });
  const Mesh half = shapes::moved(ball, [](const Vector3& p) -> Vector3 { return p / 2; });
  for (const Mesh& given : {folded, shapes::joined({half, skin})}) {
    const TriangleMesh mesh = weld({given.vertices, given.corners});
    const CellGrid grid = CellGrid::of(mesh.span(), survey(mesh.span()).bounds).value();
    std::set<Index> suspects(grid.straddlers().begin(), grid.straddlers().end());
    for (Index cell = 0; cell < grid.size(); ++cell) {
      for (const Index t : not_in_lone_layers(mesh.span(), grid, cell)) suspects.insert(t);
    }
    Budget budget(no_limit);
    const auto pairs = find_intersecting_pairs(SearchableMesh(mesh), 100'000, budget).value();
    ASSERT_GT(pairs.size(), 30U);
    for (const auto& [a, b] : pairs) ASSERT_TRUE(suspects.contains(a) && suspects.contains(b));
    if (mesh.size() == folded.face_count()) {
      EXPECT_LT(suspects.size(), mesh.size() * 3 / 4);
    }
  }
}

TEST(Stars, ThatGoRoundTwiceAreTestedPairByPair) {
  // Every face of this cone over a pentagram faces up.
  TriangleMesh mesh{{{0, 0, 1}, {0, 0, -1}}};
  for (Index i = 0; i < 5; ++i) {
    const double angle = 0.8 * std::numbers::pi * i;
    mesh.vertices.emplace_back(std::cos(angle), std::sin(angle), 0);
    mesh.add(0, 2 + i, 2 + (i + 1) % 5);
    mesh.add(1, 2 + (i + 1) % 5, 2 + i);
  }
  Budget budget(no_limit);
  const auto pairs = find_intersecting_pairs(SearchableMesh(mesh), 100, budget).value();
  // The pentagram's five crossings, with two faces on each line.
  EXPECT_EQ(pairs.size(), 20U);
}

}  // namespace
}  // namespace inertia
