#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include <inertia/declared_inertial.hpp>
#include <inertia/joint_type.hpp>
#include <inertia/types.hpp>

namespace inertia {

/// A rigid part, and the joint that it hangs by. Later versions add fields at the end only.
struct Segment {
  /// The index of another segment. Empty for the world.
  std::optional<std::size_t> parent;
  JointType joint = JointType::fixed;
  /// Its frame in the parent's, with the joint at `reference`.
  Pose origin;
  /// In its own frame, and of any length but zero. For a planar joint, the plane's normal.
  Vector3 axis = Vector3::UnitX();
  DeclaredInertial inertial;
  /// The point that the joint turns about, in its own frame.
  Vector3 anchor = Vector3::Zero();
  /// Only for a joint of one coordinate.
  double reference = 0;
};

/// A tree of segments, or several. It holds no state, so threads may share one.
///
/// Positions, velocities, accelerations and torques have one number for each coordinate, in the
/// order of the segments. A joint's slides come before its turns: a planar joint has 2 and 1, a
/// ball 0 and 3, a floating joint 3 and 3. Three turns are a rotation vector. A position is
/// measured from Segment::origin, and a velocity along the segment's own axes where they are now.
///
/// Every function throws Error for a vector of another size, or one that is not finite.
class ArticulatedBody {
 public:
  using Vector = Eigen::VectorXd;
  using Jacobian = Eigen::Matrix<double, 6, Eigen::Dynamic>;

  /// Throws Error if the parents form a loop, a joint is `unknown`, or a number is not finite.
  /// Inertials are taken as they are, even impossible ones.
  explicit ArticulatedBody(const std::vector<Segment>& segments);

  /// How many there are in all.
  Eigen::Index coordinates() const;
  Eigen::Index first_coordinate(std::size_t segment) const;

  /// Each segment's frame in the world.
  std::vector<Pose> poses(const Vector& position) const;
  /// All segments as one, in the world's frame.
  DeclaredInertial whole_body(const Vector& position) const;

  /// M, such that the kinetic energy is ½ vᵀ M v.
  Eigen::MatrixXd mass_matrix(const Vector& position) const;
  /// What holds the body still. Gravity is an acceleration in the world's frame.
  Vector gravity_torque(const Vector& position, const Vector3& gravity = {0, 0, -9.81}) const;
  /// The torques that give this acceleration.
  Vector inverse_dynamics(const Vector& position, const Vector& velocity,
                          const Vector& acceleration, const Vector3& gravity = {0, 0, -9.81}) const;
  /// The acceleration that these torques give. Throws Error unless M is positive definite.
  Vector forward_dynamics(const Vector& position, const Vector& velocity, const Vector& torque,
                          const Vector3& gravity = {0, 0, -9.81}) const;
  /// The position after a short `step`, which is a velocity times a time.
  Vector advanced(const Vector& position, const Vector& step) const;

  /// From the velocity to [v, ω] in the world's axes, for a point in the segment's frame.
  Jacobian jacobian(const Vector& position, std::size_t segment, const Vector3& point) const;
  /// From the velocity to that point's speed along `normal`, which is in the world's axes.
  Vector contact_jacobian(const Vector& position, std::size_t segment, const Vector3& point,
                          const Vector3& normal) const;
  /// 1 / (J M⁻¹ Jᵀ): infinite if the point cannot move that way, and zero if it can without moving
  /// any mass. Throws Error if M has a negative eigenvalue, which only impossible inertials give.
  double effective_mass(const Vector& position, const Vector& contact_jacobian) const;

  /// Only the library looks into it.
  struct Tree;

 private:
  std::shared_ptr<const Tree> tree_;
};

}  // namespace inertia
