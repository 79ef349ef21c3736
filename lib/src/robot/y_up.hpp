#pragma once

#include <vector>

#include "robot/shapes.hpp"

// Meshes that some simulators turn from Y up to Z up, and others do not.
namespace inertia::robot {

/// The link with those meshes turned. Empty if it has none.
std::optional<Link> turned_from_y_up(Link link);

/// The second reading of a link's geometry.
struct TurnedShape {
  std::size_t link;
  LinkShape shape;
};

/// Gives each of those links the reading that fits it, and a note. Where neither fits better, it
/// follows the rest of the robot.
void choose_up_axes(const Robot& robot, std::vector<TurnedShape> turned,
                    std::vector<LinkShape>& shapes);

}  // namespace inertia::robot
