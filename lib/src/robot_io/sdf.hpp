#pragma once

#include "robot_io/robot_file.hpp"

namespace inertia::robot {

RobotFile parse_sdf(const XmlSource& source, RobotInputs& inputs);
void edit_sdf(const LinkElements& parts, const WrittenInertial& inertial, XmlEdits& edits);

}  // namespace inertia::robot
