#include "mesh/delaunay.hpp"

#include <algorithm>
#include <array>
#include <numeric>

// Points go in by Lawson's flips (1977), and constraints by flipping the edges that they cross
// (Sloan 1993, "A fast algorithm for generating constrained Delaunay triangulations").

namespace inertia {

Delaunay::Delaunay(double reach) {
  const double far = 0x1p20 * reach;
  points_ = {{-far, -far}, {far, -far}, {0, far}};
}

void Delaunay::set(Index half, Index start, Index twin) {
  corners_[half] = start;
  leaving_[start] = half;
  twins_[half] = twin;
  if (twin != no_index) twins_[twin] = half;
}

bool Delaunay::is_constraint(Index half) const {
  return constraints_.contains(std::minmax({from(half), to(half)}));
}

bool Delaunay::is_locally_delaunay(Index half) const {
  const Index other = twins_[half];
  if (other == no_index) return true;
  const std::array quad{to(half), from(half), apex(other), apex(half)};
  const int inside =
      in_circle(points_[quad[0]], points_[quad[1]], points_[quad[2]], points_[quad[3]]);
  if (inside != 0) return inside < 0;
  // Of four points on a circle, the last in x and y counts as just outside it. That leaves only one
  // triangulation, whatever the order of the points.
  const auto is_before = [&](Index a, Index b) {
    return std::pair(points_[a].x(), points_[a].y()) < std::pair(points_[b].x(), points_[b].y());
  };
  return std::max_element(quad.begin(), quad.end(), is_before) - quad.begin() >= 2;
}

// The triangles abc and bad become dca and cdb.
void Delaunay::flip(Index half) {
  const Index other = twins_[half];
  const Index a = from(half);
  const Index b = to(half);
  const Index c = apex(half);
  const Index d = apex(other);
  const std::array outer{twins_[previous(half)], twins_[TriangleMesh::next(other)],
                         twins_[previous(other)], twins_[TriangleMesh::next(half)]};
  set(half, d, other);
  set(other, c, half);
  set(TriangleMesh::next(half), c, outer[0]);
  set(previous(half), a, outer[1]);
  set(TriangleMesh::next(other), d, outer[2]);
  set(previous(other), b, outer[3]);
}

void Delaunay::flip_until_delaunay(std::vector<Index> pending) {
  while (!pending.empty()) {
    const Index half = pending.back();
    pending.pop_back();
    if (is_constraint(half) || is_locally_delaunay(half)) continue;
    flip(half);
    for (const Index side : {half, twins_[half]})
      pending.insert(pending.end(), {TriangleMesh::next(side), previous(side)});
  }
}

Index Delaunay::insert(const Vector2& point, Index near) {
  // In a Delaunay triangulation, a walk across edges that face the point ends at it.
  Index half = leaving_[near];
  for (int passed = 0; passed < 3; ++passed, half = TriangleMesh::next(half)) {
    if (points_[from(half)] == point) return from(half);
    if (orientation(points_[from(half)], points_[to(half)], point) >= 0) continue;
    half = twins_[half];
    passed = -1;
  }
  const auto vertex = static_cast<Index>(points_.size());
  const auto added = static_cast<Index>(corners_.size());
  points_.push_back(point);
  leaving_.push_back(no_index);
  corners_.resize(added + 6);
  twins_.resize(added + 6);
  const Index first = half - half % 3;
  const std::array ids{from(first), from(first + 1), from(first + 2)};
  const std::array outer{twins_[first], twins_[first + 1], twins_[first + 2]};
  const std::array parts{first, added, added + 3};
  for (int i = 0; i < 3; ++i) {
    set(parts[i], ids[i], outer[i]);
    set(parts[i] + 1, ids[(i + 1) % 3], parts[(i + 1) % 3] + 2);
    set(parts[i] + 2, vertex, parts[(i + 2) % 3] + 1);
  }
  // A point on an edge leaves a triangle without area. It is inside the circle of the triangle
  // beyond, so a flip removes that.
  std::vector<Index> pending(parts.begin(), parts.end());
  while (!pending.empty()) {
    const Index facing_point = pending.back();
    pending.pop_back();
    if (is_locally_delaunay(facing_point)) continue;
    flip(facing_point);
    pending.insert(pending.end(),
                   {previous(facing_point), TriangleMesh::next(twins_[facing_point])});
  }
  return vertex;
}

Index Delaunay::half_edge(Index a, Index b) const {
  // Only round an inner vertex do the triangles close.
  Index half = leaving_[std::max(a, b)];
  while (to(half) != std::min(a, b)) half = twins_[previous(half)];
  return half;
}

bool Delaunay::find_crossed(Index a, Index b, std::vector<Edge>& crossed) const {
  Index half = leaving_[a];
  while (turn(a, to(half), b) < 0 || turn(a, apex(half), b) >= 0) half = twins_[previous(half)];
  if (turn(a, to(half), b) == 0) return to(half) == b;
  // From here on, `half` runs from the right of the line to its left.
  for (half = TriangleMesh::next(half); !is_constraint(half);) {
    crossed.emplace_back(from(half), to(half));
    half = twins_[half];
    const int side = turn(a, b, apex(half));
    if (side == 0) return apex(half) == b;
    half = side > 0 ? TriangleMesh::next(half) : previous(half);
  }
  return false;
}

bool Delaunay::constrain(Index a, Index b) {
  std::vector<Edge> crossed;
  if (!find_crossed(a, b, crossed)) return false;
  while (!crossed.empty()) {
    for (const auto& [p, q] : std::exchange(crossed, {})) {
      const Index half = half_edge(p, q);
      const Index c = apex(half);
      const Index d = apex(twins_[half]);
      const bool is_convex = turn(c, d, p) * turn(c, d, q) < 0;
      if (!is_convex) {
        crossed.emplace_back(p, q);
        continue;
      }
      flip(half);
      if (turn(a, b, c) * turn(a, b, d) < 0) crossed.emplace_back(c, d);
    }
    // So that a row of edges which can only flip in turn takes two rounds, either way along.
    std::reverse(crossed.begin(), crossed.end());
  }
  constraints_.insert(std::minmax(a, b));
  return true;
}

void Delaunay::restore_delaunay() {
  std::vector<Index> all(corners_.size());
  std::iota(all.begin(), all.end(), Index{0});
  flip_until_delaunay(std::move(all));
}

}  // namespace inertia
