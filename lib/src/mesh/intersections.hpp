#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/budget.hpp"
#include "mesh/triangle_mesh.hpp"
#include "mesh/triangle_tree.hpp"

namespace inertia {

/// A closed, welded mesh, ready for exact questions. Triangles without area take no part in them.
struct SearchableMesh {
  explicit SearchableMesh(const TriangleMesh& closed);

  const TriangleMesh& mesh;
  /// For each triangle, its viewing_axis().
  std::vector<std::int8_t> axes;
  /// For each vertex, how many triangles are round it, if those cannot intersect. Else 0.
  std::vector<Index> fan_sizes;
  TriangleTree tree;

  int axis(Index triangle) const { return axes[triangle]; }
  bool has_area(Index triangle) const { return axis(triangle) >= 0; }
};

/// Says which triangles, and which pairs of them, need no test.
struct PairFilter {
  std::function<bool(Index)> skips_triangle;
  std::function<bool(Index, Index)> skips_pair;
};

/// The pairs of triangles that have more in common than a shared vertex or edge, exactly. Empty if
/// there are over `most` of them or the budget, counted in pairs looked at, runs out.
std::optional<std::vector<TrianglePair>> find_intersecting_pairs(
    const SearchableMesh& searchable, std::size_t most, Budget& budget,
    const PairFilter* filter = nullptr);

}  // namespace inertia
