#include <inertia/articulated_body.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "core/arguments.hpp"
#include "dynamics/inertial_sums.hpp"
#include "dynamics/joint_tree.hpp"

// Everything is in the world's axes, but about each mover's own origin. Passing a value to the
// parent is then only a shift, and a small part far from the world's origin loses no digits.
namespace inertia {
namespace joint_tree {
namespace {

using Tree = ArticulatedBody::Tree;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Placed {
  // NOLINTNEXTLINE(modernize-use-equals-default): a vector would then fill them with zeros first.
  Placed() {}

  Matrix3 axes;
  /// From the parent's origin.
  Vector3 offset;
  Moments moments;
};

void check_size(const Tree& tree, const VectorXd& values, const char* name) {
  if (values.size() != tree.coordinates) {
    throw Error(ErrorCode::invalid_argument, fmt::format("the {} must have {} numbers, not {}",
                                                         name, tree.coordinates, values.size()));
  }
  argument::check_finite(values, name);
}

const Attachment& attachment_of(const Tree& tree, std::size_t segment) {
  if (segment >= tree.attachments.size()) argument::refuse("index", "past the last segment");
  return tree.attachments[segment];
}

Quaternion turn_by(const Vector3& rotation) {
  const double angle = std::hypot(rotation.x(), rotation.y(), rotation.z());
  return angle > 0 ? Quaternion(Eigen::AngleAxisd(angle, rotation / angle))
                   : Quaternion::Identity();
}

void apply_joint(const Mover& mover, const VectorXd& position, Placed& placed) {
  Matrix3& axes = placed.axes;
  for (Index i = mover.first; i < mover.first_turn; ++i)
    placed.offset += (position[i] - mover.reference) * axes.col(mover.axis_of(i));
  if (mover.end - mover.first_turn == 1) {
    const double angle = position[mover.first_turn] - mover.reference;
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    const Vector3 x = axes.col(0);
    axes.col(0) = cosine * x + sine * axes.col(1);
    axes.col(1) = cosine * axes.col(1) - sine * x;
  } else if (mover.end > mover.first_turn) {
    axes *= turn_by(position.segment<3>(mover.first_turn)).toRotationMatrix();
  }
}

void turn_moments(const Moments& own, const Matrix3& axes, Moments& turned) {
  turned.mass = own.mass;
  turned.first.noalias() = axes * own.first;
  const Matrix3 half = axes * own.tensor;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j)
      turned.tensor(i, j) = turned.tensor(j, i) = half.row(i).dot(axes.row(j));
  }
}

std::vector<Placed> place(const Tree& tree, const VectorXd& position) {
  check_size(tree, position, "position");
  std::vector<Placed> all(tree.movers.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Mover& mover = tree.movers[i];
    Placed& placed = all[i];
    if (mover.parent == world) {
      placed.axes = mover.rotation;
      placed.offset = mover.offset;
    } else {
      const Matrix3& above = all[mover.parent].axes;
      placed.axes.noalias() = above * mover.rotation;
      placed.offset.noalias() = above * mover.offset;
    }
    apply_joint(mover, position, placed);
    turn_moments(mover.moments, placed.axes, placed.moments);
  }
  return all;
}

// What the coordinates of `above` feel of the force and torque that accelerate `column`.
inline void set_entries(const Mover& above, const Matrix3& axes, const Vector3& force,
                        const Vector3& torque, Index column, MatrixXd& matrix) {
  const auto set = [&](Index row, double value) {
    matrix(row, column) = matrix(column, row) = value;
  };
  if (above.first + 1 == above.end && above.first == above.first_turn) {
    set(above.first, axes.col(2).dot(torque));
  } else {
    for (Index row = above.first; row < above.end; ++row)
      set(row, axes.col(above.axis_of(row)).dot(row < above.first_turn ? force : torque));
  }
}

// The composite rigid body algorithm. It leaves each mover with the moments of all that it carries.
MatrixXd composite_matrix(const Tree& tree, std::vector<Placed>& placed) {
  MatrixXd matrix = MatrixXd::Zero(tree.coordinates, tree.coordinates);
  for (std::size_t i = placed.size(); i-- > 0;) {
    const Mover& mover = tree.movers[i];
    const Moments& carried = placed[i].moments;
    for (Index column = mover.first; column < mover.end; ++column) {
      const Vector3 axis = placed[i].axes.col(mover.axis_of(column));
      const bool turns = column >= mover.first_turn;
      const Vector3 force = turns ? axis.cross(carried.first) : Vector3(carried.mass * axis);
      Vector3 torque = turns ? Vector3(carried.tensor * axis) : carried.first.cross(axis);
      for (std::size_t j = i; j != world; j = tree.movers[j].parent) {
        set_entries(tree.movers[j], placed[j].axes, force, torque, column, matrix);
        torque += placed[j].offset.cross(force);
      }
    }
    if (mover.parent != world) placed[mover.parent].moments.add(carried, placed[i].offset);
  }
  return matrix;
}

// A velocity or an acceleration of a mover's origin, or a force and its torque about that point.
struct Screw {
  Vector3 linear = Vector3::Zero();
  Vector3 angular = Vector3::Zero();
};

Screw joint_motion(const Mover& mover, const Matrix3& axes, const VectorXd& rates) {
  Screw motion;
  for (Index i = mover.first; i < mover.end; ++i)
    (i < mover.first_turn ? motion.linear : motion.angular) +=
        rates[i] * axes.col(mover.axis_of(i));
  return motion;
}

// The recursive Newton–Euler algorithm. Gravity is an acceleration of the world the other way.
VectorXd newton_euler(const Tree& tree, const std::vector<Placed>& placed, const VectorXd& velocity,
                      const VectorXd& acceleration, const Vector3& gravity) {
  check_size(tree, velocity, "velocity");
  check_size(tree, acceleration, "acceleration");
  argument::check_finite(gravity, "gravity");
  struct State {
    Vector3 spin;
    Screw acceleration;
    Screw load;
  };
  const State still{Vector3::Zero(), {-gravity}, {}};
  std::vector<State> states(placed.size(), still);
  for (std::size_t i = 0; i < placed.size(); ++i) {
    const Mover& mover = tree.movers[i];
    const State& above = mover.parent == world ? still : states[mover.parent];
    const Vector3& offset = placed[i].offset;
    const Screw rate = joint_motion(mover, placed[i].axes, velocity);
    const Screw gain = joint_motion(mover, placed[i].axes, acceleration);
    const Vector3 spin = above.spin + rate.angular;
    const Vector3 angular =
        above.acceleration.angular + gain.angular + above.spin.cross(rate.angular);
    const Vector3 linear = above.acceleration.linear + above.acceleration.angular.cross(offset) +
                           above.spin.cross(above.spin.cross(offset)) +
                           (above.spin + spin).cross(rate.linear) + gain.linear;
    const auto& [mass, first, tensor] = placed[i].moments;
    states[i] = {spin,
                 {linear, angular},
                 {mass * linear + angular.cross(first) + spin.cross(spin.cross(first)),
                  tensor * angular + spin.cross(tensor * spin) + first.cross(linear)}};
  }
  VectorXd torque(tree.coordinates);
  for (std::size_t i = placed.size(); i-- > 0;) {
    const Mover& mover = tree.movers[i];
    const Screw& load = states[i].load;
    for (Index k = mover.first; k < mover.end; ++k) {
      torque[k] = placed[i]
                      .axes.col(mover.axis_of(k))
                      .dot(k < mover.first_turn ? load.linear : load.angular);
    }
    if (mover.parent == world) continue;
    states[mover.parent].load.linear += load.linear;
    states[mover.parent].load.angular += load.angular + placed[i].offset.cross(load.linear);
  }
  return argument::in_range(std::move(torque), "torque");
}

// M = Lᵀ D L, from the leaves up, in which order L is as sparse as M.
class FactoredMass {
 public:
  FactoredMass(const Tree& tree, std::vector<Placed> placed)
      : factors_(argument::in_range(composite_matrix(tree, placed), "mass matrix")),
        above_(tree.coordinates) {
    VectorXd noise(tree.coordinates);
    for (std::size_t i = 0; i < placed.size(); ++i) {
      const Mover& mover = tree.movers[i];
      const Moments& carried = placed[i].moments;
      Index last = mover.parent == world ? -1 : tree.movers[mover.parent].end - 1;
      for (Index k = mover.first; k < mover.end; last = k++) {
        above_[k] = last;
        order_.push_back(k);
        noise[k] = 1e-14 * std::abs(k < mover.first_turn ? carried.mass : carried.tensor.trace());
      }
    }
    from_leaves_.assign(order_.rbegin(), order_.rend());
    for (const Index k : from_leaves_) eliminate(k, noise[k]);
  }

