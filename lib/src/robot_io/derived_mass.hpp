#pragma once

#include <inertia/robot_model.hpp>

// Inertials as a format's own program works them out: by plain sums, whatever the mesh is like.
// They are what a file declares, and never what we vouch for.
namespace inertia::robot {

enum class MeshRule {
  exact,   ///< The signed cones over the faces.
  legacy,  ///< MuJoCo's default, in which every cone counts as positive.
  shell,   ///< The faces' area, about a centre that MuJoCo finds as for cones.
};

/// Its mass is the volume, or for a shell the area.
DeclaredInertial at_unit_density(const Mesh& mesh, MeshRule rule);
DeclaredInertial at_unit_density(const Primitive& primitive);

/// With mass and tensor multiplied.
DeclaredInertial at_density(DeclaredInertial inertial, double factor);

}  // namespace inertia::robot
