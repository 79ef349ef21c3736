#pragma once

#include <vector>

#include "repair/hole.hpp"
#include "repair/model_scale.hpp"
#include "repair/shells.hpp"

namespace inertia {

/// Closes every shell, by adding the holes' caps in their order. Shells that share a cap, like the
/// two walls of a pipe, become one. Those that are marked in `is_flat_sheet` stay open and marked,
/// unless they join another. `measures` are those of the open shells.
std::vector<CappedHole> cap_holes(Shells& shells, const std::vector<ShellMeasures>& measures,
                                  std::vector<bool>& is_flat_sheet, const ModelScale& model);

}  // namespace inertia