  /// Zero where the coordinate can move, with those below it, and move no mass.
  double pivot(Index k) const { return factors_(k, k); }

  /// L⁻ᵀ x
  VectorXd passed_up(VectorXd x) const {
    for (const Index k : from_leaves_) {
      for (Index i = above_[k]; i >= 0; i = above_[i]) x[i] -= factors_(i, k) * x[k];
    }
    return x;
  }

  VectorXd solve(const VectorXd& right) const {
    VectorXd x = passed_up(right);
    for (const Index k : order_) {
      if (pivot(k) == 0) {
        throw Error(ErrorCode::impossible_body,
                    fmt::format("the mass matrix is singular: coordinate {} moves no mass", k));
      }
      x[k] /= pivot(k);
      for (Index i = above_[k]; i >= 0; i = above_[i]) x[k] -= factors_(i, k) * x[i];
    }
    return x;
  }

 private:
  void eliminate(Index k, double noise) {
    if (pivot(k) < -noise)
      throw Error(ErrorCode::impossible_body, "the mass matrix has a negative eigenvalue");
    if (pivot(k) <= noise) factors_(k, k) = 0;
    for (Index i = above_[k]; i >= 0; i = above_[i]) {
      const double factor = pivot(k) > 0 ? factors_(i, k) / pivot(k) : 0;
      for (Index j = i; j >= 0; j = above_[j]) factors_(j, i) -= factor * factors_(j, k);
      factors_(i, k) = factor;
    }
  }

