#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/triangles.hpp"
#include "rays/cloud.hpp"

namespace inertia {

/// The closed tessellation of a solid, in its place.
struct PlacedFaces {
  TriangleSpan triangles;
  /// As CadBody::sags.
  std::span<const float> sags;
};

/// What two solids have in common.
struct Interference {
  std::size_t first;
  std::size_t second;
  Cloud volume;
  Bounds place;
};

struct Interferences {
  /// From the largest down.
  std::vector<Interference> found;
  /// Pairs that were left out for the limit on work.
  std::size_t untested = 0;
};

/// By rays. The chords of a bore cut into a pin that fits it, so an overlap counts only if it is
/// more than chords can account for.
Interferences find_interferences(std::span<const PlacedFaces> solids);

}  // namespace inertia
