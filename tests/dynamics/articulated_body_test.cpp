#include <inertia/articulated_body.hpp>

#include <cmath>
#include <vector>

#include "dynamics/moving_bodies.hpp"

namespace inertia::test {
namespace {

using Eigen::VectorXd;

VectorXd numbers(std::vector<double> values) {
  return VectorXd::Map(values.data(), std::ssize(values));
}

Segment hinged(std::optional<std::size_t> parent, const Vector3& at, const DeclaredInertial& body) {
  return {parent, JointType::revolute, {at}, Vector3::UnitZ(), body};
}

// The textbook's closed form, for two links in the plane with gravity along −y.
TEST(ArticulatedBody, IsTheDoublePendulum) {
  const double m1 = 3;
  const double m2 = 2;
  const double l1 = 0.7;
  const double c1 = 0.4;
  const double c2 = 0.25;
  const double i1 = 0.11;
  const double i2 = 0.05;
  const double g = 9.81;
  const ArticulatedBody arm({hinged({}, {0, 0, 0}, {m1, {c1, 0, 0}, diagonal(0.01, 0.1, i1)}),
                             hinged(0, {l1, 0, 0}, {m2, {c2, 0, 0}, diagonal(0.01, 0.04, i2)})});
  const VectorXd q = numbers({0.3, -1.1});
  const VectorXd v = numbers({2, -0.6});
  const VectorXd a = numbers({0.5, 4});
  const double m22 = i2 + m2 * c2 * c2;
  const double m12 = m22 + m2 * l1 * c2 * std::cos(q[1]);
  const double m11 = i1 + m1 * c1 * c1 + m2 * l1 * l1 + 2 * m12 - m22;
  const double h = m2 * l1 * c2 * std::sin(q[1]);
  const double g2 = m2 * g * c2 * std::cos(q[0] + q[1]);
  const double g1 = (m1 * c1 + m2 * l1) * g * std::cos(q[0]) + g2;
  const VectorXd torque = numbers({m11 * a[0] + m12 * a[1] - h * v[1] * (2 * v[0] + v[1]) + g1,
                                   m12 * a[0] + m22 * a[1] + h * v[0] * v[0] + g2});
  EXPECT_TRUE(near(arm.mass_matrix(q).reshaped(), numbers({m11, m12, m12, m22}), 1e-15));
  EXPECT_TRUE(near(arm.gravity_torque(q, {0, -g, 0}), numbers({g1, g2}), 1e-15));
  EXPECT_TRUE(near(arm.inverse_dynamics(q, v, a, {0, -g, 0}), torque, 1e-15));
  EXPECT_TRUE(near(arm.forward_dynamics(q, v, torque, {0, -g, 0}), a, 1e-14));

  const VectorXd j = numbers({l1 * std::cos(q[0]) + 0.5 * std::cos(-0.8), 0.5 * std::cos(-0.8)});
  EXPECT_TRUE(near(arm.contact_jacobian(q, 1, {0.5, 0, 0}, {0, 7, 0}), j, 1e-15));
  EXPECT_NEAR(
      arm.effective_mass(q, j),
      (m11 * m22 - m12 * m12) / (m22 * j[0] * j[0] - 2 * m12 * j[0] * j[1] + m11 * j[1] * j[1]),
      1e-13);
  EXPECT_EQ(arm.effective_mass(q, arm.contact_jacobian(q, 1, {0.5, 0, 0}, {0, 0, 1})), infinity);
}

// Clouds of particles on joints of every type, which know only where their particles are.
class JointedClouds : public testing::Test {
 protected:
  JointedClouds() {
    using enum JointType;
    // The first hangs from a later one, and the last is a second tree.
    const std::vector<std::pair<JointType, std::optional<std::size_t>>> joints{
        {ball, 2},   {floating, {}}, {revolute, 1},   {fixed, 0},     {prismatic, 3},
        {planar, 1}, {floating, 4},  {continuous, 5}, {revolute, {}},
    };
    for (const auto& [type, parent] : joints) {
      Cloud cloud = dice.cloud();
      cloud.resize(4);
      const MassProperties body = body_of(clouds.emplace_back(cloud));
      segments.push_back({parent,
                          type,
                          dice.pose(),
                          type == planar ? Vector3(0, 2, 0) : dice.vector(),
                          {body.mass(), body.center_of_mass(), body.inertia_about_center()},
                          dice.vector(),
                          dice.between(-1, 1)});
    }
  }

