#pragma once

#include <optional>

#include "solid/boundary.hpp"

namespace inertia {

/// Finds the boundary of what a closed mesh fills, exactly. Empty if that takes too much work.
std::optional<Boundary> find_boundary(const SearchableMesh& searchable, const Filling& filling,
                                      const WorkLimits& limits, bool shells_are_manifold = false);

}  // namespace inertia
