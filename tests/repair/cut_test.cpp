#include "geometry/cut.hpp"

#include <limits>
#include <map>
#include <numbers>

#include <gtest/gtest.h>

#include <inertia/primitive.hpp>

#include "integrate/exact_sums.hpp"
#include "integrate/fragment_sums.hpp"
#include "mesh/predicates.hpp"
#include "overlaps/boundary.hpp"
#include "solid/solid.hpp"
#include "support/shapes.hpp"

namespace inertia {
namespace {

struct CutCounts {
  int quick = 0;
  int left_to_rationals = 0;
  int in_pieces = 0;
};

/// Both ways may divide a region into different faces, but have to cover the same.
void expect_same_cut(const CutTriangle& got, const CutTriangle& want) {
  EXPECT_EQ(got.whole, want.whole);
  const SumFrame frame{Vector3(3, 1, -2), Vector3::Ones()};
  const ExactSums sums = exact_sums(got.fragments, frame);
  const ExactSums wanted = exact_sums(want.fragments, frame);
  for (std::size_t k = 0; k < term_count; ++k)
    EXPECT_NEAR(rounded_quotient(sums.terms[k] - wanted.terms[k], 1), 0, 1e-26);
}

void compare_cuts(const Mesh& parts, CutCounts& counts) {
  const TriangleMesh mesh = weld({parts.vertices, parts.corners});
  const SearchableMesh searchable(mesh);
  Budget budget(std::numeric_limits<std::uint64_t>::max());
  const std::vector<TrianglePair> intersections =
      find_intersecting_pairs(searchable, 100'000, budget).value_or(std::vector<TrianglePair>());
  std::map<Index, std::vector<Index>> partners;
  for (const auto& [a, b] : intersections) {
    partners[a].push_back(b);
    partners[b].push_back(a);
  }
  const Judge keeps_outside = [](const Probe& probe) {
    int winding = 0;
    for (const Probe::Hit& hit : probe.before) winding += hit.step;
    return winding == 0 ? 1 : 0;
  };
  for (const auto& [t, others] : partners) {
    const auto quick = cut_in_doubles(searchable, t, others, keeps_outside, budget);
    ++(quick ? counts.quick : counts.left_to_rationals);
    if (!quick) continue;
    counts.in_pieces += quick->fragments.empty() ? 0 : 1;
    expect_same_cut(*quick, cut_in_rationals(searchable, t, others, keeps_outside, budget));
  }
}

TEST(Cut, InDoublesIsThatInRationals) {
  Random random(1);
  CutCounts counts;
  for (int round = 0; round < 3; ++round) {
    const Mesh box = shapes::fanned(shapes::box({-1, -1, -0.2}, {1, 0.5, 0.3}));
    const Mesh other = round == 0 ? box : shapes::pebble(3 * round, random);
    compare_cuts(shapes::joined({shapes::ring(8), shapes::turned(other, random)}), counts);
  }
  EXPECT_GT(counts.in_pieces, 100);
  EXPECT_GT(counts.quick, 20 * counts.left_to_rationals);
}

TEST(Cut, InDoublesIsRightOrDeclinesWherePartsAllButCoincide) {
  Random random(2);
  CutCounts counts;
  const Mesh box = shapes::turned(shapes::fanned(shapes::box({0, 0, 0}, {1, 1, 1})), random);
  for (const double shake : {1e-2, 1e-5, 1e-8, 1e-11, 1e-15}) {
    const Mesh shaken = shapes::moved(box, [&](const Vector3& p) -> Vector3 {
      return p + shake * shapes::random_vector(random);
    });
    compare_cuts(shapes::joined({box, shaken}), counts);
  }
  EXPECT_GT(counts.quick, 5);
  EXPECT_GT(counts.left_to_rationals, 5);
}

TEST(Cut, InDoublesFollowsTracesThatCrossOrStartAtACorner) {
  Random random(3);
  const Mesh box = shapes::fanned(shapes::box({-1, -1, -1}, {1, 1, 1}));
  const Mesh heap = shapes::joined({box, shapes::turned(box, random), shapes::turned(box, random)});
  const Mesh tangle = shapes::moved(shapes::ring(4), [&](const Vector3& p) -> Vector3 {
    return p + shapes::random_vector(random);
  });
  for (const Mesh& mesh : {heap, tangle}) {
    CutCounts counts;
    compare_cuts(mesh, counts);
    EXPECT_GT(counts.in_pieces, 15);
    EXPECT_EQ(counts.left_to_rationals, 0);
  }
}

/// Whether a segment passes through a triangle, where no four of the points lie in one plane.
bool passes_through(const Vector3& p, const Vector3& q, const Triangle& t) {
  const auto way = [&](int i) { return side_of({p, q, t[i]}, t[(i + 1) % 3]); };
  return side_of(t, p) != side_of(t, q) && way(0) == way(1) && way(1) == way(2);
}

/// Of radius 1 and height 2, with a fan for its base.
Mesh cone_of(Index sides) {
  Mesh cone{{{0, 0, -1}, {0, 0, 1}}};
  for (Index i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    cone.vertices.emplace_back(std::cos(angle), std::sin(angle), -1);
    cone.add_face({0, 2 + (i + 1) % sides, 2 + i});
    cone.add_face({1, 2 + i, 2 + (i + 1) % sides});
  }
  return cone;
}

TEST(Overlap, OfAConesSliversIsRuledOutWithLittleWork) {
  constexpr int sides = 3000;
  Random random(8);
  const Mesh cone = shapes::turned(cone_of(sides), random);
  const Solid solid(cone, {.limits = {.pairs_looked_at = 30 * cone.face_count()}}, find_boundary);
  ASSERT_TRUE(solid.tested_exactly());
  EXPECT_FALSE(solid.overlap_at());
  EXPECT_NEAR(integrate(*solid.surface(), {})->volume,
              sides * std::sin(2 * std::numbers::pi / sides) / 3, 1e-12);
}

TEST(Intersections, OfSliversAreThoseOfTryingAllPairs) {
  Random random(4);
  const Mesh cone = cone_of(140);
  const Mesh both = shapes::joined({shapes::turned(cone, random), shapes::turned(cone, random)});
  const TriangleMesh mesh = weld({both.vertices, both.corners});
  std::vector<TrianglePair> want;
  for (Index a = 0; a < mesh.size() / 2; ++a) {
    for (Index b = mesh.size() / 2; b < mesh.size(); ++b) {
      bool meet = false;
      for (int i = 0; i < 3 && boxes_meet(bounds_of(mesh[a]), bounds_of(mesh[b])); ++i) {
        meet = meet || passes_through(mesh[a][i], mesh[a][(i + 1) % 3], mesh[b]) ||
               passes_through(mesh[b][i], mesh[b][(i + 1) % 3], mesh[a]);
      }
      if (meet) want.emplace_back(a, b);
    }
  }
  const SearchableMesh searchable(mesh);
  ASSERT_FALSE(searchable.tree.boxes_for_slivers().empty());
  ASSERT_GT(want.size(), 100U);
  Budget budget(std::numeric_limits<std::uint64_t>::max());
  EXPECT_EQ(find_intersecting_pairs(searchable, 100'000, budget), std::optional(want));
}

/// Empty if more than `intersections` pairs have to be cut.
std::optional<CutTriangle> boundary_of(const TriangleMesh& mesh, const Filling& filling,
                                       std::uint64_t intersections) {
  const auto boundary =
      find_boundary(SearchableMesh(mesh), filling, {.intersections = intersections});
  if (!boundary) return std::nullopt;
  CutTriangle all{boundary->overlap_at ? 1 : 0, boundary->fragments};
  const Vector3 zero = Vector3::Zero();
  for (Index t = 0; t < mesh.size(); ++t) {
    if (boundary->verdicts[t] > 0) all.fragments.push_back({mesh[t], {zero, zero, zero}});
  }
  return all;
}

TEST(Fragments, AreSummedToWithinTheirLimit) {
  Random random(6);
  std::vector<WideTriangle> fragments(100);
  for (WideTriangle& fragment : fragments) {
    for (Vector3& corner : fragment.high) corner = shapes::random_vector(random) / 2;
    for (Vector3& corner : fragment.low) corner = 1e-17 * shapes::random_vector(random);
  }
  // No coordinate is over 1 in this frame.
  const SumFrame frame{Vector3(0.1, 0.3, -0.2), Vector3(1, 0.5, 0.25)};
  const FloatSums got = fragment_sums(fragments, frame);
  const ExactSums want = exact_sums(fragments, frame);
  EXPECT_LT(got.error, 1e-25);
  EXPECT_NEAR(got.twice_area, want.twice_area, 1e-13);
  for (std::size_t k = 0; k < term_count; ++k)
    EXPECT_NEAR(rounded_quotient(as_exact(got).terms[k] - want.terms[k], 1), 0, got.error);
}

TEST(Burial, SparesCutsAndLeavesTheBoundaryAsItIs) {
  Random random(5);
  const Mesh box = shapes::fanned(shapes::box({-1, -1, -1}, {1, 1, 1}));
  const Mesh ball = shapes::fanned(Primitive::sphere(1.3).mesh(24));
  const Mesh cavity = shapes::inverted(box);
  for (const int round : {0, 1, 2}) {
    std::vector<Mesh> parts;
    Filling filling{.is_cavity = std::vector<bool>(7)};
    for (Index s = 0; s < 7; ++s) {
      filling.is_cavity[s] = round == 2 && s >= 4;
      const Mesh& part = filling.is_cavity[s] ? cavity : (round == 1 && s < 2 ? ball : box);
      parts.push_back(shapes::turned(part, random, 0.3 * shapes::random_vector(random)));
      filling.shell_of.insert(filling.shell_of.end(), part.face_count(), s);
    }
    const Mesh all = shapes::joined(parts);
    const TriangleMesh mesh = weld({all.vertices, all.corners});
    Budget budget(std::numeric_limits<std::uint64_t>::max());
    const std::size_t pairs =
        find_intersecting_pairs(SearchableMesh(mesh), 100'000, budget).value().size();
    const auto got = boundary_of(mesh, filling, round == 2 ? pairs : pairs * 9 / 10);
    // Nothing is buried where densities may differ.
    filling.weight_within = [](std::span<const Index> /*around*/) { return 1.0; };
    expect_same_cut(got.value(), boundary_of(mesh, filling, pairs).value());
  }
}

}  // namespace
}  // namespace inertia
