#pragma once

#include <string>

#include <inertia/robot_diff.hpp>
#include <inertia/robot_dynamics.hpp>
#include <inertia/write.hpp>

// Whole lines, as text or JSON. Other formats throw Error. docs/robot-dynamics.md lists the keys.
namespace inertia {

/// `file` is the name to show.
std::string render(const std::string& file, const RobotDynamics& dynamics, const Style& style);
std::string render(const RobotDiff& diff, const Style& style);

}  // namespace inertia
