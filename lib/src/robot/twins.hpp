#pragma once

#include <optional>
#include <vector>

#include "robot/shapes.hpp"
#include "robot/tree.hpp"

namespace inertia::robot {

/// The link on the other side of the robot: its name has left for right, and its shape is the same
/// or the mirror image.
struct Twin {
  std::size_t link;
  /// The orthogonal maps that take its shape to this link's. A symmetric shape has several.
  std::vector<Matrix3> maps;
  /// Whether the first is the mirror that the two links' places in the robot imply.
  bool placed = false;
};

/// One for each link.
std::vector<std::optional<Twin>> find_twins(const Robot& robot, const KinematicTree& tree,
                                            const std::vector<LinkShape>& shapes);

/// The twin's values in this link's frame. Empty if its maps disagree on them.
std::optional<DeclaredInertial> mirrored(const Twin& twin, const DeclaredInertial& of_twin);

/// The least change_between() a link's values and the twin's under any of its maps.
double difference_from(const Twin& twin, const DeclaredInertial& of_twin,
                       const DeclaredInertial& own);

}  // namespace inertia::robot
