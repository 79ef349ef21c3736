#include "robot/mismatch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/principal.hpp"
#include "core/tensor.hpp"

namespace inertia::robot {

Mismatch mismatch_of(const WrittenInertial& inertial, const MassProperties& uniform) {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  Matrix3 tensor = inertial.declared().inertia_about_center;
  const double by_trace = tensor.trace() / uniform.inertia_about_center().trace();
  Vector3 moments = uniform.principal().moments;
  // A turned rod's least moment may be lost in the rounding of the entries. Adding alike to both
  // bodies' moments keeps that noise from counting.
  const double floor = 10 * rounding_of(inertial).tensor.maxCoeff();
  if (by_trace > 0 && moments[0] * by_trace < floor && floor < 0.1 * tensor.trace() &&
      std::abs(principal_inertia(tensor).moments[0]) < floor) {
    tensor += floor * Matrix3::Identity();
    moments.array() += floor / by_trace;
  }
  // With U the uniform tensor, nᵀIn / nᵀUn ranges between the extreme eigenvalues of
  // U^(-1/2) I U^(-1/2). Dividing I by their geometric mean centres that range on 1.
  const Matrix3 scaling =
      uniform.principal().axes * moments.cwiseSqrt().cwiseInverse().asDiagonal();
  const Matrix3 relative = symmetric_part(scaling.transpose() * tensor * scaling);
  const Vector3 ratios =
      relative.allFinite() ? principal_inertia(relative).moments : Vector3::Zero();
  if (!(ratios[0] > 0)) return {infinite, infinite, by_trace};
  const double low = std::log(ratios[0]);
  const double high = std::log(ratios[2]);
  return {std::max(high, -low), (high - low) / 2, std::exp((high + low) / 2)};
}

bool is_rounded_from(const WrittenInertial& inertial, const MassProperties& uniform) {
  const Matrix3 expected = inertial.in_own_axes(uniform.inertia_about_center());
  const Matrix3 allowed = rounding_of(inertial).tensor_at_most;
  // 1, 1, 1 is no rounding of 0.6, 1.4, 1.4, but 0.000001 three times may be.
  const Vector3 moments = inertial.tensor().diagonal();
  if (moments.minCoeff() == moments.maxCoeff() && is_power_of_ten(moments[0]) && moments[0] > 2e-4)
    return mismatch_of(inertial, uniform).whole < 0.4;
  return ((inertial.tensor() - expected).cwiseAbs() - allowed).maxCoeff() <=
         1e-6 * expected.trace();
}

double offset_of(const Vector3& center, const MassProperties& uniform) {
  return (center - uniform.center_of_mass()).norm() /
         std::sqrt(uniform.inertia_about_center().trace() / (2 * uniform.mass()));
}

bool is_power_of_ten(double value) {
  return value > 0 && std::abs(std::remainder(std::log10(value), 1)) < 1e-9;
}

}  // namespace inertia::robot
