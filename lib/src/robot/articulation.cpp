#include "robot/articulation.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include <inertia/messages.hpp>

#include "dynamics/inertial_sums.hpp"
#include "io/text.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

// A slide is named by one letter, and a turn by two. A joint's only coordinate needs no name.
std::vector<std::string_view> coordinate_suffixes(JointType type) {
  if (type == JointType::floating) return {"x", "y", "z", "rx", "ry", "rz"};
  if (type == JointType::planar) return {"x", "y", "rz"};
  if (type == JointType::ball) return {"rx", "ry", "rz"};
  return {""};
}

// For each root, whether it is only the massless world of bodies that float already.
std::vector<bool> hold_only_floating(const Robot& robot, const KinematicTree& tree) {
  std::vector<bool> floats(robot.links.size());
  for (const Joint& joint : robot.joints) {
    if (joint.type == JointType::floating) floats[tree.body_of[joint.parent]] = true;
  }
  for (const Joint& joint : robot.joints) {
    if (joint.type != JointType::floating && joint.type != JointType::fixed)
      floats[tree.body_of[joint.parent]] = false;
  }
  for (std::size_t i = 0; i < floats.size(); ++i) {
    if (!is_nothing(inertial_of(robot.links[i]))) floats[tree.body_of[i]] = false;
  }
  return floats;
}

class Articulator {
 public:
  Articulator(const Robot& robot, bool floating)
      : robot_(robot), tree_(tree_of(robot)), segment_of_link_(robot.links.size()) {
    for (const Joint& joint : robot.joints) own_names_.insert(joint.name);
    add_roots(floating);
    add_joints();
    for (std::size_t i = 0; i < robot.links.size(); ++i)
      segments_[segment_of_link_[i]].inertial = inertial_of(robot.links[i]);
  }

  Articulation result() && {
    return {{ArticulatedBody(segments_), std::move(coordinates_), std::move(segment_of_link_)},
            std::move(tree_),
            std::move(moving_)};
  }

 private:
  void add_roots(bool floating) {
    const std::vector<bool> floats = hold_only_floating(robot_, tree_);
    const auto roots = std::count(tree_.joint_above.begin(), tree_.joint_above.end(), std::nullopt);
    for (std::size_t i = 0; i < robot_.links.size(); ++i) {
      if (tree_.joint_above[i]) continue;
      const Link& link = robot_.links[i];
      segment_of_link_[i] = segments_.size();
      segments_.push_back({.origin = link.root_pose});
      if (!floating || floats[i]) continue;
      segments_.back().joint = JointType::floating;
      add_coordinates((roots == 1 ? "root" : link.name) + "_joint", JointType::floating, nullptr);
    }
  }

  // A link is the last segment of the stack of joints above it.
  void add_joints() {
    const std::size_t first = segments_.size();
    std::vector<std::optional<std::size_t>> stacked_on;
    for (std::size_t i = 0; i < robot_.joints.size(); ++i) {
      const std::size_t child = robot_.joints[i].child;
      stacked_on.emplace_back();
      if (tree_.joint_above[child] != i) stacked_on.back() = segment_of_link_[child];
      segment_of_link_[child] = first + i;
    }
    for (std::size_t i = 0; i < robot_.joints.size(); ++i) {
      const Joint& joint = robot_.joints[i];
      const JointType type = joint.type == JointType::unknown ? JointType::fixed : joint.type;
      segments_.push_back({stacked_on[i].value_or(segment_of_link_[joint.parent]),
                           type,
                           joint.origin,
                           joint.axis,
                           {},
                           joint.anchor,
                           joint.reference});
      if (type == JointType::fixed) continue;
      add_coordinates(joint.name.empty() ? robot_.links[joint.child].name + "_joint" : joint.name,
                      type, &joint);
    }
  }

  // A name that we make up, or that the robot has twice, gets a number.
  void add_coordinates(const std::string& wanted, JointType type, const Joint* joint) {
    const bool own = joint != nullptr && !joint->name.empty();
    std::string name = wanted;
    while (taken_.contains(name) || (own_names_.contains(name) && !(own && name == wanted)))
      name = fmt::format("{}_{}", wanted, ++repeats_[wanted] + 1);
    taken_.insert(name);
    const std::vector<std::string_view> suffixes = coordinate_suffixes(type);
    moving_.push_back({name, type, joint, std::ssize(coordinates_), std::ssize(suffixes)});
    for (const std::string_view suffix : suffixes) {
      coordinates_.push_back({suffix.empty() ? name : fmt::format("{}.{}", name, suffix), name,
                              type == JointType::prismatic || suffix.size() == 1});
    }
  }

  const Robot& robot_;
  KinematicTree tree_;
  std::vector<std::size_t> segment_of_link_;
  std::vector<Segment> segments_;
  std::vector<Coordinate> coordinates_;
  std::vector<MovingJoint> moving_;
  std::set<std::string> own_names_;
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

}  // namespace

std::vector<Pose> Articulation::link_poses(const Eigen::VectorXd& position) const {
  const std::vector<Pose> segments = model.body.poses(position);
  std::vector<Pose> links;
  links.reserve(model.segment_of_link.size());
  for (const std::size_t segment : model.segment_of_link) links.push_back(segments[segment]);
  return links;
}

void Articulation::follow_leaders(Eigen::VectorXd& position, const std::vector<bool>& held) const {
  std::map<std::string_view, Eigen::Index> leaders;
  std::vector<const MovingJoint*> followers;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const MovingJoint& moving = joints[i];
    if (moving.count != 1) continue;
    leaders.emplace(moving.name, moving.first);
    if (held.empty() || !held[i]) followers.push_back(&moving);
  }
  // A leader may follow in turn. The rounds are counted, since joints may follow each other.
  constexpr int most_rounds = 16;
  bool moved = true;
  for (int round = 0; moved && round < most_rounds; ++round) {
    moved = false;
    for (const MovingJoint* follower : followers) {
      const auto& mimic = follower->joint->mimic;
      if (!mimic) continue;
      const auto leader = leaders.find(mimic->joint);
      if (leader == leaders.end()) continue;
      const double value = mimic->multiplier * position[leader->second] + mimic->offset;
      moved = moved || value != position[follower->first];
      position[follower->first] = value;
    }
  }
}

Articulation articulation_of(const Robot& robot, bool floating) {
  check_values(robot);
  return Articulator(robot, floating).result();
}

std::size_t link_named(const Robot& robot, const std::string& name) {
  std::vector<std::string> names;
  for (const Link& link : robot.links) {
    if (link.name == name) return names.size();
    names.push_back(link.name);
  }
  throw Error(ErrorCode::invalid_argument,
              "there is no link named '" + name + "'" + did_you_mean(name, names), robot.source);
}

std::vector<Finding> reader_findings(const Robot& robot) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> links_with;
  for (const Link& link : robot.links) {
    for (const Finding& finding : link.findings)
      links_with[{finding.code, finding.message}].push_back(link.name);
  }
  std::vector<Finding> findings = robot.findings;
  for (const auto& [what, names] : links_with) {
    findings.push_back({what.first,
                        fmt::format("{} {}: {}", names.size() == 1 ? "link" : "links",
                                    some_names(names), what.second),
                        names.size()});
  }
  return findings;
}

std::string some_names(const std::vector<std::string>& names) {
  constexpr std::size_t most = 6;
  std::string text;
  for (std::size_t i = 0; i < std::min(most, names.size()); ++i)
    text += (i > 0 ? ", " : "") + reading::quote(names[i]);
  return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

}  // namespace inertia::robot
