#include "geometry/cut.hpp"

#include <limits>
#include <map>

#include <gtest/gtest.h>

#include "integrate/exact_sums.hpp"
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

}  // namespace
}  // namespace inertia
