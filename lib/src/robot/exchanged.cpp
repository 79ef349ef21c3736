#include "robot/exchanged.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/tensor.hpp"
#include "robot/mismatch.hpp"

namespace inertia::robot {
namespace {

// From the least change to the most.
std::vector<Matrix3> rearrangements(const WrittenInertial& given) {
  const Matrix3 tensor = given.tensor();
  std::vector<Matrix3> tensors;
  std::array order{0, 1, 2};
  while (std::next_permutation(order.begin(), order.end())) {
    const Matrix3 renamed = tensor(order, order);
    // The moments were typed in another order.
    tensors.push_back(tensor);
    tensors.back().diagonal() = renamed.diagonal();
    // The whole tensor is in axes a quarter turn away.
    for (const Vector3& signs : {Vector3(1, 1, 1), {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}})
      tensors.emplace_back(signs.asDiagonal() * renamed * signs.asDiagonal());
  }
  // It is in the link's axes, though the inertial has axes of its own.
  tensors.push_back(given.in_own_axes(tensor));
  return tensors;
}

// Principal moments that were written without their axes.
std::optional<Matrix3> on_principal_axes(const WrittenInertial& given,
                                         const MassProperties& uniform) {
  if (!given.tensor().isDiagonal(0)) return std::nullopt;
  Vector3 moments = given.tensor().diagonal();
  std::sort(moments.begin(), moments.end());
  return given.in_own_axes(tensor_from_axes(moments, uniform.principal().axes));
}

// The solid's moments, where two of the given ones are equal and each is one of the solid's.
std::optional<Matrix3> without_repetition(const WrittenInertial& given,
                                          const MassProperties& uniform) {
  Matrix3 tensor = given.tensor();
  const Vector3 moments = tensor.diagonal();
  const Vector3 expected = given.in_own_axes(uniform.inertia_about_center()).diagonal();
  const bool repeated =
      moments[0] == moments[1] || moments[1] == moments[2] || moments[0] == moments[2];
  if (!repeated || moments.minCoeff() == moments.maxCoeff()) return std::nullopt;
  for (int i = 0; i < 3; ++i) {
    const Vector3 errors = (moments[i] / expected.array() - 1).abs();
    if (errors.minCoeff() > 0.01) return std::nullopt;
    if (errors[i] > 0.01) tensor(i, i) = expected[i];
  }
  return tensor;
}

// The formula of a slender rod, for an axis across the long part, turned to lie along it.
std::optional<Matrix3> rod_turned_lengthwise(const WrittenInertial& given,
                                             const MassProperties& uniform) {
  const auto& [expected, axes] = uniform.principal();
  if (!given.tensor().isDiagonal(0) || expected[1] < 2.5 * expected[0]) return std::nullopt;
  Vector3 moments = given.tensor().diagonal();
  Eigen::Index thin = 0;
  const double least = moments.minCoeff(&thin);
  const double most = moments[(thin + 1) % 3];
  if (least <= 0 || most < 5 * least || most != moments[(thin + 2) % 3]) return std::nullopt;
  const Matrix3 along = given.in_own_axes(axes.col(0) * axes.col(0).transpose());
  Eigen::Index lengthwise = 0;
  if (along.diagonal().maxCoeff(&lengthwise) < 0.9 || lengthwise == thin) return std::nullopt;
  std::swap(moments[thin], moments[lengthwise]);
  return moments.asDiagonal();
}

}  // namespace

std::optional<Mistake> exchanged_moments(const WrittenInertial& given,
                                         const MassProperties& uniform, bool possible) {
  const Mismatch before = mismatch_of(given, uniform);
  const double offset = offset_of(given.center(), uniform);
  const double noise = 2 * rounding_of(given).tensor.maxCoeff() / uniform.principal().moments[0];
  // Values with a centre so far away describe some other body.
  if (offset >= 1 || before.shape < 0.03 || is_rounded_from(given, uniform)) return std::nullopt;
  std::optional<Mistake> best;
  double least = before.shape;
  // `loosest` is the poorest fit that counts.
  const auto consider = [&](const std::optional<Matrix3>& tensor, double loosest,
                            const char* message) {
    if (!tensor) return;
    const WrittenInertial undone = with_tensor(given, *tensor);
    const Mismatch after = mismatch_of(undone, uniform);
    const bool exact = after.whole < 0.01 && before.whole > 0.05 + 10 * after.whole;
    // A centre away from the solid's shows uneven mass, which changes the tensor too.
    const bool telling = possible ? before.shape > 5 * after.shape + offset + noise + 0.1
                                  : before.shape > 2.5 * after.shape + 0.1;
    const bool fits = after.shape < loosest && after.whole < 0.8 && (exact || telling);
    if (!fits || after.shape > 0.8 * least - 1e-4) return;
    least = after.shape;
    best = Mistake{{{"moments_exchanged", message}}, undone};
  };
  for (const Matrix3& tensor : rearrangements(given))
    consider(tensor, possible ? 0.2 : 0.35, "the moments are the shape's, but on other axes");
  consider(on_principal_axes(given, uniform), 0.02,
           "the moments are the shape's principal ones, but their axes are missing");
  consider(without_repetition(given, uniform), 0.03,
           "one of the shape's moments is written twice, in the place of another");
  if (best || offset > 0.6) return best;
  const std::optional<Matrix3> rod = rod_turned_lengthwise(given, uniform);
  if (!rod) return std::nullopt;
  return Mistake{
      {{"moments_exchanged", "the moments are those of a rod that lies across the part"}},
      with_tensor(given, *rod)};
}

}  // namespace inertia::robot
