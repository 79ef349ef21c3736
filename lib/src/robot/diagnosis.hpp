#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/robot_audit.hpp>

#include "robot/mistakes.hpp"
#include "robot/shapes.hpp"
#include "robot/tree.hpp"
#include "robot/twins.hpp"

namespace inertia::robot {

/// A robot that has been checked and whose geometry has been integrated: what an audit and a fix
/// start from. It refers to the model, whose inertials may change.
struct MeasuredRobot {
  const Robot* model;
  KinematicTree tree;
  /// These have an entry for each link.
  std::vector<LinkShape> shapes;
  std::vector<std::optional<Twin>> twins;
};

MeasuredRobot measure(const Robot& robot, const RobotOptions& options);

/// Whether the geometry only shows where a frame is.
bool is_marker(const LinkShape& shape, const WrittenInertial& inertial);

struct Diagnosis {
  LinkAudit audit;
  std::optional<Mistake> mistake;
  /// Why the geometry cannot give the link new values; empty if it can.
  std::string obstacle;
  /// Possible values, where the link's barely miss or were rounded too far.
  std::optional<WrittenInertial> nearest;
  /// Those of a sound twin, in this link's frame.
  std::optional<DeclaredInertial> of_twin;

  bool has(std::string_view code) const;
};

/// The verdict on a link if it had this inertial.
Diagnosis diagnose(const MeasuredRobot& robot, std::size_t link,
                   const std::optional<WrittenInertial>& inertial);

}  // namespace inertia::robot
