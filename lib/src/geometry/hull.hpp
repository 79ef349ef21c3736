#pragma once

#include "mesh/triangle_mesh.hpp"

namespace inertia {

/// The convex hull of the vertices that the triangles use, facing outward. If they are all in a
/// plane, only its vertices mean anything.
TriangleMesh convex_hull(const TriangleSpan& triangles);
TriangleMesh convex_hull(const std::vector<Vector3>& cloud);

}  // namespace inertia
