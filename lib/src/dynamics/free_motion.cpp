#include "dynamics/free_motion.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace inertia {
namespace {

/// The cosine of half an angle, and the sine of that half over the whole angle.
struct HalfAngle {
  double cosine;
  double sine_per_angle;
};

inline HalfAngle half_of(double squared_angle) {
  const double x = squared_angle / 4;
  if (x < 1e-3) {
    // Taylor's series is exact to the last bit here, and several times as fast.
    const double xx = x * x;
    return {(1 - x * (1.0 / 2)) + xx * ((1.0 / 24 - x * (1.0 / 720)) + xx * (1.0 / 40320)),
            (0.5 - x * (1.0 / 12)) + xx * (1.0 / 240 - x * (1.0 / 10080))};
  }
  const double half = std::sqrt(x);
  return {std::cos(half), std::sin(half) / (2 * half)};
}

/// The turn by axis × angle.
inline Quaternion turn_by(const Vector3& rotation) {
  const auto [cosine, factor] = half_of(rotation.squaredNorm());
  return {cosine, factor * rotation.x(), factor * rotation.y(), factor * rotation.z()};
}

/// A turn about one principal axis, by the cosine and sine of half its angle.
struct AxisTurn {
  AxisTurn() = default;
  explicit AxisTurn(double angle) {
    const HalfAngle half = half_of(angle * angle);
    c = half.cosine;
    s = half.sine_per_angle * angle;
  }

  /// What becomes of a fixed vector's component `a` in the turning axes, with `b` the next one.
  double turned(double a, double b) const { return (c * c - s * s) * a + 2 * c * s * b; }

  double c;
  double s;
};

/// The step is one chain of operations that wait for each other. Eigen would lengthen it, by
/// storing a 3-vector's entries singly and loading them in pairs.
using Triple = std::array<double, 3>;

template <class Matrix>
Triple times(const Matrix& m, const Triple& v) {
  const auto row = [&](int i) { return m(i, 0) * v[0] + m(i, 1) * v[1] + m(i, 2) * v[2]; };
  return {row(0), row(1), row(2)};
}

/// The energy is that of a sphere with the middle moment, plus one term for each of the other two
/// axes. Each alone is a steady turn. The sphere's commutes with both others, and those two take
/// turns symmetrically. A body with two equal moments therefore moves exactly. See Hairer,
/// Lubich and Wanner, "Geometric Numerical Integration", on splitting methods for the rigid body.
struct SplitTurn {
  void start(const RigidBody& body, double seconds) {
    const auto& [moments, axes] = body.properties().principal();
    const Vector3& world = body.angular_momentum();
    momentum = times(axes.transpose(), times(body.orientation().matrix().transpose(),
                                             {world.x(), world.y(), world.z()}));
    middle_rate = seconds / moments[1];
    half_rate = (seconds / moments[0] - middle_rate) / 2;
    last_rate = seconds / moments[2] - middle_rate;
  }

  void about_x() { a = AxisTurn(half_rate * momentum[0]); }
  void about_z() { b = AxisTurn(last_rate * a.turned(momentum[2], -momentum[1])); }
  void about_x_again() {
    c = AxisTurn(half_rate * b.turned(momentum[0], a.turned(momentum[1], momentum[2])));
  }

  /// The whole turn, in the principal axes.
  Quaternion product() const {
    const auto [x, y, z] = momentum;
    const Quaternion rest(b.c * (a.c * c.c - a.s * c.s), b.c * (a.c * c.s + a.s * c.c),
                          b.s * (a.c * c.s - a.s * c.c), b.s * (a.c * c.c + a.s * c.s));
    return turn_by({middle_rate * x, middle_rate * y, middle_rate * z}) * rest;
  }

  Triple momentum;
  double middle_rate;
  double half_rate;
  double last_rate;
  AxisTurn a;
  AxisTurn b;
  AxisTurn c;
};

}  // namespace

[[gnu::flatten]] void turn_freely(std::span<const RigidBody* const> bodies, double seconds,
                                  std::span<Quaternion> turned) {
  std::array<SplitTurn, most_turned_together> room;
  const std::span turns = std::span(room).first(bodies.size());
  for (std::size_t i = 0; i < turns.size(); ++i) turns[i].start(*bodies[i], seconds);
  for (SplitTurn& turn : turns) turn.about_x();
  for (SplitTurn& turn : turns) turn.about_z();
  for (SplitTurn& turn : turns) turn.about_x_again();
  for (std::size_t i = 0; i < turns.size(); ++i) turned[i] = turns[i].product();
  for (std::size_t i = 0; i < turns.size(); ++i) {
    Quaternion& turn = turned[i];
    const Triple in_body =
        times(bodies[i]->properties().principal().axes, {turn.x(), turn.y(), turn.z()});
    turn = bodies[i]->orientation().quaternion() *
           Quaternion(turn.w(), in_body[0], in_body[1], in_body[2]);
  }
}

[[gnu::flatten]] void drift_with_turn(RigidBody& body, double seconds,
                                      const Quaternion& orientation) {
  body.drift_to(body.center_of_mass() + seconds * body.velocity(),
                Orientation::from_quaternion(orientation));
}

[[gnu::flatten]] void drift_freely(RigidBody& body, double seconds) {
  std::array<Quaternion, 1> turned;
  turn_freely(std::array{&std::as_const(body)}, seconds, turned);
  drift_with_turn(body, seconds, turned[0]);
}

void drift_straight(RigidBody& body, double seconds) {
  const Vector3 angular_velocity = body.angular_velocity();
  drift_with_turn(body, seconds,
                  turn_by(seconds * angular_velocity) * body.orientation().quaternion());
  body.set_angular_velocity(angular_velocity);
}

}  // namespace inertia
