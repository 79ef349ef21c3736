#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include <inertia/robot_diff.hpp>

#include "robot/tree.hpp"

// Which links of two robots are to be compared with which, and in what frame.
namespace inertia::robot {

/// One of the two robots. Each list has an entry for each link.
struct ComparedRobot {
  const Robot* robot;
  KinematicTree tree;
  /// At the zero pose, in the first robot's frame.
  std::vector<Pose> frames;
  /// The other robot's link of that name.
  std::vector<std::optional<std::size_t>> partner;
  /// The nearest link above it that has a partner.
  std::vector<std::optional<std::size_t>> paired_above;
  /// The first link below the world.
  std::size_t base = 0;

  /// As one body, in the frame of `frames`.
  DeclaredInertial sum(const std::vector<std::size_t>& links) const;
};

/// The links of each robot that count as one body. The first of each list stands for it, and those
/// two are partners. One list may be empty.
using MatchedBody = std::array<std::vector<std::size_t>, 2>;

struct RobotMatch {
  std::array<ComparedRobot, 2> sides;
  Pose first_from_second;
  /// Every link is in one.
  std::vector<MatchedBody> bodies;

  double error_of(const MatchedBody& body) const;
};

RobotMatch match_robots(const Robot& first, const Robot& second, const DiffOptions& options);

}  // namespace inertia::robot
