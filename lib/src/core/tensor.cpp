#include "core/tensor.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace inertia {

Matrix3 symmetric_part(const Matrix3& tensor) {
  Matrix3 result;
  for (int i = 0; i < 3; ++i) {
    for (int j = i; j < 3; ++j) {
      result(i, j) = result(j, i) = tensor(i, j) + (tensor(j, i) - tensor(i, j)) / 2 + 0.0;
    }
  }
  return result;
}

Matrix3 tensor_from_axes(const Vector3& values, const Matrix3& axes) {
  return symmetric_part(axes * values.asDiagonal() * axes.transpose());
}

Matrix3 inertia_of_spread(const Matrix3& spread) {
  // The trace less one entry would cancel along a needle.
  Matrix3 inertia = -spread;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    inertia(i, i) = spread(j, j) + spread(k, k);
  }
  return symmetric_part(inertia);
}

// I₀ = s₁ + s₂ and so on round, so that s₀ = (I₁ + I₂ - I₀) / 2.
Vector3 spread_of_moments(const Vector3& moments) {
  const Vector3 half = moments.cwiseMax(0.0) / 2;
  const double gap = std::min(half[2] - half[1], half[0]);
  return {half[2] + (half[1] - half[0]), half[0] + gap, half[0] - gap};
}

Matrix3 possible_tensor_near(const PrincipalInertia& principal) {
  return inertia_of_spread(tensor_from_axes(spread_of_moments(principal.moments), principal.axes));
}

Matrix3 point_inertia(double mass, const Vector3& offset) {
  // The mass goes in first: the offset's square alone may be out of range.
  const Vector3 first_moment = mass * offset;
  return inertia_of_spread(first_moment * offset.transpose());
}

// A body exists just where no second moment s, as above, is negative.
std::string why_impossible(const Vector3& moments, double slack) {
  if (!moments.allFinite()) return "the principal moments are not finite";
  if (moments[0] < -slack) {
    return fmt::format("the inertia tensor has a negative moment, {}", moments[0]);
  }
  if (moments[2] - moments[1] - moments[0] > slack) {
    return fmt::format("the principal moments break the triangle inequality: {} + {} < {}",
                       moments[0], moments[1], moments[2]);
  }
  return {};
}

}  // namespace inertia
