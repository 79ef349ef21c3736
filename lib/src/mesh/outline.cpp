#include "mesh/outline.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <utility>

#include "core/invariant.hpp"
#include "core/random.hpp"
#include "core/validate.hpp"
#include "mesh/delaunay.hpp"

namespace inertia {
namespace {

/// How often the loops run along each edge in its direction, less how often against it.
using EdgeCounts = std::map<DirectedEdge, int>;

/// For each triangle, the number of times that the loops wind around it.
std::vector<std::optional<int>> windings_of(const Delaunay& plane, const EdgeCounts& counts) {
  std::vector<std::optional<int>> windings(plane.triangle_count());
  std::vector<Index> pending{plane.leaving(0) / 3};
  windings[pending.back()] = 0;
  while (!pending.empty()) {
    const Index t = pending.back();
    pending.pop_back();
    for (Index half = 3 * t; half < 3 * t + 3; ++half) {
      const Index twin = plane.twin(half);
      if (twin == no_index || windings[twin / 3]) continue;
      const auto edge = counts.find({plane.from(half), plane.to(half)});
      windings[twin / 3] = *windings[t] - (edge == counts.end() ? 0 : edge->second);
      pending.push_back(twin / 3);
    }
  }
  return windings;
}

/// Each triangle as often as the loops wind around it, and that way round.
std::vector<Index> wound_triangles(const Delaunay& plane, const EdgeCounts& counts,
                                   const std::vector<Index>& in_space) {
  const std::vector<std::optional<int>> windings = windings_of(plane, counts);
  std::vector<Index> corners;
  for (Index t = 0; t < windings.size(); ++t) {
    const int winding = *windings[t];
    invariant(winding == 0 ||
                  std::min({plane.from(3 * t), plane.from(3 * t + 1), plane.from(3 * t + 2)}) >= 3,
              "closed loops wind round nothing outside them");
    for (int copy = 0; copy < std::abs(winding); ++copy) {
      for (const Index i : {0, winding > 0 ? 1 : 2, winding > 0 ? 2 : 1})
        corners.push_back(in_space[plane.from(3 * t + i)]);
    }
  }
  return corners;
}

bool lie_on_one_line(const std::vector<Vector2>& points) {
  const auto second = std::find_if(points.begin(), points.end(),
                                   [&](const Vector2& p) { return p != points.front(); });
  return std::all_of(second, points.end(), [&](const Vector2& p) {
    return orientation(points.front(), *second, p) == 0;
  });
}

}  // namespace

std::optional<std::vector<Index>> fill_outline(std::span<const Vector3> vertices,
                                               std::span<const DirectedEdge> edges,
                                               const Vector3& normal) {
  std::vector<Vector2> points;
  double reach = smallest_size;
  for (const DirectedEdge& edge : edges) {
    points.push_back(seen_along(vertices[edge[0]], main_axis(normal)));
    if (!(points.back().array().abs() <= largest_coordinate).all()) return std::nullopt;
    reach = std::max(reach, points.back().cwiseAbs().maxCoeff());
  }
  if (lie_on_one_line(points)) return std::nullopt;

  // Every second point, then those between, and so on, each lot in a scrambled order. In their own,
  // each point of a round or a toothed outline would flip most of the edges so far.
  Delaunay plane(reach);
  std::map<Index, Index> in_plane;
  std::vector<Index> in_space(3, no_index);
  const auto insert = [&](std::size_t i, Index near) {
    const Index vertex = in_plane[edges[i][0]] = plane.insert(points[i], near);
    if (vertex == in_space.size()) in_space.push_back(edges[i][0]);
    return vertices[in_space[vertex]] == vertices[edges[i][0]];
  };
  insert(0, 0);
  for (std::size_t step = std::bit_floor(points.size()); step > 0; step /= 2) {
    std::vector<std::size_t> lot;
    for (std::size_t i = step; i < points.size(); i += 2 * step) lot.push_back(i);
    std::ranges::sort(lot, {}, scramble);
    for (const std::size_t i : lot) {
      if (!insert(i, in_plane.at(edges[i - step][0]))) return std::nullopt;
    }
  }

  EdgeCounts counts;
  for (const DirectedEdge& edge : edges) {
    const Index from = in_plane.at(edge[0]);
    const Index to = in_plane.at(edge[1]);
    if (from == to) continue;
    if (!plane.constrain(from, to)) return std::nullopt;
    ++counts[{from, to}];
    --counts[{to, from}];
  }
  plane.restore_delaunay();

  return wound_triangles(plane, counts, in_space);
}

}  // namespace inertia
