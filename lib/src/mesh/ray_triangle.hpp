#pragma once

#include <optional>

#include "mesh/predicates.hpp"

// The test of a single ray against a triangle. Rays run along an axis.

namespace inertia {

/// If the line along `axis` through a point passes through the triangle, the sign of the normal's
/// component along that axis; else 0. `orientation_to(a, b)` is the exact orientation() of the
/// point to an edge, as seen along the axis.
///
/// The point counts as moved by (ε, ε²), so a line through an edge or a vertex hits exactly one of
/// the triangles there (Edelsbrunner and Mücke 1990, "Simulation of simplicity").
template <class Orientation>
int line_passes(const Triangle& triangle, int axis, const Orientation& orientation_to) {
  const auto side = [&](int from, int to) {
    const Vector2 a = seen_along(triangle[from], axis);
    const Vector2 b = seen_along(triangle[to], axis);
    if (const int exact = orientation_to(a, b); exact != 0) return exact;
    // The move adds ε (a.y - b.y) + ε² (b.x - a.x) to the determinant.
    const double first_term = a.y() != b.y() ? a.y() - b.y() : b.x() - a.x();
    return static_cast<int>(first_term > 0) - static_cast<int>(first_term < 0);
  };
  const int first = side(0, 1);
  return first != 0 && side(1, 2) == first && side(2, 0) == first ? first : 0;
}

struct LineCrossing {
  /// Along the axis, from the point that the line was aimed at. Rounded.
  double depth;
  /// As line_passes() gives it.
  int facing;
};

/// The same for a point in doubles, with where the line meets the triangle.
inline std::optional<LineCrossing> line_crossing(const Triangle& triangle, const Vector3& point,
                                                 int axis) {
  const Vector2 seen = seen_along(point, axis);
  const int facing = line_passes(
      triangle, axis, [&](const Vector2& a, const Vector2& b) { return orientation(a, b, seen); });
  if (facing == 0) return std::nullopt;
  // Barycentric coordinates: each corner weighs as the area that the point spans with the far edge.
  Vector3 weights;
  Vector3 depths;
  for (int i = 0; i < 3; ++i) {
    const Vector2 a = seen_along(triangle[(i + 1) % 3], axis) - seen;
    const Vector2 b = seen_along(triangle[(i + 2) % 3], axis) - seen;
    weights[i] = std::abs(a.x() * b.y() - a.y() * b.x());
    depths[i] = triangle[i][axis] - point[axis];
  }
  return LineCrossing{weights.sum() > 0 ? weights.dot(depths) / weights.sum() : depths.mean(),
                      facing};
}

}  // namespace inertia
