#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mesh_io/cad_model.hpp"

namespace inertia::reading {

/// What the program that wrote a file found for a node, in the node's frame and the mesh's unit.
struct StatedShape {
  Index node;
  double volume;
  std::optional<Vector3> centroid;
};

/// Says how the bodies compare, and sets CadNode::stated_gap. `unit` is in metres.
std::optional<Finding> compare_with_stated(std::span<const StatedShape> stated,
                                           const std::vector<CadBody>& bodies, double unit,
                                           std::vector<CadNode>& nodes);

}  // namespace inertia::reading
