#pragma once

#include <optional>

#include <inertia/mass_properties.hpp>

#include "robot/mistakes.hpp"

namespace inertia::robot {

/// `moments_exchanged`: the shape's moments on the wrong axes, or one of them twice. Values that
/// are `possible` need better evidence.
std::optional<Mistake> exchanged_moments(const WrittenInertial& given,
                                         const MassProperties& uniform, bool possible);

}  // namespace inertia::robot
