#pragma once

#include "robot_io/robot_file.hpp"

namespace inertia::robot {

RobotFile parse_mjcf(const XmlSource& source, RobotInputs& inputs);

double mass_of_links(const Robot& robot);

/// So that the body has `inertial` once its masses have been multiplied by `factor`.
void edit_mjcf(const LinkElements& parts, WrittenInertial inertial, double factor, XmlEdits& edits);
/// Keeps RobotFile::mass_factor what it is.
void edit_total_mass(const RobotFile& file, const Robot& fixed, XmlEdits& edits);

}  // namespace inertia::robot
