#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/chosen_faces.hpp"
#include "mesh_io/graph.hpp"

namespace inertia {

/// A node with a name, and the next such above it.
struct NodeLabel {
  std::string name;
  bool is_shared = false;
  Index above = no_index;
};

/// Lengths are in the file's unit.
struct PlacedBody {
  /// Empty if the file gives none.
  std::string name;
  std::optional<std::size_t> number;
  Index shape = 0;
  /// That of its own node, or the nearest above.
  Index label = no_index;
  Pose pose;
  /// What the scales on its node and above come to in its own frame.
  Matrix3 scale = Matrix3::Identity();
  /// That, unless its nodes do not place its shape.
  reading::Placement frame_from_shape = reading::Placement::Identity();
  /// As in reading::Node.
  double rounding = 0;
};

/// The bodies of a model in the file's order. Those that use one mesh share a shape.
struct PlacedBodies {
  std::vector<PlacedBody> bodies;
  std::vector<reading::NodePtr> shapes;
  std::vector<NodeLabel> labels;
  ModelNames names;
};

/// `scale` is above all nodes. Without a graph, the bodies are the objects, or else the groups.
PlacedBodies placed_bodies(const reading::Model& model, const Vector3& scale);

}  // namespace inertia
