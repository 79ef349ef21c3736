#include "solid/lone_layers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "mesh/ray_triangle.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// A bit for each step of a cell.
__extension__ using BitRow = unsigned __int128;
using Bitmap = std::array<BitRow, CellGrid::steps>;

/// The steps that a triangle's box covers in the view, both ends included.
struct Footprint {
  std::uint8_t left;
  std::uint8_t right;
  std::uint8_t bottom;
  std::uint8_t top;

  BitRow columns() const { return (BitRow{2} << right) - (BitRow{1} << left); }
  bool holds(Index x, Index y) const { return left <= x && x <= right && bottom <= y && y <= top; }
  bool starts_in(const Bitmap& map) const { return (map[bottom] >> left & 1U) != 0; }

  bool is_within(const Bitmap& map) const {
    BitRow common = map[bottom] & map[top];
    for (int row = bottom + 1; row < top; ++row) common &= map[row];
    return (columns() & ~common) == 0;
  }
};

/// The runs of bits in `open` that have a bit of `seeds`, which is within it.
BitRow whole_runs(BitRow seeds, BitRow open) {
  BitRow up = open;
  BitRow down = open;
  for (unsigned shift = 1; shift < CellGrid::steps; shift *= 2) {
    seeds |= (up & seeds << shift) | (down & seeds >> shift);
    up &= up << shift;
    down &= down >> shift;
  }
  return seeds;
}

/// Steps of `open` that are connected to the one at (x, y). Of a winding region, not all.
Bitmap region_from(Index x, Index y, const Bitmap& open) {
  Bitmap region{};
  region[y] = whole_runs(BitRow{1} << x, open[y]);
  const auto spread = [&](Index from, Index to) {
    const BitRow seeds = region[from] & open[to] & ~region[to];
    if (seeds != 0) region[to] |= whole_runs(seeds, open[to]);
  };
  for (int pass = 0; pass < 2; ++pass) {
    for (Index row = 1; row < CellGrid::steps; ++row) spread(row - 1, row);
    for (Index row = CellGrid::steps - 1; row > 0; --row) spread(row, row - 1);
  }
  return region;
}

class CellView {
 public:
  CellView(const TriangleSpan& triangles, const CellGrid& grid, Index cell)
      : triangles_(triangles),
        grid_(grid),
        within_(grid.within(cell)),
        corner_(grid.corner_of(cell)) {
    Xyz normal;
    for (std::size_t i = 0; i < within_.size(); i += 1 + within_.size() / 61)
      normal = normal + normal_at(triangles, within_[i]);
    axis_ = main_axis(normal.vector());
    const bool is_reversed = normal.vector()[axis_] < 0;
    u_ = (axis_ + (is_reversed ? 2 : 1)) % 3;
    v_ = (axis_ + (is_reversed ? 1 : 2)) % 3;
    open_.fill(~BitRow{0});
    for (const Index t : grid.passing(cell)) block(footprint_of(t));
    footprints_.resize(within_.size());
    for (std::size_t i = 0; i < within_.size(); ++i) {
      footprints_[i] = footprint_of(within_[i]);
      if (!surely_faces_viewer(within_[i])) block(footprints_[i]);
    }
  }

  std::vector<Index> not_in_lone_layers() {
    constexpr int most_regions = 4;
    Bitmap lone{};
    std::vector<Index> rest;
    int regions = 0;
    for (std::size_t i = 0; i < within_.size(); ++i) {
      const Footprint& own = footprints_[i];
      if (regions < most_regions && own.starts_in(open_) && own.is_within(open_)) {
        judge_region_of(within_[i], lone);
        ++regions;
      }
      if (!own.is_within(lone)) rest.push_back(within_[i]);
    }
    return rest;
  }

 private:
  std::uint8_t step_of(double coordinate, int axis) const {
    const Index step = std::max(grid_.step_of(coordinate, axis), corner_[axis]) - corner_[axis];
    return static_cast<std::uint8_t>(std::min(step, CellGrid::steps - 1));
  }

  Footprint footprint_of(Index t) const {
    const Vector3& a = triangles_.point(t, 0);
    const Vector3& b = triangles_.point(t, 1);
    const Vector3& c = triangles_.point(t, 2);
    const auto low = [&](int i) { return step_of(std::min({a[i], b[i], c[i]}), i); };
    const auto high = [&](int i) { return step_of(std::max({a[i], b[i], c[i]}), i); };
    return {low(u_), high(u_), low(v_), high(v_)};
  }

  bool surely_faces_viewer(Index t) const {
    const Vector3& a = triangles_.point(t, 0);
    const Vector3& b = triangles_.point(t, 1);
    const Vector3& c = triangles_.point(t, 2);
    const double left = (b[u_] - a[u_]) * (c[v_] - a[v_]);
    const double right = (b[v_] - a[v_]) * (c[u_] - a[u_]);
    return left - right > 1e-13 * (std::abs(left) + std::abs(right)) + 1e-280;
  }

  void block(const Footprint& footprint) {
    const BitRow others = ~footprint.columns();
    for (int row = footprint.bottom; row <= footprint.top; ++row) open_[row] &= others;
  }

  /// Moves the region round a triangle from the open steps to `lone`, or to neither.
  void judge_region_of(Index triangle, Bitmap& lone) {
    const Bounds box = bounds_of(triangles_[triangle]);
    const Vector3 point = centroid_of(triangles_[triangle]).cwiseMax(box.min()).cwiseMin(box.max());
    const Index x = step_of(point[u_], u_);
    const Index y = step_of(point[v_], v_);
    int layers = 0;
    for (std::size_t i = 0; i < within_.size(); ++i) {
      if (footprints_[i].holds(x, y) && line_crossing(triangles_[within_[i]], point, axis_))
        ++layers;
    }
    const Bitmap region = region_from(x, y, open_);
    for (Index row = 0; row < CellGrid::steps; ++row) {
      open_[row] &= ~region[row];
      if (layers == 1) lone[row] |= region[row];
    }
  }

  const TriangleSpan& triangles_;
  const CellGrid& grid_;
  std::span<const Index> within_;
  CellGrid::Place corner_;
  int axis_;
  int u_;
  int v_;
  /// The steps in which the number of layers does not change, and is not yet known.
  Bitmap open_;
  std::vector<Footprint> footprints_;
};

}  // namespace

std::vector<Index> not_in_lone_layers(const TriangleSpan& triangles, const CellGrid& grid,
                                      Index cell) {
  if (grid.within(cell).empty()) return {};
  return CellView(triangles, grid, cell).not_in_lone_layers();
}

}  // namespace inertia
