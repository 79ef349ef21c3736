#pragma once

#include <cstdint>
#include <vector>

#include "solid/solid.hpp"

namespace inertia {

/// The faces between solid and void, facing outward, in the mesh's units.
struct Skin {
  std::vector<Triangle> triangles;
  /// The share of their area that may lie within the solid, or be missing. It is 0 unless parts
  /// overlap and were too much work to cut, so that rays had to sort the faces.
  double uncertain_share = 0;
};

Skin skin_of(const Solid& solid, std::uint64_t seed);

}  // namespace inertia
