#include "mesh/intersections.hpp"

#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace inertia {
namespace {

/// By separating axes, which is exact for small whole coordinates.
bool are_apart(const Triangle& a, const Triangle& b) {
  std::vector<Vector3> directions{normal_of(a), normal_of(b)};
  for (int i = 0; i < 3; ++i)
    directions.insert(directions.end(), {a[i] - a[(i + 1) % 3], b[i] - b[(i + 1) % 3]});
  std::vector<Vector3> axes = directions;
  for (const Vector3& u : directions) {
    for (const Vector3& v : directions) axes.push_back(u.cross(v));
  }
  return std::any_of(axes.begin(), axes.end(), [&](const Vector3& axis) {
    return std::max({axis.dot(a[0]), axis.dot(a[1]), axis.dot(a[2])}) <
           std::min({axis.dot(b[0]), axis.dot(b[1]), axis.dot(b[2])});
  });
}

TEST(Intersections, AreThoseOfSeparatingAxes) {
  Random random(1);
  // On so coarse a grid many merely touch, and half of them lie in one tilted plane.
  std::vector<Triangle> triangles;
  while (triangles.size() < 120) {
    const auto whole = [&] { return static_cast<double>(random.bits() % 4); };
    Triangle t;
    for (Vector3& p : t) {
      p = {whole(), whole(), whole()};
      if (triangles.size() % 2 == 0) p.z() = p.x() - p.y();
    }
    if (area_of(t) > 0) triangles.push_back(t);
  }
  std::vector<TrianglePair> wanted;
  for (Index a = 0; a < triangles.size(); ++a) {
    for (Index b = a + 1; b < triangles.size(); ++b) {
      if (!are_apart(triangles[a], triangles[b])) wanted.emplace_back(a, b);
    }
  }
  ASSERT_GT(wanted.size(), 1000);
  ASSERT_LT(wanted.size(), 6000);
  const TriangleMesh mesh = loose_mesh(triangles);
  Budget budget(1'000'000);
  EXPECT_EQ(find_intersecting_pairs(SearchableMesh(mesh), 10'000, budget), wanted);
}

}  // namespace
}  // namespace inertia
