#pragma once

#include "core/triangles.hpp"

// Exact answers about points given as doubles. Each is first tried in doubles, with a limit on
// their rounding, and worked out in integers only where that leaves the sign open (Shewchuk 1997,
// "Adaptive precision floating-point arithmetic and fast robust geometric predicates").

namespace inertia {

using Vector2 = Eigen::Vector2d;

/// The point as seen from far along +`axis`.
inline Vector2 seen_along(const Vector3& point, int axis) {
  return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

/// +1 if `point` is to the left of the line from `a` to `b`, -1 if to the right, 0 if on it.
int orientation(const Vector2& a, const Vector2& b, const Vector2& point);

/// +1 if `point` is inside the circle through the counter-clockwise a, b, c; 0 if on it; else -1.
int in_circle(const Vector2& a, const Vector2& b, const Vector2& c, const Vector2& point);

/// +1 if `point` is in front of the triangle's plane, -1 if behind, 0 if in it.
int side_of(const Triangle& triangle, const Vector3& point);

/// The sign of the normal's component along `axis`.
int facing(const Triangle& triangle, int axis);

/// An axis along which the triangle shows most of its area, or -1 if it has none.
int viewing_axis(const Triangle& triangle);

}  // namespace inertia
