#include "robot/tree.hpp"

#include "core/invariant.hpp"
#include "io/text.hpp"

namespace inertia::robot {

KinematicTree tree_of(const Robot& robot) {
  using reading::quote;
  const std::size_t count = robot.links.size();
  const auto fault = [&](const Joint& joint, const std::string& cause) {
    return Error(ErrorCode::malformed, cause, robot.source, joint.line);
  };
  const std::size_t unreached = count;
  KinematicTree tree{std::vector<Pose>(count), std::vector(count, unreached),
                     std::vector<std::vector<std::size_t>>(count),
                     std::vector<std::optional<std::size_t>>(count)};
  std::vector<std::vector<const Joint*>> above(count);
  std::vector<std::vector<std::size_t>> children(count);
  for (std::size_t i = 0; i < robot.joints.size(); ++i) {
    const Joint& joint = robot.joints[i];
    if (joint.parent >= count || joint.child >= count)
      throw fault(joint, "joint " + quote(joint.name) + " has an index past the last link");
    std::vector<const Joint*>& stack = above[joint.child];
    if (stack.empty()) {
      children[joint.parent].push_back(joint.child);
      tree.joint_above[joint.child] = i;
    } else if (stack.front()->parent != joint.parent) {
      throw fault(joint, "link " + quote(robot.links[joint.child].name) + " has two parents");
    }
    stack.push_back(&joint);
  }
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < count; ++i) {
    if (!above[i].empty()) continue;
    tree.body_of[i] = order.emplace_back(i);
    tree.root_from_link[i] = robot.links[i].root_pose;
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::size_t parent = order[next];
    for (const std::size_t child : children[parent]) {
      invariant(tree.body_of[child] == unreached, "a link is reached once");
      tree.root_from_link[child] = tree.root_from_link[parent];
      tree.body_of[child] = tree.body_of[parent];
      for (const Joint* joint : above[child]) {
        tree.root_from_link[child] = tree.root_from_link[child] * joint->origin;
        if (joint->type != JointType::fixed) tree.body_of[child] = child;
      }
      order.push_back(child);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (tree.body_of[i] == unreached)
      throw fault(*above[i].front(),
                  "the joints above link " + quote(robot.links[i].name) + " form a loop");
    tree.links_of_body[tree.body_of[i]].push_back(i);
  }
  return tree;
}

}  // namespace inertia::robot
