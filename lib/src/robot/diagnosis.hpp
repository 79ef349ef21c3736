#pragma once

#include <optional>
#include <string>
#include <vector>

#include <inertia/robot_audit.hpp>

#include "robot/mistakes.hpp"
#include "robot/shapes.hpp"
#include "robot/tree.hpp"

namespace inertia::robot {

/// A robot that has been checked and whose geometry has been integrated: what an audit and a fix
/// start from. It refers to the model.
struct MeasuredRobot {
  const Robot* model;
  KinematicTree tree;
  /// One for each link.
  std::vector<LinkShape> shapes;
};

MeasuredRobot measure(const Robot& robot, const RobotOptions& options);

struct Diagnosis {
  LinkAudit audit;
  std::optional<Mistake> mistake;
  /// Why the geometry cannot give the link new values; empty if it can.
  std::string obstacle;
};

/// The verdict on a link if it had this inertial.
Diagnosis diagnose(const MeasuredRobot& robot, std::size_t link,
                   const std::optional<WrittenInertial>& inertial);

}  // namespace inertia::robot
