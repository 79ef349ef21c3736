#pragma once

#include <span>
#include <string>

#include <inertia/robot_diff.hpp>
#include <inertia/robot_dynamics.hpp>

#include "write/json_values.hpp"

// What the outputs and the pages of the robot commands share.
namespace inertia {

Json json_of(const std::string& file, const RobotDynamics& dynamics, OptionSpelling spelling);
Json json_of(const RobotDiff& diff, OptionSpelling spelling);
Json json_inertial(const DeclaredInertial& values);
Json json_costs(std::span<const JointCost> costs);

/// The joints that feel a change, the most affected first. Empty if there is none.
std::string cost_table(std::span<const JointCost> costs);

/// A blank line, the title and the findings. Empty if there is none.
std::string finding_list(const std::string& title, std::span<const Finding> findings,
                         OptionSpelling spelling);

}  // namespace inertia
