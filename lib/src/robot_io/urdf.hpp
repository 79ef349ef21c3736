#pragma once

#include "robot_io/robot_file.hpp"

namespace inertia::robot {

RobotFile parse_urdf(const XmlSource& source, RobotInputs& inputs);
void edit_urdf(const LinkElements& parts, const WrittenInertial& inertial, XmlEdits& edits);

}  // namespace inertia::robot
