#pragma once

#include <filesystem>

#include <inertia/robot.hpp>

#include "robot_io/robot_file.hpp"

namespace inertia::robot {

/// Fills in the content and the includes of `fixed`, for a file that will be at `output`. An
/// included file that changes is copied beside that, and so is each one on the way to it.
void make_fixed_files(const RobotFile& file, XmlEdits edits, const std::filesystem::path& output,
                      RobotInputs& inputs, FixedRobotFile& fixed);

}  // namespace inertia::robot
