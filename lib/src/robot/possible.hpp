#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "robot/shapes.hpp"
#include "robot/written_inertial.hpp"

// What no body can have. Each test gives a proof, so none raises a false alarm.
namespace inertia::robot {

/// The convex hull of some geometry, in one link's frame. It refers to the shapes' meshes.
class LinkHull {
 public:
  void add(const LinkShape& shape, const Pose& pose);
  bool empty() const { return elements_.empty(); }
  /// How far the true part may stand out of it.
  double margin() const;

  /// The point of the hull that is farthest along `direction`.
  Vector3 support(const Vector3& direction) const;
  double farthest_from(const Vector3& point) const;
  struct Gap {
    /// At most the point's distance from the hull, and over the margin only if that is.
    double distance;
    /// A point of the hull that is about that far.
    Vector3 nearest;
  };
  Gap distance_outside(const Vector3& point, double margin) const;
  Vector3 middle() const { return bounds_.center(); }

 private:
  std::vector<std::pair<const Mesh*, Pose>> elements_;
  Bounds bounds_;
  bool only_collision_primitives_ = true;
};

/// The weights whose sum with a tensor is its second moment along a unit vector.
Matrix3 spread_weights(const Vector3& direction);

/// The sum of `weights` with the tensor as it is written can be at most the mass times `variance`.
struct SpreadLimit {
  Matrix3 weights;
  double variance;
  /// In the link's frame. Empty for the radius of gyration.
  std::optional<Vector3> direction;
};

/// Those of the hull grown by `margin`. A centre that is not `inside` tightens none of them.
std::vector<SpreadLimit> spread_limits(const LinkHull& hull, const WrittenInertial& inertial,
                                       double margin, bool inside);

/// Whether the digits, taken as exact, give a moment of zero or break the triangle inequality.
bool is_degenerate(const WrittenInertial& inertial);

/// `not_positive_definite` or `triangle_inequality`, beyond what rounding explains.
std::optional<Finding> fault_of_tensor(const WrittenInertial& inertial);

/// `center_outside_hull` and `larger_than_geometry`, for a positive mass.
std::vector<Finding> faults_within(const LinkHull& hull, const WrittenInertial& inertial);

}  // namespace inertia::robot
