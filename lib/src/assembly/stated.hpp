#pragma once

#include <inertia/stated.hpp>

namespace inertia {

/// From one factor or three; empty for any other count, or if one is zero.
std::optional<Vector3> stated_scale(const std::vector<double>& factors);

}  // namespace inertia
