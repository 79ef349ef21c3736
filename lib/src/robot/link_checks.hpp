#pragma once

#include "robot/diagnosis.hpp"

namespace inertia::robot {

/// The error up to which values only barely miss.
inline constexpr double barely = 0.1;

/// The verdict on a link from its numbers and the geometry of its body, whatever its twin has.
Diagnosis diagnose_alone(const MeasuredRobot& robot, std::size_t link,
                         const std::optional<WrittenInertial>& inertial);

}  // namespace inertia::robot
