#pragma once

#include "core/triangles.hpp"

// Exact answers about points given as doubles.

namespace inertia {

/// +1 if `point` is in front of the triangle's plane, -1 if behind, 0 if in it.
int side_of(const Triangle& triangle, const Vector3& point);

/// The sign of the normal's component along `axis`.
int facing(const Triangle& triangle, int axis);

/// An axis along which the triangle shows most of its area, or -1 if it has none.
int viewing_axis(const Triangle& triangle);

/// Both must have an area. Touching counts.
bool triangles_meet(const Triangle& a, const Triangle& b);
bool segment_meets(const Vector3& from, const Vector3& to, const Triangle& triangle);

}  // namespace inertia