  static constexpr int size = 22;

  VectorXd draw() {
    VectorXd values(size);
    for (double& value : values) value = dice.between(-1.5, 1.5);
    return values;
  }

  // A segment's slide and rotation vector. Its coordinates start at `k`, which moves past them.
  static std::pair<Vector3, Vector3> motion_of(const Segment& segment, const VectorXd& x, int& k,
                                               double reference) {
    const Vector3 axis = segment.axis.normalized();
    const Vector3 none = Vector3::Zero();
    const auto next = [&] { return x[k++]; };
    switch (segment.joint) {
      case JointType::fixed:
        return {none, none};
      case JointType::prismatic:
        return {(next() - reference) * axis, none};
      case JointType::ball:
        return {none, {next(), next(), next()}};
      case JointType::floating:
        return {{next(), next(), next()}, {next(), next(), next()}};
      case JointType::planar:
        k += 3;
        return {{x[k - 2], 0, x[k - 3]}, x[k - 1] * axis};
      default:
        return {none, (next() - reference) * axis};
    }
  }

  static Quaternion turned(const Vector3& by) {
    return Quaternion(Eigen::AngleAxisd(by.norm(), by.normalized()));
  }

  // At `q`, and then moved along the segments' own axes by `step`, to second order.
  std::vector<Pose> frames(const VectorXd& q, const VectorXd& step) const {
    std::vector<Pose> local;
    int k = 0;
    for (const Segment& segment : segments) {
      int again = k;
      const auto [slide, turn] = motion_of(segment, q, k, segment.reference);
      const auto [shift, spin] = motion_of(segment, step, again, 0);
      local.push_back(segment.origin * Pose{segment.anchor} * Pose{slide, turned(turn)} *
                      Pose{shift + spin.cross(shift) / 2, turned(spin)} * Pose{-segment.anchor});
    }
    std::vector<Pose> placed = local;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      for (auto above = segments[i].parent; above; above = segments[above.value_or(0)].parent)
        placed[i] = local[above.value_or(0)] * placed[i];
    }
    return placed;
  }

  Cloud particles(const VectorXd& q, const VectorXd& step) const {
    const std::vector<Pose> placed = frames(q, step);
    Cloud all;
    for (std::size_t i = 0; i < placed.size(); ++i) {
      for (const Particle& own : clouds[i]) all.push_back({own.mass, placed[i] * own.position});
    }
    return all;
  }

