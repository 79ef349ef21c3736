#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/groups.hpp"

namespace inertia {

/// A mesh's triangles, sorted into equal cubes. Each side of a cube is divided into `steps`.
class CellGrid {
 public:
  static constexpr Index steps = 128;
  /// In steps from the grid's corner. Its coordinates are in the order of the points'.
  using Place = std::array<Index, 3>;

  /// Empty unless most triangles lie within one cell. Those with an area are within `bounds`.
  static std::optional<CellGrid> of(const TriangleSpan& triangles, const Bounds& bounds);

  Index size() const { return side_ * side_ * side_; }
  Index step_of(double coordinate, int axis) const {
    const double step = (coordinate - corner_[axis]) * steps_per_length_;
    return static_cast<Index>(step > 0 ? std::min(step, last_step_) : 0);
  }
  Place place_of(const Vector3& p) const {
    return {step_of(p.x(), 0), step_of(p.y(), 1), step_of(p.z(), 2)};
  }
  Index cell_at(const Place& place) const {
    return (place[0] / steps * side_ + place[1] / steps) * side_ + place[2] / steps;
  }
  Place corner_of(Index cell) const {
    return {cell / side_ / side_ * steps, cell / side_ % side_ * steps, cell % side_ * steps};
  }

  /// The triangles that lie wholly within the cell.
  std::span<const Index> within(Index cell) const { return members_[cell]; }
  /// The triangles that lie within no cell.
  std::span<const Index> straddlers() const { return members_[size()]; }
  /// Those of them whose boxes meet the cell.
  std::span<const Index> passing(Index cell) const { return passing_[cell]; }

  /// Each triangle that the line along `axis` through a point may pass, once.
  std::vector<Index> along_line(const Vector3& point, int axis) const;

 private:
  CellGrid(const Bounds& bounds, Index side);
  bool add_straddlers(const TriangleSpan& triangles);

  Vector3 corner_;
  Index side_;
  double steps_per_length_;
  double last_step_;
  Groups members_;
  std::vector<std::vector<Index>> passing_;
};

}  // namespace inertia
