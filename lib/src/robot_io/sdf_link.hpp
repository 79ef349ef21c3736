#pragma once

#include <cstddef>
#include <vector>

#include "robot_io/link_meshes.hpp"
#include "robot_io/sdf_frames.hpp"

namespace inertia::robot {

/// Reads what is within the <link>s of an SDF.
class SdfLinks {
 public:
  SdfLinks(RobotFile& file, RobotInputs& inputs) : file_(file), inputs_(inputs) {}

  /// With its inertial. Returns its index.
  std::size_t add(const XmlElement& element, const std::string& name, bool is_static);
  /// Once its model's frames are known, and its Link::root_pose in them.
  void read_geometry(std::size_t index, FrameGraph& frames);
  /// Loads the meshes, and works out the inertials that are `auto`.
  void finish();

 private:
  struct Collision {
    std::size_t link;
    std::size_t index;
    XmlElement element;
  };

  MeshShape mesh_of(const XmlElement& shape, MeshUse use);

  RobotFile& file_;
  RobotInputs& inputs_;
  std::vector<MeshUse> meshes_;
  std::vector<Collision> weighed_;
};

}  // namespace inertia::robot
