#include <inertia/stated.hpp>

#include "core/unit_ratio.hpp"

namespace inertia {

Primitive in_metres(const Primitive& primitive, Unit unit) {
  const UnitRatio ratio = unit_ratio(unit);
  Primitive::Dimensions dimensions = primitive.dimensions();
  for (auto& dimension : dimensions) {
    for (double& length : dimension.second) length = length * ratio.numerator / ratio.denominator;
  }
  return {primitive.shape(), dimensions};
}

std::optional<Matrix3> stated_tensor(const std::vector<double>& entries) {
  if (entries.size() == 9) return Matrix3(Matrix3::Map(entries.data()).transpose());
  if (entries.size() != 6) return std::nullopt;
  return Matrix3{{entries[0], entries[3], entries[4]},
                 {entries[3], entries[1], entries[5]},
                 {entries[4], entries[5], entries[2]}};
}

}  // namespace inertia