  MatrixXd factors_;
  std::vector<Index> above_;
  std::vector<Index> order_;
  std::vector<Index> from_leaves_;
};

}  // namespace
}  // namespace joint_tree

ArticulatedBody::ArticulatedBody(const std::vector<Segment>& segments)
    : tree_(std::make_shared<const Tree>(segments)) {}

Eigen::Index ArticulatedBody::coordinates() const { return tree_->coordinates; }

Eigen::Index ArticulatedBody::first_coordinate(std::size_t segment) const {
  return joint_tree::attachment_of(*tree_, segment).first_coordinate;
}

std::vector<Pose> ArticulatedBody::poses(const Vector& position) const {
  using namespace joint_tree;
  std::vector<Pose> movers;
  for (const Placed& placed : place(*tree_, position)) {
    const std::size_t parent = tree_->movers[movers.size()].parent;
    const Vector3 start = parent == world ? Vector3::Zero() : movers[parent].position;
    movers.push_back({argument::in_range<Vector3>(start + placed.offset, "position of a segment"),
                      Quaternion(placed.axes).normalized()});
  }
  std::vector<Pose> segments;
  segments.reserve(tree_->attachments.size());
  for (const Attachment& own : tree_->attachments) {
    Pose& pose =
        segments.emplace_back(own.mover == world ? own.pose : movers[own.mover] * own.pose);
    if (pose.rotation.w() < 0) pose.rotation.coeffs() *= -1;
  }
  return segments;
}

DeclaredInertial ArticulatedBody::whole_body(const Vector& position) const {
  const std::vector<Pose> frames = poses(position);
  std::vector<DeclaredInertial> parts;
  parts.reserve(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i)
    parts.push_back(placed_at(tree_->inertials[i], frames[i]));
  DeclaredInertial whole = sum_of(parts);
  argument::check_range(whole.inertia_about_center, "inertia tensor");
  return whole;
}

Eigen::MatrixXd ArticulatedBody::mass_matrix(const Vector& position) const {
  std::vector<joint_tree::Placed> placed = joint_tree::place(*tree_, position);
  Eigen::MatrixXd matrix = joint_tree::composite_matrix(*tree_, placed);
  // Whatever overflows reaches the diagonal.
  argument::check_range(matrix.diagonal(), "mass matrix");
  return matrix;
}

ArticulatedBody::Vector ArticulatedBody::gravity_torque(const Vector& position,
                                                        const Vector3& gravity) const {
  const Vector zero = Vector::Zero(coordinates());
  return inverse_dynamics(position, zero, zero, gravity);
}

ArticulatedBody::Vector ArticulatedBody::inverse_dynamics(const Vector& position,
                                                          const Vector& velocity,
                                                          const Vector& acceleration,
                                                          const Vector3& gravity) const {
  using namespace joint_tree;
  return newton_euler(*tree_, place(*tree_, position), velocity, acceleration, gravity);
}

