#include "robot/nearest.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/error_measure.hpp"
#include "core/principal.hpp"
#include "core/tensor.hpp"

namespace inertia::robot {
namespace {

// 2mr²/5, with m = 4πρr³/3.
double moment_of_densest_ball(double mass) {
  const double radius = std::cbrt(3 * mass / (4 * std::numbers::pi * highest_density));
  return 0.4 * mass * radius * radius;
}

void pull_center_in(WrittenInertial& inertial, const LinkHull& hull) {
  const double margin = hull.margin();
  const Vector3 center = inertial.center();
  const auto [distance, within] = hull.distance_outside(center, margin);
  if (distance <= margin + rounding_of(inertial).center) return;
  inertial.set_center(within + 0.9 * margin * (center - within).normalized());
}

}  // namespace

bool is_point_mass(const WrittenInertial& inertial) {
  return inertial.tensor().cwiseAbs().maxCoeff() <=
         1e-8 * moment_of_densest_ball(inertial.mass.value);
}

// Each condition is a half-space ⟨W, I⟩ ≤ b of tensors, so projecting onto the violated ones in
// turn converges to their intersection. Distance is Σ ΔIᵢⱼ² / (IᵢIⱼ) in the principal axes, as in a
// result's error, which spares a rod's least moment. In that metric a projection runs along I W I.
WrittenInertial nearest_possible(WrittenInertial inertial, const LinkHull& hull) {
  constexpr int most_sweeps = 200;
  const double mass = inertial.mass.value;
  if (!hull.empty()) pull_center_in(inertial, hull);
  auto [moments, axes] = principal_inertia(inertial.tensor());
  if (is_point_mass(inertial) || moments[2] <= 0) {
    inertial.set_tensor(moment_of_densest_ball(mass) * Matrix3::Identity());
    return inertial;
  }
  // Simulators refuse a body without thickness.
  const bool definite = moments[0] > 1e-12 * moments[2];
  const double least_spread = definite ? 1e-3 * moments[0] : 1e-4 * moments[2];
  const Matrix3 metric = tensor_from_axes(moments.cwiseAbs().cwiseMax(0.01 * moments[2]), axes);
  Matrix3 tensor =
      definite ? inertial.tensor() : tensor_from_axes(moments.cwiseMax(8 * least_spread), axes);
  bool moved = true;
  // It aims a little inside, so that it ends.
  const auto project = [&](const Matrix3& weights, double limit, double aim) {
    const double value = weights.cwiseProduct(tensor).sum();
    if (value <= limit) return;
    const Matrix3 direction = symmetric_part(metric * weights * metric);
    tensor -= (value - aim) / weights.cwiseProduct(direction).sum() * direction;
    moved = true;
  };
  for (int sweep = 0; moved && sweep < most_sweeps; ++sweep) {
    moved = false;
    inertial.set_tensor(tensor);
    if (!hull.empty()) {
      for (const SpreadLimit& limit : spread_limits(hull, inertial, hull.margin(), true))
        project(limit.weights, mass * limit.variance, 0.995 * mass * limit.variance);
    }
    project(-spread_weights(principal_inertia(tensor).axes.col(2)), -least_spread,
            -2 * least_spread);
  }
  return inertial;
}

double change_between(const DeclaredInertial& from, const DeclaredInertial& to) {
  return error_of({1, to.mass, to.center_of_mass, to.inertia_about_center},
                  {1, from.mass, from.center_of_mass, from.inertia_about_center});
}

}  // namespace inertia::robot
