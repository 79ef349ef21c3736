#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <inertia/robot_cost.hpp>
#include <inertia/robot_model.hpp>

// Two descriptions of one robot: see docs/robot-dynamics.md. Later versions add fields at the end.
namespace inertia {

struct DiffOptions {
  /// The largest error at which two bodies agree.
  double tolerance = 1e-3;
  /// Links that differ in name: the first robot's, and then the second's.
  std::map<std::string, std::string> pairs;
};

/// A link, or links that count as one because a robot has merged them.
struct BodyDiff {
  std::string name;
  /// Its links in the first robot and in the second. One list is empty if that robot lacks it.
  std::array<std::vector<std::string>, 2> links;
  /// In the first robot's frame, at the zero pose. Empty where there is no mass and no tensor.
  std::array<std::optional<DeclaredInertial>, 2> inertials;
  /// Of the second beside the first, as Analysis::relative_error. Infinite if only one has mass.
  double error = 0;
  bool agrees = true;
  /// The likely causes, where it does not agree.
  std::vector<Finding> causes;
};

struct RobotDiff {
  /// Robot::source of each, or else its name.
  std::array<std::string, 2> sources;
  double tolerance = 0;
  bool agrees = true;
  /// In the order of the first robot, and then those that only the second has.
  std::vector<BodyDiff> bodies;
  /// Where the second robot's frame was taken to lie in the first's.
  Pose first_from_second;
  /// Each robot's total.
  std::array<double, 2> masses{};
  /// At the first robot's joints, with the second's inertials. Empty if the robots agree.
  std::vector<JointCost> costs;
  /// The readers', and differences that are not in the inertials. They change no verdict.
  std::vector<Finding> findings;
};

/// Throws as audit_inertials() does, and if a pair names a link that does not exist.
RobotDiff diff_robots(const Robot& first, const Robot& second, const DiffOptions& options = {});

}  // namespace inertia
