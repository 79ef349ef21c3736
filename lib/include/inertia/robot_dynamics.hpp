#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <inertia/articulated_body.hpp>
#include <inertia/robot_model.hpp>

// A whole robot in motion: see docs/robot-dynamics.md. Later versions add fields at the end only.
namespace inertia {

struct Coordinate {
  /// Its joint's, with ".x" to ".rz" after it if the joint has several.
  std::string name;
  std::string joint;
  /// Whether it is in metres, and not in radians.
  bool slides = false;
};

/// A robot as an ArticulatedBody, whose world is the robot's frame.
struct ArticulatedRobot {
  ArticulatedBody body;
  /// In the order of the joints, after those of freed roots.
  std::vector<Coordinate> coordinates;
  /// For each of Robot::links.
  std::vector<std::size_t> segment_of_link;
  /// The reader's, and whatever else makes the numbers doubtful.
  std::vector<Finding> findings;
};

/// With `floating`, each root hangs by a floating joint. A joint of unknown type is held still.
/// Throws as audit_inertials() does.
ArticulatedRobot articulate(const Robot& robot, bool floating = false);

struct LinkContact {
  std::string link;
  /// In the link's frame.
  Vector3 point = Vector3::Zero();
  /// In the robot's frame. Of any length but zero.
  Vector3 normal = Vector3::UnitZ();
};

struct DynamicsOptions {
  /// By joint, a value for each of its coordinates, as parse_quantity() reads it: "0.3", "20deg".
  /// The others are at zero, or where the joint that they mimic puts them.
  std::map<std::string, std::vector<std::string>> joints;
  bool floating = false;
  std::optional<LinkContact> contact;
};

struct ContactResponse {
  LinkContact where;
  Eigen::VectorXd jacobian;
  /// As ArticulatedBody::effective_mass(). Empty where that has no value; a finding says why.
  std::optional<double> effective_mass;
};

/// All in the robot's frame.
struct RobotDynamics {
  std::string name;
  /// Those that move.
  std::vector<std::string> joints;
  /// One for each entry of the vectors, and each row of the matrix.
  std::vector<Coordinate> coordinates;
  Eigen::VectorXd position;
  DeclaredInertial whole;
  Eigen::MatrixXd mass_matrix;
  /// Against 9.81 m/s² along −z.
  Eigen::VectorXd gravity_torque;
  std::optional<ContactResponse> contact;
  std::vector<Finding> findings;
  /// The frame of each of Robot::links.
  std::vector<Pose> link_poses;
};

/// A robot with more is refused.
inline constexpr std::size_t most_coordinates = 2000;

/// Throws as articulate() does, and for a joint or a link that the robot does not have.
RobotDynamics robot_dynamics(const Robot& robot, const DynamicsOptions& options = {});

}  // namespace inertia
