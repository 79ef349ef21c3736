#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "robot_io/robot_file.hpp"

namespace inertia::robot {

/// A MeshShape of a URDF or an SDF that has only its name so far.
struct MeshUse {
  std::size_t link = 0;
  bool visual = false;
  /// Among the link's geometry of that kind.
  std::size_t index = 0;
  /// The name of the only part to take, and whether its bounding box is moved to the origin.
  std::string part;
  bool centered = false;
};

/// Gives each its mesh, or a fault. Each file is read once, and its users share the mesh.
void load_link_meshes(RobotFile& file, const std::vector<MeshUse>& uses, RobotInputs& inputs);

inline constexpr const char* mesh_not_asked_for = "`geometry` left it out when the robot was read";

}  // namespace inertia::robot
