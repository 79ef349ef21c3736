#pragma once

#include <cstddef>
#include <vector>

#include <inertia/articulated_body.hpp>

namespace inertia::joint_tree {

inline constexpr std::size_t world = static_cast<std::size_t>(-1);

/// Mass, its first moment and the tensor, about one point. These add, whatever their signs.
struct Moments {
  double mass;
  Vector3 first;
  Matrix3 tensor;

  /// `part` is about a point at `offset` from this one's.
  void add(const Moments& part, const Vector3& offset) {
    const Vector3 middle = part.first + 0.5 * part.mass * offset;
    const double xx = 2 * offset.x() * middle.x();
    const double yy = 2 * offset.y() * middle.y();
    const double zz = 2 * offset.z() * middle.z();
    const auto product = [&](int i, int j) {
      tensor(j, i) = tensor(i, j) +=
          part.tensor(i, j) - (offset[i] * middle[j] + offset[j] * middle[i]);
    };
    tensor(0, 0) += part.tensor(0, 0) + (yy + zz);
    tensor(1, 1) += part.tensor(1, 1) + (xx + zz);
    tensor(2, 2) += part.tensor(2, 2) + (xx + yy);
    product(0, 1);
    product(0, 2);
    product(1, 2);
    first += part.first + part.mass * offset;
    mass += part.mass;
  }
};

/// The segments that one joint moves as one. Its frame is at the joint's anchor, with z along the
/// joint's axis if it has one, so that each coordinate acts along one of the frame's axes.
struct Mover {
  std::size_t parent;
  JointType joint;
  /// Its coordinates are from `first` to before `end`, and those from `first_turn` on are turns.
  Eigen::Index first;
  Eigen::Index first_turn;
  Eigen::Index end;
  double reference;
  /// In the parent's frame, with the joint at its reference.
  Matrix3 rotation;
  Vector3 offset;
  Moments moments;

  /// Which axis of the frame a coordinate acts along.
  Eigen::Index axis_of(Eigen::Index coordinate) const {
    if (coordinate >= first_turn) return 3 - (end - coordinate);
    return end - first == 1 ? 2 : coordinate - first;
  }
};

struct Attachment {
  std::size_t mover;
  /// The segment's frame in the mover's.
  Pose pose;
  Eigen::Index first_coordinate;
};

}  // namespace inertia::joint_tree

struct inertia::ArticulatedBody::Tree {
  /// Each after its parent.
  std::vector<joint_tree::Mover> movers;
  /// One for each segment, as are the inertials.
  std::vector<joint_tree::Attachment> attachments;
  std::vector<DeclaredInertial> inertials;
  Eigen::Index coordinates = 0;

  explicit Tree(const std::vector<Segment>& segments);
};
