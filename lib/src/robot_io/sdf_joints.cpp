#include "robot_io/sdf_joints.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/groups.hpp"
#include "io/text.hpp"

namespace inertia::robot {
namespace {

// SDF's way to say "none" is ±1e16, infinity or the largest double.
std::optional<double> sdf_limit(const XmlElement& axis, const char* name) {
  const std::optional<Number> number =
      parse_number(axis.child("limit").child(name).text_or(own_text));
  if (!number || std::abs(number->value) >= 1e16) return std::nullopt;
  return number->value;
}

JointType sdf_joint_type(std::string_view name) {
  using enum JointType;
  if (name == "universal" || name == "revolute2") return revolute;
  for (const JointType type : {fixed, revolute, continuous, prismatic, ball}) {
    if (name == to_string(type)) return type;
  }
  return unknown;
}

}  // namespace

std::pair<int, int> sdf_version(const XmlSource& source) {
  const std::string text = source.root().text("version");
  std::pair version(1, 0);
  if (text.starts_with("1.")) std::from_chars(&text[2], text.data() + text.size(), version.second);
  // Before 1.2 every value was an attribute, and libsdformat no longer reads those.
  if (version.second < 2)
    source.root().refuse("version", "1.2 or a later 1.x", ErrorCode::unsupported_format);
  return version;
}

Joint SdfJoints::motion_of(const XmlElement& element, const char* axis_name,
                           const std::string& prefix, const Pose& frame, FrameGraph& frames) {
  using enum JointType;
  Joint joint{.name = prefix + element.text_or("name"),
              .type = sdf_joint_type(element.text("type")),
              .axis = frame.rotation * Vector3::UnitZ(),
              .line = element.line(),
              .anchor = frame.position};
  if (joint.type == fixed || joint.type == ball) return joint;
  const XmlElement axis = element.child(axis_name);
  file_.read_leniently(element, [&] {
    const XmlElement xyz = axis.child("xyz");
    Quaternion axes = frame.rotation;
    if (xyz.has("expressed_in")) {
      axes = frames.pose_of(xyz.text("expressed_in"), xyz).rotation;
    } else if (sdf_version(element.source()) < std::pair(1, 5) ||
               sdf_flag(axis.child("use_parent_model_frame"))) {
      axes.setIdentity();
    }
    joint.axis = axes * (xyz.has(own_text) ? direction_of(xyz, own_text) : Vector3::UnitZ());
  });
  if (const XmlElement mimic = axis.child("mimic")) {
    file_.read_leniently(element, [&] {
      const double factor = mimic.child("multiplier").number_or(own_text, 1);
      joint.mimic = {prefix + mimic.text("joint") + (mimic.text_or("axis") == "axis2" ? ".2" : ""),
                     factor,
                     mimic.child("offset").number_or(own_text, 0) -
                         factor * mimic.child("reference").number_or(own_text, 0)};
    });
  }
  JointLimits& limits = joint.limits;
  if (joint.type != continuous) limits = {sdf_limit(axis, "lower"), sdf_limit(axis, "upper")};
  if (joint.type == revolute && !limits.lower && !limits.upper) joint.type = continuous;
  if (const auto effort = sdf_limit(axis, "effort"); effort >= 0) limits.effort = effort;
  if (const auto velocity = sdf_limit(axis, "velocity"); velocity >= 0) limits.velocity = velocity;
  return joint;
}

void SdfJoints::add(const XmlElement& element, const std::string& prefix, Ends ends,
                    const Pose& frame, FrameGraph& frames) {
  const std::string type = element.text("type");
  const std::optional<std::size_t> holder = ends.child ? ends.child : ends.parent;
  if (!holder) element.fail("the joint connects the world to itself");
  if (type == "gearbox") {
    file_.note(element, "closed_loop", "a gearbox only couples other joints, so it was left out");
    return;
  }
  Pending joint{element, ends, {motion_of(element, "axis", prefix, frame, frames)}, *holder};
  if (type == "universal" || type == "revolute2") {
    joint.motions.push_back(motion_of(element, "axis2", prefix, frame, frames));
    joint.motions.back().name += ".2";
  }
  if (joint.motions.front().type == JointType::unknown)
    file_.note(element, "odd_joint",
               "the motion of type " + reading::quote(type) + " is not known");
  const Pose from_model = file_.robot.links[*holder].root_pose.inverse();
  for (Joint& motion : joint.motions) {
    motion.axis = from_model.rotation * motion.axis;
    motion.anchor = from_model * motion.anchor;
  }
  pending_.push_back(std::move(joint));
}

void SdfJoints::connect(Pending& joint, std::size_t parent, std::size_t child,
                        bool reversed) const {
  const std::vector<Link>& links = file_.robot.links;
  const Pose from_holder = child == joint.holder
                               ? Pose{}
                               : links[child].root_pose.inverse() * links[joint.holder].root_pose;
  // With the opposite axis, a joint's value keeps its meaning.
  if (reversed) std::reverse(joint.motions.begin(), joint.motions.end());
  for (Joint& motion : joint.motions) {
    motion.parent = parent;
    motion.child = child;
    motion.axis = (from_holder.rotation * motion.axis).normalized() * (reversed ? -1 : 1);
    motion.anchor = from_holder * motion.anchor;
  }
  joint.motions.front().origin = links[parent].root_pose.inverse() * links[child].root_pose;
}

SdfJoints::Forest SdfJoints::forest_of(std::vector<std::array<std::size_t, 2>> ends,
                                       std::size_t count) {
  DisjointSets connected(count);
  std::vector<bool> has_parent(count);
  std::vector<bool> kept(ends.size());
  std::vector<std::vector<std::size_t>> joints_at(count);
  // Those that make a tree as they are come first.
  for (const bool as_given : {true, false}) {
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const auto [parent, child] = ends[i];
      if (as_given && has_parent[child]) continue;
      if (connected.find(parent) == connected.find(child)) continue;
      connected.join(parent, child);
      kept[i] = has_parent[child] = true;
      for (const std::size_t link : ends[i]) joints_at[link].push_back(i);
    }
  }
  return {std::move(ends), std::move(has_parent), std::move(kept), std::move(joints_at)};
}

