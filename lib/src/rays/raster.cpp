#include "rays/raster.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

// A scan conversion, which finds the crossings of whole rows of rays from the triangle's outline.
// It shares nothing with mesh/ray_triangle.hpp, so that the cross-check is independent of the
// repairs. Whether a ray meets a small triangle is a matter of chance, so this avoids branches.

namespace inertia {
namespace {

std::int64_t ceiling_of(double x) {
  const auto whole = static_cast<std::int64_t>(x);
  return whole + static_cast<std::int64_t>(x > static_cast<double>(whole));
}

/// With room on both sides for rounding.
std::pair<std::int64_t, std::int64_t> bins_of(const Triangle& p, int axis) {
  const auto bin = [](double x) { return static_cast<std::int64_t>(x * GridLines::bins_per_unit); };
  const double low = std::min(p[0][axis], p[1][axis]);
  const double high = std::max(p[0][axis], p[1][axis]);
  return {bin(std::min(low, p[2][axis])) - 2, bin(std::max(high, p[2][axis])) + 1};
}

}  // namespace

GridLines::GridLines(const Shifts& shifts) : shifts_(shifts) {
  for (std::size_t grid = 0; grid < grid_count; ++grid) {
    const auto bin = static_cast<std::size_t>(shifts[grid] * bins_per_unit);
    for (std::size_t i = bin + 1; i <= bin + bins_per_unit; ++i) toggled_before_[i] ^= 1U << grid;
  }
}

unsigned GridLines::within(std::int64_t first_bin, std::int64_t last_bin) const {
  const std::int64_t start = first_bin & (bins_per_unit - 1);
  return toggled_before_[start] ^
         toggled_before_[start + std::min(last_bin - first_bin + 1, bins_per_unit)];
}

/// Both triangles of an edge get the same bits from it, since both name its lower end first. That
/// is what makes the rays watertight.
struct Raster::RisingEdge {
  RisingEdge(const Vector3& lower, const Vector3& upper)
      : x(lower.x()), y(lower.y()), z(lower.z()) {
    const double per_rise = 1 / std::max(upper.y() - y, 1e-200);
    x_slope = (upper.x() - x) * per_rise;
    z_slope = (upper.z() - z) * per_rise;
  }

  double x_at(double height) const { return x + (height - y) * x_slope; }
  double z_at(double height) const { return z + (height - y) * z_slope; }

  double x;
  double y;
  double z;
  double x_slope;
  double z_slope;
};

struct Raster::Outline {
  /// From the lowest corner to the highest.
  RisingEdge whole;
  /// Below and above the third.
  std::array<RisingEdge, 2> parts;
  double top;
  Index triangle;
  /// Of a crossing, where `whole` is on the right.
  int step;
};

Raster::Raster(const GridLines& columns, const GridLines& rows, unsigned wanted,
               std::size_t expected)
    : columns_(columns), rows_(rows), wanted_(wanted) {
  for (unsigned grids = wanted; grids != 0; grids &= grids - 1)
    found_[std::countr_zero(grids)].resize(expected + 1);
}

[[gnu::always_inline]] inline void Raster::draw_row(const Outline& outline, std::size_t grid,
                                                    std::int64_t row) {
  const double y = static_cast<double>(row) + rows_.shift(grid);
  if (y < outline.whole.y || y >= outline.top) return;
  const RisingEdge& part = outline.parts[y >= outline.parts[1].y ? 1 : 0];
  const double shift = columns_.shift(grid);
  const double from = outline.whole.x_at(y) - shift;
  const double to = part.x_at(y) - shift;
  const std::int64_t first = ceiling_of(std::min(from, to));
  const auto hits = static_cast<std::size_t>(ceiling_of(std::max(from, to)) - first);
  const double depth = outline.whole.z_at(y);
  const double slope = (part.z_at(y) - depth) / (to - from);
  const int step = outline.step * (1 - 2 * static_cast<int>(from < to));

  std::vector<RayCrossing>& found = found_[grid];
  const std::size_t count = counts_[grid];
  if (count + hits >= found.size()) found.resize(2 * count + hits + 1);
  counts_[grid] = count + hits;
  std::size_t hit = 0;
  do {
    const std::int64_t column = first + static_cast<std::int64_t>(hit);
    found[count + hit] = {column, row, depth + (static_cast<double>(column) - from) * slope,
                          outline.triangle, step};
  } while (++hit < hits);
}

[[gnu::always_inline]] inline void Raster::draw(const Triangle& corners, Index triangle) {
  const auto [left, right] = bins_of(corners, 0);
  const auto [bottom, top] = bins_of(corners, 1);
  const unsigned near = wanted_ & columns_.within(left, right) & rows_.within(bottom, top);
  if (near == 0) return;

  const auto above = [&](int a, int b) {
    return static_cast<int>(corners[a].y() > corners[b].y());
  };
  std::array<const Vector3*, 3> sorted{};
  sorted[above(0, 1) + above(0, 2)] = corners.data();
  sorted[1 - above(0, 1) + above(1, 2)] = &corners[1];
  sorted[2 - above(0, 2) - above(1, 2)] = &corners[2];
  const auto [low, middle, high] = sorted;
  const Outline outline{{*low, *high},
                        {{{*low, *middle}, {*middle, *high}}},
                        high->y(),
                        triangle,
                        1 - 2 * (above(0, 1) ^ above(0, 2) ^ above(1, 2))};

  // Any run of bins as long as a unit has one line of each grid.
  for (std::int64_t first = bottom; first <= top; first += GridLines::bins_per_unit) {
    const std::int64_t start = first & (GridLines::bins_per_unit - 1);
    const unsigned in_next_row = rows_.within(0, start - 1);
    for (unsigned grids = near & rows_.within(first, top); grids != 0; grids &= grids - 1) {
      const auto grid = static_cast<unsigned>(std::countr_zero(grids));
      draw_row(outline, grid, (first >> GridLines::bin_bits) + (in_next_row >> grid & 1U));
    }
  }
}

void Raster::draw(const TriangleSpan& triangles, const Lattice& lattice, std::size_t begin,
                  std::size_t end) {
  for (std::size_t t = begin; t < end; ++t) {
    const Vector3& a = triangles.point(t, 0);
    const Vector3& b = triangles.point(t, 1);
    const Vector3& c = triangles.point(t, 2);
    // Such a triangle hides nothing, and may lie far outside the lattice's bounds.
    if (a == b || b == c || c == a) continue;
    draw({lattice.project(a), lattice.project(b), lattice.project(c)}, static_cast<Index>(t));
  }
}

std::array<std::vector<RayCrossing>, grid_count> Raster::take() {
  for (std::size_t grid = 0; grid < grid_count; ++grid) found_[grid].resize(counts_[grid]);
  return std::move(found_);
}

}  // namespace inertia
