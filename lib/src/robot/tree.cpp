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
  std::vector<const Joint*> above(count);
  std::vector<std::vector<const Joint*>> below(count);
  for (const Joint& joint : robot.joints) {
    if (joint.parent >= count || joint.child >= count)
      throw fault(joint, "joint " + quote(joint.name) + " has an index past the last link");
    if (above[joint.child] != nullptr)
      throw fault(joint, "link " + quote(robot.links[joint.child].name) + " has two parents");
    above[joint.child] = &joint;
    below[joint.parent].push_back(&joint);
  }
  const std::size_t unreached = count;
  KinematicTree tree{std::vector<Pose>(count), std::vector(count, unreached),
                     std::vector<std::vector<std::size_t>>(count),
                     std::vector<std::optional<std::size_t>>(count)};
  for (std::size_t i = 0; i < robot.joints.size(); ++i) tree.joint_above[robot.joints[i].child] = i;
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < count; ++i) {
    if (above[i] == nullptr) tree.body_of[i] = order.emplace_back(i);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const Joint* joint : below[order[next]]) {
      invariant(tree.body_of[joint->child] == unreached, "a link is reached once");
      tree.root_from_link[joint->child] = tree.root_from_link[joint->parent] * joint->origin;
      tree.body_of[joint->child] =
          joint->type == JointType::fixed ? tree.body_of[joint->parent] : joint->child;
      order.push_back(joint->child);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (tree.body_of[i] == unreached)
      throw fault(*above[i],
                  "the joints above link " + quote(robot.links[i].name) + " form a loop");
    tree.links_of_body[tree.body_of[i]].push_back(i);
  }
  return tree;
}

}  // namespace inertia::robot
