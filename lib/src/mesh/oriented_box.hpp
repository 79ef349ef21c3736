#pragma once

#include <limits>
#include <span>

#include "core/triangles.hpp"

namespace inertia {

/// A box along the edges of some triangles. Upright boxes of long slivers all meet each other, as
/// on a cone or a tilted shaft, and these do not (Gottschalk, Lin and Manocha 1996, "OBBTree").
class OrientedBox {
 public:
  /// All of space.
  OrientedBox() = default;
  /// `ids` is not empty. The box is tight if they lie side by side.
  OrientedBox(const TriangleSpan& triangles, std::span<const Index> ids);

  /// These are true only where there is a gap, whatever the rounding.
  bool misses(const OrientedBox& other) const;
  bool misses(const Triangle& triangle) const;

  /// How far it reaches across the longest edges.
  double girth() const { return half_sizes_[1] + half_sizes_[2]; }

 private:
  /// As rows.
  Matrix3 axes_ = Matrix3::Identity();
  Vector3 center_ = Vector3::Zero();
  Vector3 half_sizes_ = Vector3::Constant(std::numeric_limits<double>::infinity());
};

}  // namespace inertia