ArticulatedBody::Vector ArticulatedBody::forward_dynamics(const Vector& position,
                                                          const Vector& velocity,
                                                          const Vector& torque,
                                                          const Vector3& gravity) const {
  using namespace joint_tree;
  check_size(*tree_, torque, "torque");
  std::vector<Placed> placed = place(*tree_, position);
  const Vector bias = newton_euler(*tree_, placed, velocity, Vector::Zero(coordinates()), gravity);
  return argument::in_range(FactoredMass(*tree_, std::move(placed)).solve(torque - bias),
                            "acceleration");
}

ArticulatedBody::Vector ArticulatedBody::advanced(const Vector& position,
                                                  const Vector& step) const {
  using namespace joint_tree;
  check_size(*tree_, position, "position");
  check_size(*tree_, step, "step");
  Vector next = position + step;
  for (const Mover& mover : tree_->movers) {
    const Index turns = mover.end - mover.first_turn;
    if (mover.end - mover.first == 1) continue;
    const auto rotation_in = [&](const Vector& values) -> Vector3 {
      if (turns == 1) return {0, 0, values[mover.first_turn]};
      return values.segment<3>(mover.first_turn);
    };
    const Quaternion now = turn_by(rotation_in(position));
    // The axes of half way make the step one of second order.
    const Vector3 slide = now * turn_by(rotation_in(step) / 2) *
                          joint_motion(mover, Matrix3::Identity(), step).linear;
    for (Index i = mover.first; i < mover.first_turn; ++i)
      next[i] = position[i] + slide[i - mover.first];
    if (turns == 1) continue;
    const Eigen::AngleAxisd turned(now * turn_by(rotation_in(step)));
    next.segment<3>(mover.first_turn) = turned.angle() * turned.axis();
  }
  return argument::in_range(std::move(next), "position");
}

ArticulatedBody::Jacobian ArticulatedBody::jacobian(const Vector& position, std::size_t segment,
                                                    const Vector3& point) const {
  using namespace joint_tree;
  argument::check_finite(point, "point");
  const Attachment& own = attachment_of(*tree_, segment);
  const std::vector<Placed> placed = place(*tree_, position);
  Jacobian columns = Jacobian::Zero(6, coordinates());
  if (own.mover == world) return columns;
  Vector3 arm = placed[own.mover].axes * (own.pose * point);
  for (std::size_t i = own.mover; i != world; i = tree_->movers[i].parent) {
    const Mover& mover = tree_->movers[i];
    for (Index k = mover.first; k < mover.end; ++k) {
      const Vector3 axis = placed[i].axes.col(mover.axis_of(k));
      columns.block<3, 1>(0, k) = k < mover.first_turn ? axis : axis.cross(arm);
      if (k >= mover.first_turn) columns.block<3, 1>(3, k) = axis;
    }
    arm += placed[i].offset;
  }
  return argument::in_range(std::move(columns), "Jacobian");
}

ArticulatedBody::Vector ArticulatedBody::contact_jacobian(const Vector& position,
                                                          std::size_t segment, const Vector3& point,
                                                          const Vector3& normal) const {
  const Vector3 direction = argument::direction(normal, "normal");
  const Jacobian columns = jacobian(position, segment, point);
  Vector row(coordinates());
  for (Eigen::Index k = 0; k < row.size(); ++k) {
    const Vector3 velocity = columns.block<3, 1>(0, k);
    // What rounding leaves of a right angle would give a vast effective mass, not an infinite one.
    const double along = direction.dot(velocity);
    row[k] = std::abs(along) > 1e-15 * velocity.norm() ? along : 0;
  }
  return row;
}

double ArticulatedBody::effective_mass(const Vector& position,
                                       const Vector& contact_jacobian) const {
  using namespace joint_tree;
  check_size(*tree_, contact_jacobian, "Jacobian");
  const FactoredMass mass(*tree_, place(*tree_, position));
  const Vector felt = mass.passed_up(contact_jacobian);
  const double noise = 1e-9 * contact_jacobian.norm();
  double give = 0;
  for (Index k = 0; k < felt.size(); ++k) {
    if (mass.pivot(k) > 0) {
      give += felt[k] * felt[k] / mass.pivot(k);
    } else if (std::abs(felt[k]) > noise) {
      return 0;
    }
  }
  return give > 0 ? 1 / give : std::numeric_limits<double>::infinity();
}

}  // namespace inertia
