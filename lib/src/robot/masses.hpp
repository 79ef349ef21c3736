#pragma once

#include <optional>
#include <vector>

#include "robot/diagnosis.hpp"

namespace inertia::robot {

/// For each link, the mass that FixOptions::mass and link_masses give it, if any. Throws Error if
/// they cannot be met.
std::vector<std::optional<double>> wanted_masses(const MeasuredRobot& robot,
                                                 const FixOptions& choice);

}  // namespace inertia::robot
