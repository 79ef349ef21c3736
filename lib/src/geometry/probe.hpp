#pragma once

#include <vector>

#include "mesh/intersections.hpp"

namespace inertia {

/// The triangles that a ray passes on its way from far in front of a triangle to just behind it.
struct Probe {
  struct Hit {
    Index triangle;
    int step;  ///< +1 from its front to its back, else -1.
  };
  /// Where it meets the triangle, rounded.
  Vector3 point;
  std::vector<Hit> before;
  /// The triangle itself, and those that lie in its plane at that point.
  std::vector<Hit> at;
};

/// An exact ray through the point a + u (b - a) + v (c - a) of a triangle abc. The point is inside
/// it, and in no other triangle but those in its plane. The budget is counted in boxes looked at.
Probe probe_triangle(const SearchableMesh& searchable, Index triangle, Budget& budget,
                     double u = 1.0 / 3, double v = 1.0 / 3);

}  // namespace inertia
