#include "solid/cell_grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace inertia {
namespace {

/// Larger cells have fewer triangles at their walls, and more that turn away from the viewer.
Index cells_along(const TriangleSpan& triangles, const Bounds& bounds) {
  std::array<double, 63> sizes{};
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sizes[i] = bounds_of(triangles[scramble(i) % triangles.size()]).sizes().maxCoeff();
  std::ranges::sort(sizes);
  const double triangles_along = bounds.sizes().maxCoeff() / (sizes[sizes.size() / 2] + 1e-300);
  return static_cast<Index>(std::clamp(std::sqrt(triangles_along) / 1.7, 2.0, 40.0));
}

}  // namespace

CellGrid::CellGrid(const Bounds& bounds, Index side)
    : corner_(bounds.min()),
      side_(side),
      steps_per_length_(side * steps / bounds.sizes().maxCoeff()),
      last_step_(side * steps - 1),
      passing_(size()) {}

std::optional<CellGrid> CellGrid::of(const TriangleSpan& triangles, const Bounds& bounds) {
  CellGrid grid(bounds, cells_along(triangles, bounds));
  std::vector<std::uint16_t> of_vertex(triangles.vertices.size());
  for_blocks(of_vertex.size(), 65536, [&](std::size_t begin, std::size_t end) {
    for (std::size_t v = begin; v < end; ++v)
      of_vertex[v] = static_cast<std::uint16_t>(grid.cell_at(grid.place_of(triangles.vertices[v])));
  });
  const auto none = static_cast<std::uint16_t>(grid.size());
  std::vector<std::uint16_t> cells(triangles.size());
  for_blocks(cells.size(), 65536, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const auto at = [&](int i) { return of_vertex[triangles.corners[3 * t + i]]; };
      cells[t] = at(0) == at(1) && at(0) == at(2) ? at(0) : none;
    }
  });
  grid.members_ = Groups(cells.size(), grid.size() + 1, [&](Index t) -> Index { return cells[t]; });
  if (grid.straddlers().size() > cells.size() / 4 || !grid.add_straddlers(triangles))
    return std::nullopt;
  return grid;
}

bool CellGrid::add_straddlers(const TriangleSpan& triangles) {
  std::size_t added = 0;
  for (const Index t : straddlers()) {
    const Bounds box = bounds_of(triangles[t]);
    const Place low = place_of(box.min());
    const Place high = place_of(box.max());
    for (Index x = low[0] / steps; x <= high[0] / steps; ++x) {
      for (Index y = low[1] / steps; y <= high[1] / steps; ++y) {
        for (Index z = low[2] / steps; z <= high[2] / steps; ++z, ++added)
          passing_[(x * side_ + y) * side_ + z].push_back(t);
      }
    }
    if (added > triangles.size()) return false;
  }
  return true;
}

std::vector<Index> CellGrid::along_line(const Vector3& point, int axis) const {
  std::vector<Index> found;
  Place place = place_of(point);
  const auto gather = [&](auto part) {
    for (place[axis] = 0; place[axis] < side_ * steps; place[axis] += steps) {
      const std::span<const Index> own = (this->*part)(cell_at(place));
      found.insert(found.end(), own.begin(), own.end());
    }
  };
  gather(&CellGrid::passing);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  gather(&CellGrid::within);
  return found;
}

}  // namespace inertia
