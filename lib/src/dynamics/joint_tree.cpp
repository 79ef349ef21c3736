#include "dynamics/joint_tree.hpp"

#include <utility>

#include "core/arguments.hpp"
#include "core/tensor.hpp"
#include "dynamics/inertial_sums.hpp"

namespace inertia {
namespace joint_tree {
namespace {

// How many slides, and how many turns.
std::pair<int, int> freedoms_of(JointType joint) {
  switch (joint) {
    case JointType::fixed:
      return {0, 0};
    case JointType::revolute:
    case JointType::continuous:
      return {0, 1};
    case JointType::prismatic:
      return {1, 0};
    case JointType::planar:
      return {2, 1};
    case JointType::ball:
      return {0, 3};
    case JointType::floating:
      return {3, 3};
    case JointType::unknown:
      break;
  }
  argument::refuse("type of a joint", "unknown");
}

// Its x follows the axis that `z` is nearest to, so the plane across y has z and then x.
Quaternion frame_along(const Vector3& z) {
  Eigen::Index nearest = 0;
  z.cwiseAbs().maxCoeff(&nearest);
  const Eigen::Index next = (nearest + 1) % 3;
  const Vector3 x = (Vector3::Unit(next) - z[next] * z).normalized();
  Matrix3 axes;
  axes << x, z.cross(x), z;
  return Quaternion(axes);
}

Pose checked_origin(const Segment& segment) {
  const DeclaredInertial& inertial = segment.inertial;
  argument::check_finite(segment.origin.position, "origin of a segment");
  argument::check_finite(segment.anchor, "anchor of a joint");
  argument::check_finite(Vector3(inertial.mass, segment.reference, 0), "mass or the reference");
  argument::check_finite(inertial.center_of_mass, "centre of mass");
  argument::check_finite(inertial.inertia_about_center, "inertia tensor");
  if (!inertial.inertia_about_center.isApprox(inertial.inertia_about_center.transpose()))
    argument::refuse("inertia tensor", "not symmetric");
  const Eigen::Vector4d rotation = segment.origin.rotation.coeffs();
  return {segment.origin.position, Quaternion(argument::direction(rotation, "quaternion"))};
}

std::vector<std::size_t> parents_first(const std::vector<Segment>& segments) {
  std::vector<std::size_t> order;
  std::vector<std::vector<std::size_t>> children(segments.size());
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const auto& parent = segments[i].parent;
    if (parent && *parent >= segments.size()) argument::refuse("parent", "past the last segment");
    (parent ? children[*parent] : order).push_back(i);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const std::size_t child : children[order[next]]) order.push_back(child);
  }
  if (order.size() < segments.size()) argument::refuse("chain of a segment's parents", "a loop");
  return order;
}

Moments moments_of(const DeclaredInertial& inertial) {
  const auto& [mass, center, tensor] = inertial;
  return {mass, mass * center, tensor + point_inertia(mass, center)};
}

}  // namespace
}  // namespace joint_tree

ArticulatedBody::Tree::Tree(const std::vector<Segment>& segments) {
  using namespace joint_tree;
  for (const Segment& segment : segments) {
    const auto [slides, turns] = freedoms_of(segment.joint);
    attachments.push_back({world, {}, coordinates});
    inertials.push_back(segment.inertial);
    coordinates += slides + turns;
  }
  for (const std::size_t i : parents_first(segments)) {
    const Segment& segment = segments[i];
    Attachment& own = attachments[i];
    own.pose = checked_origin(segment);
    if (segment.parent) {
      own.mover = attachments[*segment.parent].mover;
      own.pose = attachments[*segment.parent].pose * own.pose;
    }
    if (const auto [slides, turns] = freedoms_of(segment.joint); slides + turns > 0) {
      Pose joint{segment.anchor};
      if (turns < 3) joint.rotation = frame_along(argument::direction(segment.axis, "axis"));
      const Pose placed = own.pose * joint;
      const Eigen::Index first = own.first_coordinate;
      movers.push_back({own.mover, segment.joint, first, first + slides, first + slides + turns,
                        slides + turns == 1 ? segment.reference : 0,
                        placed.rotation.toRotationMatrix(), placed.position, moments_of({})});
      own.mover = movers.size() - 1;
      own.pose = joint.inverse();
    }
    if (own.mover != world)
      movers[own.mover].moments.add(moments_of(placed_at(segment.inertial, own.pose)),
                                    Vector3::Zero());
  }
}

}  // namespace inertia
