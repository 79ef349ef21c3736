#pragma once

#include <inertia/robot_model.hpp>

namespace inertia::robot {

/// Products of several such numbers stay within a double's range.
inline constexpr double largest_number = 1e30;

/// Throws Error unless the links' names differ, origins and inertials are within range, rotations
/// are of unit length and tensors are symmetric. A reader's robot always passes.
void check_values(const Robot& robot);

/// Still facing outward after a mirroring.
Mesh scaled_by(Mesh mesh, const Vector3& factors);

}  // namespace inertia::robot
