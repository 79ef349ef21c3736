#pragma once

#include <filesystem>
#include <vector>

#include "robot_io/mjcf_model.hpp"

namespace inertia::robot {

/// A <geom>, with the <frame>s around it.
struct PlacedGeom {
  MjcfGeom values;
  Pose frame;
  MjcfModel* model;
};

/// What a <body> holds that gives it a shape and an inertial.
struct MjcfBody {
  const MjcfCompiler* compiler = nullptr;
  /// As the element gives it.
  Pose pose;
  std::vector<PlacedGeom> geoms;
};

/// The files that shape_body() needs loaded.
std::vector<std::filesystem::path> mesh_files_of(const MjcfBody& body, const LinkElements& parts,
                                                 const RobotInputs& inputs);

/// Gives the link its geometry, and the inertial that MuJoCo's compiler does.
void shape_body(const MjcfBody& body, LinkElements& parts, const RobotInputs& inputs, Link& link);

}  // namespace inertia::robot
