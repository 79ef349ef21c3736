#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <inertia/robot_model.hpp>

namespace inertia::robot {

/// What the joints make of the links. Each list has an entry for each link.
struct KinematicTree {
  /// With every joint at its reference.
  std::vector<Pose> root_from_link;
  /// Links that fixed joints connect are one rigid body, known by its link nearest the root.
  std::vector<std::size_t> body_of;
  std::vector<std::vector<std::size_t>> links_of_body;
  /// Index into Robot::joints, of the first if there are several. Empty for a root.
  std::vector<std::optional<std::size_t>> joint_above;

  /// Whether the joint above the link is one that moves.
  bool is_moved(std::size_t link) const { return joint_above[link] && body_of[link] == link; }
};

/// Throws Error unless the joints make a tree, or several.
KinematicTree tree_of(const Robot& robot);

}  // namespace inertia::robot