  // Each particle's velocity.
  std::vector<Vector3> velocities(const VectorXd& q, const VectorXd& v) const {
    const Cloud ahead = particles(q, 1e-6 * v);
    const Cloud behind = particles(q, -1e-6 * v);
    std::vector<Vector3> all(ahead.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      all[i] = (ahead[i].position - behind[i].position) / 2e-6;
    return all;
  }

  Dice dice;
  std::vector<Segment> segments;
  std::vector<Cloud> clouds;
};

TEST_F(JointedClouds, ObeyDAlembertsPrinciple) {
  const ArticulatedBody body(segments);
  ASSERT_EQ(body.coordinates(), size);
  EXPECT_EQ(body.first_coordinate(4), 10);
  const VectorXd q = draw();
  const VectorXd v = draw();
  const VectorXd a = draw();
  const Vector3 gravity(1, -2, -9);
  const double t = 1e-4;
  const Cloud now = particles(q, 0 * v);
  const Cloud ahead = particles(q, t * v + t * t / 2 * a);
  const Cloud behind = particles(q, -t * v + t * t / 2 * a);
  std::vector<std::vector<Vector3>> columns(size);
  for (int k = 0; k < size; ++k) columns[k] = velocities(q, VectorXd::Unit(size, k));
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(size, size);
  VectorXd torque = VectorXd::Zero(size);
  for (std::size_t i = 0; i < now.size(); ++i) {
    const Vector3 gain = (ahead[i].position - 2 * now[i].position + behind[i].position) / (t * t);
    for (int k = 0; k < size; ++k) {
      torque[k] += now[i].mass * (gain - gravity).dot(columns[k][i]);
      for (int l = 0; l < size; ++l) matrix(k, l) += now[i].mass * columns[k][i].dot(columns[l][i]);
    }
  }
  EXPECT_TRUE(near(body.mass_matrix(q), matrix, 1e-9));
  EXPECT_TRUE(near(body.inverse_dynamics(q, v, a, gravity), torque, 1e-7));
  EXPECT_TRUE(near(body.forward_dynamics(q, v, body.inverse_dynamics(q, v, a)), a, 1e-10));

  const DeclaredInertial whole = body.whole_body(q);
  EXPECT_LT(
      difference({whole.mass, whole.center_of_mass, whole.inertia_about_center}, body_of(now)),
      1e-13);
  // The first particle of the seventh segment.
  const ArticulatedBody::Jacobian jacobian = body.jacobian(q, 6, clouds[6][0].position);
  for (int k = 0; k < size; ++k) {
    const Vector3 spin = jacobian.col(k).tail<3>();
    EXPECT_TRUE(near(jacobian.col(k).head<3>(), columns[k][24], 1e-8));
    EXPECT_TRUE(near(spin.cross(now[25].position - now[24].position),
                     columns[k][25] - columns[k][24], 1e-8));
  }
}

TEST_F(JointedClouds, AdvanceAlongTheirVelocity) {
  const ArticulatedBody body(segments);
  const VectorXd q = draw();
  const VectorXd step = 1e-4 * draw();
  const std::vector<Pose> got = body.poses(body.advanced(q, step));
  const std::vector<Pose> want = frames(q, step);
  for (std::size_t i = 0; i < got.size(); ++i)
    EXPECT_TRUE(near(got[i] * Vector3(1, 2, 3), want[i] * Vector3(1, 2, 3), 1e-11));
}

TEST(ArticulatedBody, KeepsTheDigitsOfAFingertipFarAway) {
  const ArticulatedBody body(
      {hinged({}, {3e5, -4e5, 0}, {1e-3, {1e-3, 0, 0}, diagonal(1, 1, 1) / 1e9})});
  EXPECT_NEAR(body.mass_matrix(numbers({0.7}))(0, 0), 2e-9, 1e-23);
}

TEST(ArticulatedBody, TellsWhatMovesNoMass) {
  const DeclaredInertial weight{2, {1, 0, 0}};
  const ArticulatedBody body({hinged({}, {0, 0, 0}, weight), hinged(0, {1, 0, 0}, {})});
  const VectorXd q = numbers({0, 0});
  EXPECT_NEAR(body.effective_mass(q, body.contact_jacobian(q, 0, {2, 0, 0}, {0, 1, 0})), 0.5,
              1e-15);
  EXPECT_EQ(body.effective_mass(q, body.contact_jacobian(q, 1, {1, 0, 0}, {0, 1, 0})), 0);
  expect_error(ErrorCode::impossible_body, "coordinate 1 moves no mass",
               [&] { body.forward_dynamics(q, q, q); });
  const ArticulatedBody negative({hinged({}, {0, 0, 0}, {-2, {1, 0, 0}})});
  expect_error(ErrorCode::impossible_body, "negative",
               [&] { negative.effective_mass(numbers({0}), numbers({1})); });
}

TEST(ArticulatedBody, RefusesWhatMakesNoSense) {
  const auto refused = [](const char* cause, const std::vector<Segment>& segments) {
    expect_invalid(cause, [&] { ArticulatedBody{segments}.coordinates(); });
  };
  refused("a loop", {{.parent = 1}, {.parent = 0}});
  refused("past the last", {{.parent = 1}});
  refused("unknown", {{.joint = JointType::unknown}});
  refused("axis is zero", {{.joint = JointType::prismatic, .axis = {0, 0, 0}}});
  refused("not finite", {{.inertial = {not_a_number}}});
  const ArticulatedBody body({hinged({}, {0, 0, 0}, {1, {1, 0, 0}})});
  expect_invalid("1 numbers, not 2", [&] { body.mass_matrix(numbers({0, 0})); });
  expect_invalid("not finite", [&] { body.gravity_torque(numbers({infinity})); });
  expect_invalid("past the last", [&] { body.jacobian(numbers({0}), 1, {0, 0, 0}); });
  expect_error(ErrorCode::out_of_range, "range", [&] {
    body.inverse_dynamics(numbers({0}), numbers({0}), numbers({1e308}), {0, -1e308, 0});
  });
}

}  // namespace
}  // namespace inertia::test
