#pragma once

#include <optional>
#include <string>
#include <vector>

#include <inertia/robot_audit.hpp>

#include "arguments.hpp"

// What the actions of 'inertia robot' share.
namespace inertia::cli {

RobotOptions read_robot_options(const Arguments& arguments);
/// `-` is standard input.
Robot read_robot_operand(const std::string& file, const RobotOptions& options);
/// Throws UsageError if `output` is one of the files that the robot was read from.
void protect_robot(const Robot& robot, const std::optional<std::string>& output);

ExitStatus run_robot_diff(const Arguments& arguments, const std::vector<std::string>& files);
ExitStatus run_robot_dynamics(const Arguments& arguments, const std::vector<std::string>& files);

}  // namespace inertia::cli
