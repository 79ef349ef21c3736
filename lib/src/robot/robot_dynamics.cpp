#include <inertia/robot_dynamics.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <inertia/messages.hpp>
#include <inertia/quantity.hpp>

#include "core/rounded.hpp"
#include "dynamics/inertial_sums.hpp"
#include "io/text.hpp"
#include "robot/articulation.hpp"
#include "robot/possible.hpp"

namespace inertia::robot {
namespace {

void tell_of(std::vector<Finding>& findings, const char* code, const char* what,
             const std::vector<std::string>& names) {
  if (names.empty()) return;
  findings.push_back({code, fmt::format("{}: {}", what, some_names(names)), names.size()});
}

// What needs no geometry to be seen.
std::optional<Finding> fault_as_numbers(const Link& link) {
  const std::optional<WrittenInertial> written = written_inertial(link);
  if (!written || is_nothing(inertial_of(link))) return std::nullopt;
  const double mass = written->mass.value;
  if (mass > 0) return fault_of_tensor(*written);
  return Finding{"mass_not_positive", mass < 0 ? fmt::format("the mass is {} kg", rounded(mass))
                                               : "it has a tensor and no mass"};
}

void doubt_links(const Robot& robot, const KinematicTree& tree, std::vector<Finding>& findings) {
  const std::size_t count = robot.links.size();
  std::vector<bool> body_has_mass(count);
  std::vector<bool> body_has_tensor(count);
  std::vector<bool> carries_mass(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Link& link = robot.links[i];
    if (const auto fault = fault_as_numbers(link)) {
      findings.push_back({fault->code,
                          fmt::format("link {} is impossible, and was taken as it is: {}",
                                      reading::quote(link.name), fault->message),
                          1});
    }
    const DeclaredInertial inertial = inertial_of(link);
    if (is_nothing(inertial)) continue;
    const std::size_t body = tree.body_of[i];
    body_has_mass[body] = true;
    if (!inertial.inertia_about_center.isZero(0)) body_has_tensor[body] = true;
    for (std::size_t above = i; !carries_mass[above];) {
      carries_mass[above] = true;
      if (const auto joint = tree.joint_above[above]) above = robot.joints[*joint].parent;
    }
  }
  std::vector<std::string> missing;
  std::vector<std::string> massless;
  std::vector<std::string> points;
  std::vector<std::string> defaults;
  for (std::size_t i = 0; i < count; ++i) {
    const Link& link = robot.links[i];
    const std::size_t body = tree.body_of[i];
    const bool has_geometry = !link.visuals.empty() || !link.collisions.empty();
    const bool needs_none = link.inertial_source == InertialSource::unused || link.name == "world";
    if (has_geometry && !body_has_mass[body] && !needs_none) missing.push_back(link.name);
    if (body == i && tree.joint_above[i] && !carries_mass[i]) massless.push_back(link.name);
    if (inertial_of(link).mass > 0 && !body_has_tensor[body]) points.push_back(link.name);
    if (has_default_inertial(link)) defaults.push_back(link.name);
  }
  tell_of(findings, "missing_inertial",
          "these links have geometry and no mass, and count as nothing", missing);
  tell_of(findings, "massless_moving_link",
          "the mass matrix is singular, since the joints of these links move no mass", massless);
  tell_of(findings, "default_inertial",
          "these links state no mass, and count with their format's default", defaults);
  tell_of(findings, "point_mass", "these links have a mass and no tensor, and count as points",
          points);
}

std::vector<Finding> doubts_about(const Robot& robot, const Articulation& articulation) {
  const KinematicTree& tree = articulation.tree;
  std::vector<Finding> findings = reader_findings(robot);
  doubt_links(robot, tree, findings);
  std::vector<std::string> unknown;
  std::vector<std::string> mimics;
  for (const Joint& joint : robot.joints) {
    if (joint.type == JointType::unknown) unknown.push_back(joint.name);
    if (joint.mimic && joint.type != JointType::fixed) mimics.push_back(joint.name);
  }
  std::vector<std::string> roots;
  for (std::size_t i = 0; i < robot.links.size(); ++i) {
    if (!tree.joint_above[i]) roots.push_back(robot.links[i].name);
  }
  tell_of(findings, "unknown_joint", "these joints are of no known type, and were held still",
          unknown);
  tell_of(findings, "mimic_joint",
          "these joints mimic another, but have their own rows and torques, as if they were free",
          mimics);
  if (roots.size() > 1)
    tell_of(findings, "several_roots", "no joint connects these links, and all count", roots);
  return findings;
}

std::size_t joint_named(const Robot& robot, const Articulation& articulation,
                        const std::string& name) {
  std::vector<std::string> names;
  for (const MovingJoint& joint : articulation.joints) {
    if (joint.name == name) return names.size();
    names.push_back(joint.name);
  }
  const auto still = std::ranges::find(robot.joints, name, &Joint::name);
  throw Error(
      ErrorCode::invalid_argument,
      still != robot.joints.end()
          ? fmt::format("joint '{}' does not move: its type is {}", name, to_string(still->type))
          : "there is no joint named '" + name + "'" + did_you_mean(name, names),
      robot.source);
}

bool is_outside(const JointLimits& limits, double value) {
  // Equal limits are how many files say that there are none. 90deg is within 1.57.
  if (limits.lower >= limits.upper && limits.upper) return false;
  constexpr double slack = 2e-3;
  return value < limits.lower.value_or(value) - slack ||
         value > limits.upper.value_or(value) + slack;
}

void set_position(const Robot& robot, const Articulation& articulation,
                  const DynamicsOptions& options, RobotDynamics& dynamics) {
  dynamics.position = articulation.zero_position();
  std::vector<bool> given(articulation.joints.size());
  std::vector<std::string> outside;
  for (const auto& [name, values] : options.joints) {
    const std::size_t index = joint_named(robot, articulation, name);
    const MovingJoint& joint = articulation.joints[index];
    given[index] = true;
    try {
      if (std::ssize(values) != joint.count) {
        throw Error(ErrorCode::invalid_argument,
                    fmt::format("it takes {} {}, not {}", joint.count,
                                joint.count == 1 ? "number" : "numbers", values.size()));
      }
      for (Eigen::Index i = 0; i < joint.count; ++i) {
        const bool slides = dynamics.coordinates[joint.first + i].slides;
        dynamics.position[joint.first + i] =
            parse_quantity(values[i], slides ? Quantity::length : Quantity::angle);
      }
    } catch (const Error& error) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("{} joint '{}': {}", to_string(joint.type), name, error.cause()));
    }
    if (joint.count == 1 && is_outside(joint.joint->limits, dynamics.position[joint.first]))
      outside.push_back(name);
  }
  articulation.follow_leaders(dynamics.position, given);
  tell_of(dynamics.findings, "outside_limits",
          "these joints were put past their limits (a bare number is in radians or metres)",
          outside);
}

