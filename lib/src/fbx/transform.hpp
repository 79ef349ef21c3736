#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <Eigen/Geometry>

namespace inertia::fbx {

using Vector = Eigen::Vector3d;
using Matrix = Eigen::Matrix3d;
using Placement = Eigen::Affine3d;

/// The properties that place a node, with the format's defaults. Angles are in degrees.
struct Transform {
  Vector translation = Vector::Zero();
  Vector rotation = Vector::Zero();
  Vector scaling = Vector::Ones();
  Vector pre_rotation = Vector::Zero();
  Vector post_rotation = Vector::Zero();
  Vector rotation_offset = Vector::Zero();
  Vector rotation_pivot = Vector::Zero();
  Vector scaling_offset = Vector::Zero();
  Vector scaling_pivot = Vector::Zero();
  /// These three place the node's geometry, and not its children.
  Vector geometric_translation = Vector::Zero();
  Vector geometric_rotation = Vector::Zero();
  Vector geometric_scaling = Vector::Ones();
  /// XYZ, XZY, YZX, YXZ, ZXY or ZYX, with the first acting first.
  int rotation_order = 0;
  /// The order and the rotations before and after count only with the first and without the second.
  int rotation_active = 0;
  int rotation_for_limits_only = 0;
  /// The scale from above acts before the node's own turn (0), after it (1), or before it and
  /// without the parent's own scale (2).
  int inherit_type = 0;
};

inline constexpr auto vector_properties =
    std::to_array<std::pair<std::string_view, Vector Transform::*>>(
        {{"Lcl Translation", &Transform::translation},
         {"Lcl Rotation", &Transform::rotation},
         {"Lcl Scaling", &Transform::scaling},
         {"PreRotation", &Transform::pre_rotation},
         {"PostRotation", &Transform::post_rotation},
         {"RotationOffset", &Transform::rotation_offset},
         {"RotationPivot", &Transform::rotation_pivot},
         {"ScalingOffset", &Transform::scaling_offset},
         {"ScalingPivot", &Transform::scaling_pivot},
         {"GeometricTranslation", &Transform::geometric_translation},
         {"GeometricRotation", &Transform::geometric_rotation},
         {"GeometricScaling", &Transform::geometric_scaling}});

inline constexpr auto whole_properties =
    std::to_array<std::pair<std::string_view, int Transform::*>>(
        {{"RotationOrder", &Transform::rotation_order},
         {"RotationActive", &Transform::rotation_active},
         {"RotationSpaceForLimitOnly", &Transform::rotation_for_limits_only},
         {"InheritType", &Transform::inherit_type}});

/// A node's place in its parent, and what it hands on to its children.
class Frame {
 public:
  /// The root, in a file whose numbers were rounded by this fraction.
  explicit Frame(double precision) : precision_(precision) {}
  Frame(const Frame& parent, const Transform& transform);

  /// The node's placement is `shift * stretch_undone * turn * stretch`.
  Vector shift = Vector::Zero();
  Matrix stretch_undone = Matrix::Identity();
  Matrix turn = Matrix::Identity();
  Matrix stretch = Matrix::Identity();
  Placement geometric = Placement::Identity();

  /// How far rounding may have moved a point of its geometry that is at most `radius` from the
  /// geometry's origin: in the node's coordinates, and in the world's.
  double own_rounding(double radius) const;
  double world_rounding(double radius) const;

 private:
  double precision_;
  Vector scaling_ = Vector::Ones();
  /// All the scales down to here, in the node's own axes.
  Matrix whole_stretch_ = Matrix::Identity();
  /// Limits on the relative error of its axes and its geometry's, and on the error of its origin.
  double drift_ = 0;
  double geometric_drift_ = 0;
  double origin_error_ = 0;
};

}  // namespace inertia::fbx
