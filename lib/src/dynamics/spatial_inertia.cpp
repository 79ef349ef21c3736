#include <inertia/spatial_inertia.hpp>

#include <limits>

#include <fmt/core.h>
#include <inertia/error.hpp>

#include "core/arguments.hpp"
#include "core/principal.hpp"
#include "core/tensor.hpp"

namespace inertia {

// With h = m (c - point), the momentum is m v + ω × h, and the angular momentum is h × v + I ω
// (Featherstone 2008, "Rigid Body Dynamics Algorithms", chapter 2).
Matrix6 spatial_inertia(const MassProperties& properties, const Vector3& point,
                        SpatialOrder order) {
  argument::check_finite(point, "point");
  const Vector3 h = properties.mass() * (properties.center_of_mass() - point);
  const Matrix3 h_cross{{0, -h.z(), h.y()}, {h.z(), 0, -h.x()}, {-h.y(), h.x(), 0}};
  const int linear = order == SpatialOrder::linear_first ? 0 : 3;
  const int angular = 3 - linear;
  Matrix6 matrix;
  matrix.block<3, 3>(linear, linear) = properties.mass() * Matrix3::Identity();
  matrix.block<3, 3>(linear, angular) = h_cross.transpose();
  matrix.block<3, 3>(angular, linear) = h_cross;
  matrix.block<3, 3>(angular, angular) = properties.inertia_about(point);
  return argument::in_range<Matrix6>(matrix.array() + 0.0, "spatial inertia");
}

DynamicParameters dynamic_parameters(const MassProperties& properties) {
  const Matrix3 tensor = properties.inertia_about(Vector3::Zero());
  DynamicParameters parameters;
  parameters << properties.mass(), properties.mass() * properties.center_of_mass(), tensor(0, 0),
      tensor(0, 1), tensor(1, 1), tensor(0, 2), tensor(1, 2), tensor(2, 2);
  return argument::in_range(parameters, "first moment of mass");
}

MassProperties from_dynamic_parameters(const DynamicParameters& parameters) {
  const DynamicParameters& p = parameters;
  argument::check_finite(p, "vector of dynamic parameters");
  const double mass = p[0];
  if (mass <= 0) {
    throw Error(ErrorCode::impossible_body, fmt::format("the mass is not positive: {}", mass));
  }
  const Vector3 center = p.segment<3>(1) / mass;
  const Matrix3 about_origin{{p[4], p[5], p[7]}, {p[5], p[6], p[8]}, {p[7], p[8], p[9]}};
  const auto tensor = argument::in_range<Matrix3>(about_origin - point_inertia(mass, center),
                                                  "tensor about the centre of mass");
  const PrincipalInertia principal = principal_inertia(tensor);

  // The difference bears the rounding of the tensor about the origin, which can push a plate or a
  // rod just past what is possible.
  constexpr double rounding = 16 * std::numeric_limits<double>::epsilon();
  const double slack = (rounding * about_origin.diagonal().cwiseAbs()).sum() +
                       (body_tolerance * tensor.diagonal().cwiseAbs()).sum();
  const bool is_only_rounded = !why_impossible(principal.moments, 0).empty() &&
                               why_impossible(principal.moments, slack).empty();
  return {mass, center, is_only_rounded ? possible_tensor_near(principal) : tensor};
}

}  // namespace inertia
