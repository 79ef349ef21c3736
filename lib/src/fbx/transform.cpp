#include "fbx/transform.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inertia::fbx {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// Exact for quarter turns, so that faces which touch in the file still do.
Matrix turn_about(int axis, double degrees) {
  Matrix turn = Eigen::AngleAxisd(degrees * radians_per_degree, Vector::Unit(axis)).matrix();
  if (std::fmod(degrees, 90) == 0) turn = turn.array().round();
  return turn;
}

Matrix turn_of(const Vector& degrees, int order = 0) {
  // The seventh, "spheric XYZ", differs only between the keys of an animation.
  constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
  Matrix turn = Matrix::Identity();
  for (const char axis : orders.at(order >= 0 && order < std::ssize(orders) ? order : 0))
    turn = turn_about(axis - 'x', degrees[axis - 'x']) * turn;
  return turn;
}

/// The relative error of a turn and a scale, for each unit of that of their numbers.
double sensitivity(const Vector& degrees, const Vector& scaling) {
  return degrees.cwiseAbs().sum() * radians_per_degree + (scaling == Vector::Ones() ? 0 : 1);
}

/// No vector grows by more.
double growth(const Matrix& map) {
  return std::sqrt((map.transpose() * map).cwiseAbs().colwise().sum().maxCoeff());
}

}  // namespace

Frame::Frame(const Frame& parent, const Transform& transform)
    : precision_(parent.precision_), scaling_(transform.scaling) {
  const Transform& t = transform;
  const bool is_plain = t.rotation_active == 0 || t.rotation_for_limits_only != 0;
  turn = is_plain ? turn_of(t.rotation)
                  : turn_of(t.pre_rotation) * turn_of(t.rotation, t.rotation_order) *
                        turn_of(t.post_rotation).transpose();
  const Vector scaled =
      t.scaling_offset + t.scaling_pivot - t.scaling.cwiseProduct(t.scaling_pivot);
  shift = t.translation + t.rotation_offset + t.rotation_pivot + turn * (scaled - t.rotation_pivot);
  geometric.linear() = turn_of(t.geometric_rotation) * t.geometric_scaling.asDiagonal();
  geometric.translation() = t.geometric_translation;

  const Matrix& above = parent.whole_stretch_;
  const bool is_uniform = above == above(0, 0) * Matrix::Identity();
  const bool drops_scale = t.inherit_type == 2 && parent.scaling_ != Vector::Ones();
  stretch = t.scaling.asDiagonal();
  if (t.inherit_type == 1 || (is_uniform && !drops_scale) || above.determinant() == 0) {
    whole_stretch_ = (is_uniform ? above : Matrix(turn.transpose() * above * turn)) * stretch;
  } else {
    if (drops_scale) stretch = parent.scaling_.cwiseInverse().asDiagonal() * stretch;
    whole_stretch_ = stretch = above * stretch;
    stretch_undone = above.inverse();
  }

  const Vector angles =
      t.rotation.cwiseAbs() + t.pre_rotation.cwiseAbs() + t.post_rotation.cwiseAbs();
  drift_ = parent.drift_ + precision_ * sensitivity(angles, t.scaling);
  geometric_drift_ = drift_ + precision_ * sensitivity(t.geometric_rotation, t.geometric_scaling);
  const double arms = t.rotation_pivot.norm() + t.scaling_offset.norm() +
                      (1 + t.scaling.cwiseAbs().maxCoeff()) * t.scaling_pivot.norm();
  const double steps = t.translation.norm() + t.rotation_offset.norm() + t.rotation_pivot.norm();
  origin_error_ = parent.origin_error_ + growth(above) * ((precision_ + parent.drift_) * steps +
                                                          (precision_ + drift_) * arms);
}

double Frame::own_rounding(double radius) const {
  return (precision_ + geometric_drift_) *
         (growth(geometric.linear()) * radius + geometric.translation().norm());
}

double Frame::world_rounding(double radius) const {
  return origin_error_ + growth(whole_stretch_) * own_rounding(radius);
}

}  // namespace inertia::fbx
