#pragma once

#include "robot/possible.hpp"
#include "robot/written_inertial.hpp"

namespace inertia::robot {

/// In kg/m³: a little over osmium's.
inline constexpr double highest_density = 23000;

/// Whether the tensor is zero, or only the noise of a program that meant zero.
bool is_point_mass(const WrittenInertial& inertial);

/// Possible values of the same positive mass, as near as can be. The centre moves only if it is
/// outside the hull. An empty hull sets no bounds. A point mass becomes the smallest real ball.
WrittenInertial nearest_possible(WrittenInertial inertial, const LinkHull& hull);

/// How far `to` is from `from`, in the measure of a result's error.
double change_between(const DeclaredInertial& from, const DeclaredInertial& to);

}  // namespace inertia::robot
