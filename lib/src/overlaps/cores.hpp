#pragma once

#include <vector>

#include "mesh/filling.hpp"
#include "mesh/intersections.hpp"

namespace inertia {

/// A convex region that is surely within one shell: the points that are well behind all of its
/// faces. Every face then adds to the winding number there. A convex shell is nearly all core.
struct Core {
  struct Plane {
    Vector3 normal;
    /// From the core's centre.
    double distance;
  };

  Index shell;
  Bounds bounds;
  Vector3 center;
  /// Of a ball within it.
  double radius;
  /// Empty for a shell of many faces, of whose core only the ball is used.
  std::vector<Plane> planes;

  /// Negative behind the plane.
  double height(const Plane& plane, const Vector3& point) const {
    return plane.normal.dot(point - center) - plane.distance;
  }
  bool ball_holds(const Vector3& point) const {
    return (point - center).squaredNorm() < radius * radius;
  }
  bool holds(const Vector3& point) const;
};

/// Those of the shells that have one, unless something could take solid away there. All points
/// within `slack` of a core are solid.
std::vector<Core> find_cores(const SearchableMesh& searchable, const Filling& filling,
                             double slack);

}  // namespace inertia