void SdfJoints::hang_from(std::size_t root, const Forest& forest, std::vector<bool>& reached) {
  reached[root] = true;
  std::vector<std::size_t> order{root};
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::size_t link = order[next];
    for (const std::size_t i : forest.joints_at[link]) {
      const bool reversed = forest.ends[i][1] == link;
      const std::size_t other = forest.ends[i][reversed ? 0 : 1];
      if (reached[other]) continue;
      reached[other] = true;
      connect(pending_[i], link, other, reversed);
      order.push_back(other);
    }
  }
}

void SdfJoints::finish() {
  std::optional<std::size_t> world;
  std::vector<std::array<std::size_t, 2>> ends;
  for (const Pending& joint : pending_) {
    if (!world && (!joint.ends.parent || !joint.ends.child))
      world = file_.add_link({.name = "world"}, joint.element, {});
    ends.push_back({joint.ends.parent.value_or(world.value_or(0)),
                    joint.ends.child.value_or(world.value_or(0))});
  }
  const std::size_t count = file_.robot.links.size();
  const Forest forest = forest_of(std::move(ends), count);
  std::vector<bool> reached(count);
  if (world) hang_from(*world, forest, reached);
  for (std::size_t i = 0; i < count; ++i) {
    if (!forest.has_parent[i] && !reached[i]) hang_from(i, forest, reached);
  }
  std::vector<Joint>& joints = file_.robot.joints;
  for (std::size_t i = 0; i < pending_.size(); ++i) {
    if (forest.kept[i]) {
      joints.insert(joints.end(), pending_[i].motions.begin(), pending_[i].motions.end());
    } else {
      file_.note(pending_[i].element, "closed_loop", "it closes a loop, so it was left out");
    }
  }
  for (const Joint& joint : joints) file_.robot.links[joint.child].root_pose = {};
}

}  // namespace inertia::robot
