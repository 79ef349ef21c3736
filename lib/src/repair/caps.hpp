#pragma once

#include <vector>

#include "repair/hole.hpp"
#include "repair/model_scale.hpp"
#include "repair/shells.hpp"

namespace inertia {

/// Closes every shell, by adding the holes' caps in their order. Shells that share a cap, like the
/// two walls of a pipe, become one. Those that are marked in `is_flat_sheet` stay open and marked,
/// unless they join another.
std::vector<CappedHole> cap_holes(Shells& shells, std::vector<bool>& is_flat_sheet,
                                  const ModelScale& model);

}  // namespace inertia
