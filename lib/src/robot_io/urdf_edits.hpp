#pragma once

#include <vector>

#include "robot_io/edits.hpp"
#include "robot_io/urdf.hpp"

namespace inertia::robot {

/// The fewest edits that give the file the inertials of `fixed`, laid out like the text around
/// them. `fixed` has the file's links.
std::vector<Edit> inertial_edits(const Urdf& urdf, const Robot& fixed);

}  // namespace inertia::robot