void add_contact(const Robot& robot, const ArticulatedRobot& model, const LinkContact& where,
                 RobotDynamics& dynamics) {
  const std::size_t segment = model.segment_of_link[link_named(robot, where.link)];
  ContactResponse response{
      where, model.body.contact_jacobian(dynamics.position, segment, where.point, where.normal)};
  try {
    response.effective_mass = model.body.effective_mass(dynamics.position, response.jacobian);
  } catch (const Error& error) {
    dynamics.findings.push_back(
        {"no_effective_mass", "there is no effective mass, because " + error.cause()});
  }
  dynamics.contact = std::move(response);
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

ArticulatedRobot articulate(const Robot& robot, bool floating) {
  robot::Articulation articulation = robot::articulation_of(robot, floating);
  articulation.model.findings = robot::doubts_about(robot, articulation);
  return std::move(articulation.model);
}

RobotDynamics robot_dynamics(const Robot& robot, const DynamicsOptions& options) {
  const robot::Articulation articulation = robot::articulation_of(robot, options.floating);
  const ArticulatedRobot& model = articulation.model;
  if (model.coordinates.size() > most_coordinates) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the joints have {} coordinates, and a mass matrix may have {} rows",
                            model.coordinates.size(), most_coordinates),
                robot.source);
  }
  RobotDynamics dynamics{.name = robot.name,
                         .coordinates = model.coordinates,
                         .findings = robot::doubts_about(robot, articulation)};
  for (const robot::MovingJoint& joint : articulation.joints) dynamics.joints.push_back(joint.name);
  robot::set_position(robot, articulation, options, dynamics);
  dynamics.whole = model.body.whole_body(dynamics.position);
  if (dynamics.whole.mass == 0)
    dynamics.findings.push_back({"no_mass", "the robot has no mass, and so no centre of mass"});
  dynamics.mass_matrix = model.body.mass_matrix(dynamics.position);
  dynamics.gravity_torque = model.body.gravity_torque(dynamics.position);
  dynamics.link_poses = articulation.link_poses(dynamics.position);
  if (options.contact) robot::add_contact(robot, model, *options.contact, dynamics);
  return dynamics;
}

}  // namespace inertia
