#pragma once

#include "mesh/filling.hpp"
#include "rays/cloud.hpp"
#include "repair/close.hpp"

namespace inertia {

/// How other plausible readings of an open mesh differ from its capped solid, in the mesh's units.
struct OtherReadings {
  /// What they add, and what they take away, from `origin`.
  Cloud more;
  Cloud less;
  Vector3 origin = Vector3::Zero();

  bool any() const { return more.weight > 0 || less.weight > 0; }
};

/// Two things may move a cap that is not flat: the lost surface may have bulged, and the
/// generalized winding number of the faces may pass 1/2 elsewhere. A flat cap is only questioned
/// where that number finds solid outside the capped one. `filling` is the rule for the oriented
/// shells.
OtherReadings find_other_readings(const ClosedShells& closed, const Filling& filling);

}  // namespace inertia
