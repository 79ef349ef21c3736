#pragma once

#include <array>

#include "mass_model/offset_region.hpp"
#include "rays/cloud.hpp"
#include "rays/crossings.hpp"

namespace inertia {

/// A prism behind each triangle of a neighbourhood, as deep as its reach. Their sum has a closed
/// form, and differs from a thin wall only near edges. Results are in the mesh's units.
class Prisms {
 public:
  /// `scale` takes the mesh's units to the neighbourhood's, and is positive.
  Prisms(const OffsetRegion& wall, Vector3 scale);

  Cloud exact() const;
  /// What the grids that `random` makes of `lattice` see of them.
  std::array<Cloud, Grids::count> sampled(Lattice lattice, const Random& random) const;

 private:
  struct Prism {
    Triangle base;
    Vector3 depth;
  };
  Prism prism(std::size_t index) const;

  const OffsetRegion* wall_;
  Vector3 scale_;
};

}  // namespace inertia
