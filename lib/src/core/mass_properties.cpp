#include <inertia/mass_properties.hpp>

#include <cmath>
#include <initializer_list>
#include <limits>
#include <string>

#include <fmt/core.h>
#include <inertia/error.hpp>

#include "core/arguments.hpp"
#include "core/principal.hpp"
#include "core/tensor.hpp"

namespace inertia {
namespace {

// Each form of a tensor may be off by body_tolerance, and so may axes chosen among equal moments.
constexpr double form_tolerance = 4 * body_tolerance;
// The largest share of a stretched tensor that may be magnified rounding.
constexpr double stretch_tolerance = 1e-6;

[[noreturn]] void refuse_body(const std::string& cause) {
  throw Error(ErrorCode::impossible_body, cause);
}

void check_mass(double mass) {
  if (!std::isfinite(mass)) refuse_body("the mass is not finite");
  if (mass <= 0) refuse_body(fmt::format("the mass is not positive: {}", mass));
}

double part_of_trace(double fraction, const Matrix3& tensor) {
  return (fraction * tensor.diagonal().cwiseAbs()).sum();
}

Matrix3 checked_tensor(const Matrix3& tensor) {
  if (!tensor.allFinite()) refuse_body("the inertia tensor is not finite");
  if ((tensor - tensor.transpose()).cwiseAbs().maxCoeff() > part_of_trace(body_tolerance, tensor)) {
    refuse_body("the inertia tensor is not symmetric");
  }
  return symmetric_part(tensor);
}

PrincipalInertia checked_principal(const Matrix3& tensor, const Matrix3& basis) {
  PrincipalInertia principal = principal_inertia(tensor, basis);
  const std::string fault =
      why_impossible(principal.moments, part_of_trace(body_tolerance, tensor));
  if (!fault.empty()) refuse_body(fault);
  principal.moments = principal.moments.cwiseMax(0.0);
  return principal;
}

double gap_between(const Matrix3& tensor, const PrincipalInertia& principal) {
  return (tensor_from_axes(principal.moments, principal.axes) - tensor).cwiseAbs().maxCoeff();
}

void check_forms_agree(const Matrix3& tensor, const PrincipalInertia& principal) {
  const Matrix3& axes = principal.axes;
  if (!principal.moments.allFinite() || !axes.allFinite()) {
    refuse_body("the principal moments or axes are not finite");
  }
  if ((axes.transpose() * axes - Matrix3::Identity()).cwiseAbs().maxCoeff() > form_tolerance) {
    refuse_body("the principal axes are not orthonormal");
  }
  if (gap_between(tensor, principal) > part_of_trace(form_tolerance, tensor)) {
    refuse_body("the principal moments and axes do not agree with the inertia tensor");
  }
}

void check_range(bool in_range) {
  if (!in_range) throw Error(ErrorCode::out_of_range, "the result is past the range of a double");
}

Vector3 finite_point(const Vector3& point) {
  if (!point.allFinite()) throw Error(ErrorCode::invalid_argument, "the position is not finite");
  return point;
}

Matrix3 rotation_of(const Pose& pose) {
  const Eigen::Vector4d coefficients = pose.rotation.coeffs();
  return Quaternion(argument::direction(coefficients, "quaternion")).toRotationMatrix();
}

// From the principal form, which holds what the rounded tensor of a needle has lost.
Matrix3 rotated_tensor(const MassProperties& body, const Matrix3& rotation) {
  if (rotation == Matrix3::Identity()) return body.inertia_about_center();
  return tensor_from_axes(body.principal().moments, rotation * body.principal().axes);
}

// For what real bodies gave, and so is one. Each operation rounds the tensor and the principal form
// on their own. Over many thousands, the two would drift apart, or past what a body can have, until
// the constructor refused them. So they are brought together again well before that.
MassProperties settled(double mass, const Vector3& center, Matrix3 tensor,
                       const PrincipalInertia& principal) {
  const double slack = part_of_trace(body_tolerance / 4, tensor);
  PrincipalInertia anew = principal_inertia(tensor);
  const bool is_possible = why_impossible(anew.moments, slack).empty();
  if (is_possible && gap_between(tensor, principal) <= slack &&
      why_impossible(principal.moments, slack).empty()) {
    return {mass, center, tensor, principal};
  }
  if (!is_possible) {
    tensor = possible_tensor_near(anew);
    anew = principal_inertia(tensor);
  }
  // Only the principal form holds a needle's smallest moment.
  if (std::abs(anew.moments[0] - principal.moments[0]) <= slack)
    anew.moments[0] = principal.moments[0];
  return {mass, center, tensor, anew};
}

// A multiplier that may itself be past the range of a double, though its products are not.
class WideFactor {
 public:
  WideFactor(std::initializer_list<double> factors, double divisor = 1) {
    int exponent = 0;
    for (const double factor : factors) {
      mantissa_ *= std::frexp(factor, &exponent);
      exponent_ += exponent;
    }
    mantissa_ /= std::frexp(divisor, &exponent);
    exponent_ -= exponent;
  }

