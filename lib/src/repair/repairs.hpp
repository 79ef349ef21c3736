#pragma once

#include <cstddef>

#include <inertia/types.hpp>

#include "integrate/uncertain_volume.hpp"

namespace inertia {

/// Defects of one kind: how many, where the largest is, and the doubt that they leave together.
struct Defects {
  std::size_t count = 0;
  Bounds largest;
  UncertainVolume uncertainty;

  void add(const Bounds& where, const UncertainVolume& more = {}) { *this += {1, where, more}; }

  Defects& operator+=(const Defects& other) {
    if (count == 0 ||
        (other.count > 0 && other.largest.sizes().squaredNorm() > largest.sizes().squaredNorm())) {
      largest = other.largest;
    }
    count += other.count;
    uncertainty += other.uncertainty;
    return *this;
  }
};

/// What it took to get from a mesh's faces to a solid, in the mesh's own units.
struct Repairs {
  Defects warped_faces;
  /// From closing gaps of the size of rounding noise, which is no defect.
  UncertainVolume welding;
  Defects cracks;
  Defects duplicate_faces;
  Defects flipped_faces;
  Defects inside_out;
  /// Enclosed shells whose faces do not say whether they are a cavity or a part.
  Defects unclear_cavities;
  Defects flat_holes;
  Defects curved_holes;
  /// The caps' share of the closed surface's area.
  double cap_share = 0;
  Defects sheets;
  /// Whether the sheets together look like the faces of a solid.
  bool sheets_surround_space = false;
};

}  // namespace inertia
