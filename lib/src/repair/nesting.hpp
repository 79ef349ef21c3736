#pragma once

#include <functional>
#include <vector>

#include "mesh/triangle_tree.hpp"
#include "repair/repairs.hpp"
#include "repair/shells.hpp"

namespace inertia {

/// Decides which closed shells are cavities, and turns those inward and all others outward.
/// Returns, for each shell, the shell that it is a cavity of, or no_index. `triangle_tree` is only
/// called where a shell may lie in another. Shells that are marked in `is_signed` stay as they are.
std::vector<Index> orient_shells(Shells& shells, const std::vector<ShellMeasures>& measures,
                                 const std::function<const TriangleTree&()>& triangle_tree,
                                 Repairs& repairs, const std::vector<bool>& is_signed = {});

}  // namespace inertia