  double operator()(double value) const {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return std::ldexp(mantissa * mantissa_, exponent + exponent_);
  }

 private:
  double mantissa_ = 1;
  int exponent_ = 0;
};

// A body whose inertia is `factor` times the given one, unless that overflows or underflows.
MassProperties multiplied(double mass, const Vector3& center, const Matrix3& tensor,
                          const PrincipalInertia& principal, const WideFactor& factor) {
  const Vector3 moments = principal.moments.unaryExpr(factor);
  check_range(std::isnormal(mass) && center.allFinite() &&
              (std::isnormal(moments[2]) || principal.moments[2] == 0));
  return settled(mass, center, tensor.unaryExpr(factor), {moments, principal.axes});
}

// The tensor after a stretch by `factors`, which are at most 1 in size, at the same mass.
Matrix3 stretched_tensor(const PrincipalInertia& principal, const Vector3& factors) {
  const Matrix3 spread =
      tensor_from_axes(spread_of_moments(principal.moments), factors.asDiagonal() * principal.axes);
  const double rounding = std::numeric_limits<double>::epsilon() * principal.moments[2];
  if (rounding > part_of_trace(stretch_tolerance, spread)) {
    throw Error(ErrorCode::out_of_range,
                "the body is too thin for so uneven a scale: its tensor does not hold its "
                "thickness. Scale the geometry instead");
  }
  return inertia_of_spread(spread);
}

}  // namespace

MassProperties::MassProperties(double mass, const Vector3& center_of_mass,
                               const Matrix3& inertia_about_center)
    : mass_(mass), center_of_mass_(center_of_mass.array() + 0.0) {
  check_mass(mass);
  if (!center_of_mass.allFinite()) refuse_body("the centre of mass is not finite");
  inertia_about_center_ = checked_tensor(inertia_about_center);
  principal_ = checked_principal(inertia_about_center_, Matrix3::Identity());
}

MassProperties::MassProperties(double mass, const Vector3& center_of_mass,
                               const Matrix3& inertia_about_center,
                               const PrincipalInertia& principal)
    : MassProperties(mass, center_of_mass, inertia_about_center) {
  check_forms_agree(inertia_about_center_, principal);
  principal_ = checked_principal(principal.moments.asDiagonal(), principal.axes);
}

Matrix3 MassProperties::inertia_about(const Vector3& point) const {
  return inertia_in({.position = point});
}

Matrix3 MassProperties::inertia_in(const Pose& frame) const {
  const Matrix3 into_frame = rotation_of(frame).transpose();
  const Vector3 offset = into_frame * (center_of_mass_ - finite_point(frame.position));
  Matrix3 tensor = rotated_tensor(*this, into_frame) + point_inertia(mass_, offset);
  check_range(tensor.allFinite());
  return tensor;
}

double MassProperties::moment_about_axis(const Vector3& direction) const {
  return moment_about_axis(direction, center_of_mass_);
}

double MassProperties::moment_about_axis(const Vector3& direction, const Vector3& point) const {
  const Vector3 axis = argument::direction(direction, "direction of the axis");
  // No term is negative, so nothing cancels along a needle.
  const Vector3 cosines = principal_.axes.transpose() * axis;
  const Vector3 arm = (center_of_mass_ - finite_point(point)).cross(axis);
  const double moment = principal_.moments.dot(cosines.cwiseAbs2()) + (mass_ * arm).dot(arm);
  check_range(std::isfinite(moment));
  return moment;
}

Quaternion MassProperties::principal_quaternion() const {
  Quaternion rotation = Quaternion(principal_.axes).normalized();
  rotation.coeffs() = rotation.coeffs().array() * (rotation.w() < 0 ? -1.0 : 1.0) + 0.0;
  return rotation;
}

Matrix6 MassProperties::mass_matrix() const {
  Matrix6 matrix = Matrix6::Zero();
  matrix.diagonal().head<3>().setConstant(mass_);
  matrix.bottomRightCorner<3, 3>() = inertia_about_center_;
  return matrix;
}

MassProperties MassProperties::transformed(const Pose& parent_from_body) const {
  const Matrix3 rotation = rotation_of(parent_from_body);
  const Vector3 center = rotation * center_of_mass_ + finite_point(parent_from_body.position);
  check_range(center.allFinite());
  MassProperties moved = *this;
  moved.center_of_mass_ = center.array() + 0.0;
  moved.inertia_about_center_ = rotated_tensor(*this, rotation);
  moved.principal_ = principal_inertia(principal_.moments.asDiagonal(), rotation * principal_.axes);
  return moved;
}

MassProperties MassProperties::scaled(const Vector3& factors) const {
  const Vector3 size = factors.cwiseAbs();
  if (!factors.allFinite() || size.minCoeff() == 0) {
    throw Error(ErrorCode::invalid_argument, "a scale factor is zero or not finite");
  }
  const double largest = size.maxCoeff();
  const double mass = WideFactor({size.x(), size.y(), size.z()})(mass_);
  const Vector3 center = factors.cwiseProduct(center_of_mass_);
  const WideFactor growth({size.x(), size.y(), size.z(), largest, largest});
  const Vector3 shape = factors / largest;
  if (size.minCoeff() == largest) {
    return multiplied(mass, center, shape.asDiagonal() * inertia_about_center_ * shape.asDiagonal(),
                      {principal_.moments, shape.asDiagonal() * principal_.axes}, growth);
  }
  const Matrix3 tensor = stretched_tensor(principal_, shape);
  return multiplied(mass, center, tensor, principal_inertia(tensor), growth);
}

MassProperties MassProperties::scaled(double factor) const {
  return scaled(Vector3::Constant(factor));
}

MassProperties MassProperties::with_mass(double mass) const {
  check_mass(mass);
  return multiplied(mass, center_of_mass_, inertia_about_center_, principal_,
                    WideFactor({mass}, mass_));
}

MassProperties operator+(const MassProperties& a, const MassProperties& b) {
  const MassProperties& heavy = a.mass() < b.mass() ? b : a;
  const MassProperties& light = a.mass() < b.mass() ? a : b;
  const double mass = a.mass() + b.mass();
  const Vector3 offset = light.center_of_mass() - heavy.center_of_mass();
  const double reduced_mass = light.mass() * (heavy.mass() / mass);
  const auto tensor_in = [&](const Matrix3& basis) -> Matrix3 {
    return rotated_tensor(a, basis.transpose()) + rotated_tensor(b, basis.transpose()) +
           point_inertia(reduced_mass, basis.transpose() * offset);
  };
  const Matrix3 tensor = tensor_in(Matrix3::Identity());
  check_range(std::isfinite(mass) && tensor.allFinite());
  // Summed again in its own principal axes, a slender whole keeps its smallest moment.
  const Matrix3 basis = principal_inertia(tensor).axes;
  return settled(mass, heavy.center_of_mass() + light.mass() / mass * offset, tensor,
                 principal_inertia(tensor_in(basis), basis));
}

MassProperties operator-(const MassProperties& whole, const MassProperties& part) {
  constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
  const double mass = whole.mass() - part.mass();
  if (mass <= rounding * whole.mass()) {
    refuse_body(fmt::format("the mass that is left is not positive: {} less {}", whole.mass(),
                            part.mass()));
  }
  const double leverage = whole.mass() / mass;
  const double reduced_mass = part.mass() * leverage;
  const Vector3 offset = whole.center_of_mass() - part.center_of_mass();
  const Vector3 center = whole.center_of_mass() + part.mass() / mass * offset;
  const Matrix3 shift = point_inertia(reduced_mass, offset);
  const Matrix3 tensor = whole.inertia_about_center() - part.inertia_about_center() - shift;
  check_range(center.allFinite() && tensor.allFinite());

  const PrincipalInertia principal = principal_inertia(tensor);
  if (why_impossible(principal.moments, 0).empty()) return {mass, center, tensor};

  // What is left bears the rounding of the whole's tensor, mass and centre, however small it is.
  const double blur = rounding * whole.center_of_mass().cwiseAbs().maxCoeff();
  const double slack = part_of_trace(body_tolerance, whole.inertia_about_center()) +
                       part_of_trace(rounding * leverage, shift) +
                       reduced_mass * blur * (2 * offset.lpNorm<1>() + blur);
  const std::string fault = why_impossible(principal.moments, slack);
  if (!fault.empty()) refuse_body("the part does not fit in the whole: in what is left, " + fault);
  return {mass, center, possible_tensor_near(principal)};
}

}  // namespace inertia
