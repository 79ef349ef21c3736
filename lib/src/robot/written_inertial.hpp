#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <inertia/robot_model.hpp>

namespace inertia::robot {

/// A number with the digits that the file gives it, which tell how it may have been rounded.
struct Number {
  double value = 0;
  std::string text = "0";
};

/// Empty unless `text` is one finite number.
std::optional<Number> parse_number(std::string_view text);

/// R = Rz(yaw) Ry(pitch) Rx(roll).
Quaternion rotation_of_rpy(const Vector3& rpy);

}  // namespace inertia::robot

/// An inertial as a file gives it.
struct inertia::WrittenInertial {
  robot::Number mass;
  std::array<robot::Number, 3> xyz;
  Vector3 rpy = Vector3::Zero();
  /// The upper triangle by rows: xx, xy, xz, yy, yz, zz.
  std::array<robot::Number, 6> entries;

  Vector3 center() const { return {xyz[0].value, xyz[1].value, xyz[2].value}; }
  /// The columns are the axes that `rpy` gives, in the link's.
  Matrix3 axes() const { return robot::rotation_of_rpy(rpy).toRotationMatrix(); }
  /// In those axes.
  Matrix3 tensor() const;
  /// From the link's axes to those.
  Matrix3 in_own_axes(const Matrix3& in_link_axes) const;
  DeclaredInertial declared() const;

  /// A number whose value stays keeps its text.
  void set_mass(double value);
  void set_center(const Vector3& value);
  void set_tensor(const Matrix3& value);
};

namespace inertia::robot {

bool are_equal(const DeclaredInertial& a, const DeclaredInertial& b);

/// Link::written if it still agrees with Link::inertial, else the fewest digits that do.
std::optional<WrittenInertial> written_inertial(const Link& link);
void set_inertial(Link& link, const WrittenInertial& inertial);

/// `tensor` is in the inertial's own axes.
WrittenInertial with_tensor(WrittenInertial inertial, const Matrix3& tensor);

/// How far rounding may have moved the values. A lone digit, as in 0.001, was more likely typed
/// than rounded, so it counts as two unless the format says otherwise.
struct Rounding {
  /// Relative.
  double mass = 0;
  double center = 0;
  Matrix3 tensor;
  /// The same, taking lone digits as rounded too.
  Matrix3 tensor_at_most;
};

Rounding rounding_of(const WrittenInertial& inertial);

}  // namespace inertia::robot
