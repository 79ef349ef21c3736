#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace inertia {

using Vector3 = Eigen::Vector3d;
using Vector6 = Eigen::Matrix<double, 6, 1>;
using Matrix3 = Eigen::Matrix3d;
using Matrix6 = Eigen::Matrix<double, 6, 6>;
using Quaternion = Eigen::Quaterniond;

/// An axis-aligned box, from `min()` to `max()`.
using Bounds = Eigen::AlignedBox3d;

/// Where one frame lies in another: x_parent = rotation * x + position.
struct Pose {
  Vector3 position = Vector3::Zero();
  // At one offset, however the compiler's flags make Eigen align its types.
  alignas(16) alignas(Quaternion) Quaternion rotation = Quaternion::Identity();

  /// Where the parent lies in this frame. The rotation is of unit length, here and below.
  Pose inverse() const { return {rotation.conjugate() * -position, rotation.conjugate()}; }

  /// A point of this frame, in the parent.
  Vector3 operator*(const Vector3& point) const { return rotation * point + position; }

  /// a_from_b * b_from_c is a_from_c.
  Pose operator*(const Pose& inner) const {
    return {*this * inner.position, rotation * inner.rotation};
  }
};

}  // namespace inertia
