#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <inertia/robot_dynamics.hpp>

#include "robot/tree.hpp"

namespace inertia::robot {

struct MovingJoint {
  std::string name;
  JointType type;
  /// Null for one that frees a root.
  const Joint* joint;
  /// Its coordinates.
  Eigen::Index first;
  Eigen::Index count;
};

/// It refers to the robot's joints.
struct Articulation {
  /// Without findings.
  ArticulatedRobot model;
  KinematicTree tree;
  std::vector<MovingJoint> joints;

  Eigen::VectorXd zero_position() const { return Eigen::VectorXd::Zero(model.body.coordinates()); }
  std::vector<Pose> link_poses(const Eigen::VectorXd& position) const;
  /// Moves the joints that mimic another, but for those that are `held`, of which there may be
  /// none.
  void follow_leaders(Eigen::VectorXd& position, const std::vector<bool>& held = {}) const;
};

Articulation articulation_of(const Robot& robot, bool floating);

/// Throws Error, with the nearest name, if there is none.
std::size_t link_named(const Robot& robot, const std::string& name);

/// Zeros for a link that has none.
inline DeclaredInertial inertial_of(const Link& link) {
  return link.inertial.value_or(DeclaredInertial{});
}

/// Whether its values are only those that its format gives a link which states none.
inline bool has_default_inertial(const Link& link) {
  return link.inertial_source == InertialSource::assumed ||
         (link.inertial_source == InertialSource::unused && inertial_of(link).mass == 1);
}

/// Those of the robot, and of its links. Links that have the same finding share it.
std::vector<Finding> reader_findings(const Robot& robot);

/// "'a', 'b' and 3 more"
std::string some_names(const std::vector<std::string>& names);

}  // namespace inertia::robot
