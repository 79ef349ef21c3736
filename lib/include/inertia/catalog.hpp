#pragma once

#include <string_view>
#include <vector>

namespace inertia {

struct DimensionInfo {
  std::string_view name;  ///< With underscores: "inner_radius".
  int count;              ///< How many lengths it takes.
  bool may_be_zero = false;
};

struct ShapeInfo {
  std::string_view name;  ///< With hyphens: "spherical-shell".
  std::string_view description;
  std::vector<DimensionInfo> dimensions;
  bool thin;    ///< It has no volume, and so needs a mass.
  bool curved;  ///< Its mesh only comes near it.
};

/// The range of Primitive::mesh()'s `segments`.
inline constexpr int fewest_segments = 3;
inline constexpr int most_segments = 2048;

/// Every shape that Primitive knows.
const std::vector<ShapeInfo>& shape_catalog();

}  // namespace inertia
