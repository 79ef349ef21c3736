#include "mesh/outline.hpp"

#include <map>
#include <numbers>

#include "mesh/predicates.hpp"
#include "mesh/ray_triangle.hpp"
#include "support/expect.hpp"

namespace inertia {
namespace {

struct Loops {
  std::vector<Vector3> vertices;
  std::vector<DirectedEdge> edges;

  Loops& add(const std::vector<Vector2>& points) {
    const auto first = static_cast<Index>(vertices.size());
    const auto count = static_cast<Index>(points.size());
    for (Index i = 0; i < count; ++i) {
      vertices.emplace_back(points[i].x(), points[i].y(), 0);
      edges.push_back({first + i, first + (i + 1) % count});
    }
    return *this;
  }

  std::optional<std::vector<Index>> filled() const {
    return fill_outline(vertices, edges, Vector3::UnitZ());
  }
};

/// Triangles that all face forward and have the loops as their border cover them exactly once.
void expect_filled(const Loops& loops) {
  const auto corners = loops.filled();
  ASSERT_TRUE(corners);
  std::map<DirectedEdge, Index> apexes;
  for (std::size_t h = 0; h < corners->size(); ++h) {
    const auto corner = [&](std::size_t i) { return (*corners)[h - h % 3 + (h + i) % 3]; };
    EXPECT_EQ(facing(TriangleSpan{loops.vertices, *corners}[h / 3], 2), 1);
    EXPECT_TRUE(apexes.emplace(DirectedEdge{corner(0), corner(1)}, corner(2)).second);
  }
  for (const DirectedEdge& edge : loops.edges) EXPECT_EQ(apexes.erase(edge), 1);
  for (const auto& [edge, apex] : apexes) {
    const auto twin = apexes.find({edge[1], edge[0]});
    ASSERT_NE(twin, apexes.end());
    // Delaunay's condition: the two angles that face an edge make at most half a turn.
    const auto angle_at = [&, ends = edge](Index v) {
      const Vector3 a = loops.vertices[ends[0]] - loops.vertices[v];
      const Vector3 b = loops.vertices[ends[1]] - loops.vertices[v];
      return std::atan2(a.cross(b).norm(), a.dot(b));
    };
    EXPECT_LE(angle_at(apex) + angle_at(twin->second), std::numbers::pi + 1e-9);
  }
}

std::vector<Vector2> spiky_loop(int count, double least, double most, Random& random) {
  std::vector<Vector2> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * std::numbers::pi * i / count;
    const double radius = least + (most - least) * random.uniform();
    points.emplace_back(3 + radius * std::cos(angle), 0.2 * radius * std::sin(angle));
  }
  return points;
}

TEST(Outline, FillsSpikyLoopsAndLeavesTheirOpenings) {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    std::vector<Vector2> opening = spiky_loop(3 + round, 0.01, 0.4, random);
    std::reverse(opening.begin(), opening.end());
    Loops loops;
    expect_filled(loops.add(spiky_loop(4 + 3 * round, 1, round % 4 == 0 ? 1 : 9, random)));
    expect_filled(loops.add(opening));
  }
}

TEST(Outline, FillsACombWhosePointsShareLinesAndCircles) {
  std::vector<Vector2> comb{{0, 0}, {41, 0}};
  for (int x = 41; x > 0; x -= 2) {
    comb.insert(comb.end(), {{x, 1}, {x, 2}, {x, 3}, {x - 1, 3}, {x - 1, 2}, {x - 1, 1}});
  }
  expect_filled(Loops().add(comb));
}

TEST(Outline, RefusesLoopsThatCrossOrHaveNoArea) {
  EXPECT_FALSE(Loops().add({{0, 0}, {2, 1}, {2, 0}, {0, 1}}).filled());
  EXPECT_FALSE(Loops().add({{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}).filled());
  EXPECT_FALSE(Loops().add({{0, 0}, {1, 1}, {3, 3}}).filled());
}

TEST(Predicates, AgreeWithRationalsWhereDoublesCannotTell) {
  Random random(6);
  for (int round = 0; round < 3000; ++round) {
    const double scale = std::ldexp(1, static_cast<int>(random.bits() % 500) - 400);
    Triangle t;
    for (Vector3& corner : t) corner = scale * shapes::random_vector(random);
    const Vector3 on_edge = t[0] + random.uniform() * (t[1] - t[0]);
    const auto minus = [&](const Vector3& p, int i) -> mpq_class {
      return mpq_class(p[i % 3]) - t[0][i % 3];
    };
    const auto cross = [&](const Vector3& p, int i) -> mpq_class {
      return minus(t[1], i + 1) * minus(p, i + 2) - minus(t[1], i + 2) * minus(p, i + 1);
    };
    mpq_class volume = 0;
    for (int i = 0; i < 3; ++i) {
      volume += minus(on_edge, i) * cross(t[2], i);
      EXPECT_EQ(facing({t[0], t[1], on_edge}, i), sgn(cross(on_edge, i)));
    }
    EXPECT_EQ(side_of(t, on_edge), sgn(volume));
  }
}

TEST(RayTriangle, NoLineSlipsThroughAnEdgeOrAVertex) {
  const Mesh box = shapes::fanned(shapes::box({0, 0, 0}, {2, 2, 2}));
  const TriangleSpan triangles{box.vertices, box.corners};
  for (int n = 0; n < 27; ++n) {
    const int axis = n / 9;
    Vector3 point = Vector3::Constant(0.5);
    point[(axis + 1) % 3] = n % 3;
    point[(axis + 2) % 3] = (n % 9 - n % 3) / 3.0;
    std::vector<std::pair<double, int>> hits;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      if (const auto hit = line_crossing(triangles[t], point, axis))
        hits.emplace_back(hit->depth, hit->facing);
    }
    std::sort(hits.begin(), hits.end());
    // Moved a little towards the high corner, the lines along the high faces miss the box.
    const std::vector<std::pair<double, int>> through{{-0.5, -1}, {1.5, 1}};
    EXPECT_EQ(hits, point.maxCoeff() < 2 ? through : decltype(hits)()) << point.transpose();
  }
}

}  // namespace
}  // namespace inertia
