#pragma once

#include <string>
#include <vector>

#include <inertia/robot_model.hpp>

namespace inertia {

/// How much one of a joint's values differs between two sets of inertials, over many poses.
struct LoadChange {
  /// The largest difference at one pose.
  double change = 0;
  /// The value's largest magnitude with the first inertials, and with the second.
  double before = 0;
  double after = 0;
  /// The link that makes the largest difference on its own. Empty if none makes any.
  std::string link;
};

struct JointCost {
  /// As in RobotDynamics::coordinates.
  std::string joint;
  /// In N and kg if it slides, else in N·m and kg·m².
  bool slides = false;
  LoadChange gravity_torque;
  /// Its entry on the diagonal of the mass matrix.
  LoadChange inertia;
};

/// What the joints of `robot` would feel if its links had the inertials of `changed`, which has the
/// same links in the same order. The poses are seeded, and within the joints' limits. Floating
/// joints stay still and have no entry. Empty if no inertial differs, or the robot has over 2,000
/// links or coordinates. Throws as audit_inertials() does.
std::vector<JointCost> joint_costs(const Robot& robot, const Robot& changed);

}  // namespace inertia
