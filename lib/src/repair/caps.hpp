#pragma once

#include <vector>

#include "repair/model_scale.hpp"
#include "repair/repairs.hpp"
#include "repair/shells.hpp"

namespace inertia {

struct CappedHole {
  Index shell;
  bool is_flat;
  Bounds bounds;
  double area;
  UncertainVolume uncertainty;
};

/// Closes every shell. Shells that share a cap, like the two walls of a pipe, become one.
std::vector<CappedHole> cap_holes(Shells& shells, const ModelScale& model);

}  // namespace inertia
