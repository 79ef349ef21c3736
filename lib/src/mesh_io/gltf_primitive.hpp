#pragma once

#include <vector>

#include "mesh_io/gltf_data.hpp"

namespace inertia::reading {

/// What changes the shape of a mesh at one node.
struct GltfPose {
  /// An array of numbers, one for each morph target, or null.
  const Json& weights;
  /// For each joint of a skin, from the mesh to the world. Empty if there is no skin.
  std::vector<Placement> joints;
};

/// Null for points and lines.
NodePtr read_gltf_primitive(GltfData& data, const Json& primitive, const GltfPose& pose);

}  // namespace inertia::reading
