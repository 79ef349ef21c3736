#include "solid/soundness.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "mesh/edges.hpp"
#include "mesh/intersections.hpp"
#include "mesh/ray_triangle.hpp"
#include "repair/shells.hpp"
#include "repair/slab.hpp"
#include "solid/lone_layers.hpp"

namespace inertia {
namespace {

/// The straddlers, and then all others that may intersect something.
std::vector<Index> find_suspects(const TriangleSpan& triangles, const CellGrid& grid) {
  std::vector<std::vector<Index>> by_cell(grid.size());
  for_blocks(grid.size(), 4, [&](Index begin, Index end) {
    for (Index c = begin; c < end; ++c) by_cell[c] = not_in_lone_layers(triangles, grid, c);
  });
  std::vector<Index> suspects(grid.straddlers().begin(), grid.straddlers().end());
  for (const auto& own : by_cell) suspects.insert(suspects.end(), own.begin(), own.end());
  return suspects;
}

TriangleMesh welded_part(const TriangleSpan& triangles, std::span<const Index> ids) {
  TriangleMesh part{.corners = std::vector<Index>(3 * ids.size())};
  part.vertices.reserve(ids.size());
  std::vector<Index> renamed(triangles.vertices.size(), no_index);
  for (std::size_t h = 0; h < part.corners.size(); ++h) {
    const Index vertex = triangles.corners[3 * std::size_t{ids[h / 3]} + h % 3];
    if (renamed[vertex] == no_index) {
      renamed[vertex] = static_cast<Index>(part.vertices.size());
      part.vertices.push_back(triangles.vertices[vertex]);
    }
    part.corners[h] = renamed[vertex];
  }
  return weld(part.span());
}

/// Whether the winding number in front of a triangle is surely 0. Adds to the work done.
bool has_air_in_front(const TriangleSpan& triangles, const CellGrid& grid, const Triangle& own,
                      std::size_t& work) {
  const int axis = viewing_axis(own);
  const int outward = facing(own, axis);
  const Bounds box = bounds_of(own);
  // The line meets the triangle between these.
  std::array<Vector3, 2> ends{centroid_of(own), centroid_of(own)};
  ends[0][axis] = box.min()[axis];
  ends[1][axis] = box.max()[axis];
  if (!line_crossing(own, ends[0], axis)) return false;
  int winding = 0;
  for (const Index t : grid.along_line(ends[0], axis)) {
    ++work;
    const Triangle other = triangles[t];
    Bounds shadow = bounds_of(other);
    shadow.min()[axis] = shadow.max()[axis] = ends[0][axis];
    if (!shadow.contains(ends[0]) || other == own) continue;
    const std::optional<LineCrossing> crossing = line_crossing(other, ends[0], axis);
    if (!crossing) continue;
    const int step = crossing->facing * outward;
    const int side = side_of(other, ends[0]);
    if (side == 0 || side != side_of(other, ends[1])) return false;
    if (side != step) winding += step;
  }
  return winding == 0;
}

/// Each shell has a straddler, or else lies within a cell, where all of it is suspect.
bool shells_face_outward(const TriangleSpan& triangles, const CellGrid& grid,
                         const TriangleMesh& suspects, const Edges& edges) {
  const Labels labels = patches_of(edges);
  std::vector<bool> is_open(labels.count);
  for (const Index e : edges.irregular()) is_open[labels.of[edges[e][0] / 3]] = true;
  const Groups patches = labels.groups();
  std::size_t work = 0;
  for (Index p = 0; p < patches.size(); ++p) {
    const Index first = patches[p].front();
    if (is_open[p] && first >= grid.straddlers().size()) continue;
    // A flat shell may be a sheet.
    if (slab_around(suspects.vertices, corners_of(suspects, patches[p])).is_flat({}) ||
        !has_air_in_front(triangles, grid, suspects[first], work) || work > 8 * triangles.size())
      return false;
  }
  return true;
}

}  // namespace

bool is_provably_sound(const TriangleSpan& triangles, const Bounds& bounds, Budget& budget) {
  const std::optional<CellGrid> grid = CellGrid::of(triangles, bounds);
  if (!grid) return false;
  const std::vector<Index> ids = find_suspects(triangles, *grid);
  if (ids.size() > triangles.size() / 3 * 2) return false;
  const TriangleMesh suspects = welded_part(triangles, ids);
  const Edges edges(suspects);
  // The other triangle at an open edge is no suspect.
  const auto is_open = [&](Index e) { return edges[e].size() == 1; };
  if (!std::ranges::all_of(edges.irregular(), is_open)) return false;
  const SearchableMesh searchable(suspects);
  return std::ranges::find(searchable.axes, -1) == searchable.axes.end() &&
         find_intersecting_pairs(searchable, 0, budget) &&
         shells_face_outward(triangles, *grid, suspects, edges);
}

}  // namespace inertia
