#include <cmath>
#include <functional>
#include <iostream>
#include <numbers>

#include <gtest/gtest.h>
#include <Eigen/Eigenvalues>

#include "core/random.hpp"
#include "links.hpp"

namespace inertia::test {
namespace {

// A box, turned and off the origin, whose mass is a sum of uniform boxes within it.
struct RandomLink {
  std::string geometry;
  DeclaredInertial body;
};

// `lumps` is the share of the mass that is in motors. A hollow link is six thin walls.
RandomLink random_link(Random& random, double lumps, bool hollow) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * random.uniform();
  };
  const auto vector = [&](double low, double high) {
    return Vector3{between(low, high), between(low, high), between(low, high)};
  };
  const double length = std::pow(10, between(-1.3, 0));
  const Vector3 size = length * Vector3{between(0.1, 0.3), between(0.4, 0.6), 1};
  const Vector3 rpy = vector(-3, 3);
  const Vector3 position = length * between(0.2, 0.8) * vector(-1, 1).normalized();
  const double mass = size.prod() * between(1200, 6000);
  Vector3 first = Vector3::Zero();
  Matrix3 second = Matrix3::Zero();
  const auto add = [&](double share, const Vector3& center, const Vector3& sides) {
    first += share * center;
    second += share * (center * center.transpose() + Matrix3(sides.cwiseAbs2().asDiagonal()) / 12);
  };
  if (!hollow) add(1 - lumps, Vector3::Zero(), size);
  for (int wall = 0; hollow && wall < 6; ++wall) {
    const Vector3 across = size[wall / 2] * Vector3::Unit(wall / 2);
    add((1 - lumps) / size[wall / 2] / size.cwiseInverse().sum() / 2, across * (wall % 2 - 0.5),
        size - across);
  }
  const int motors = 1 + static_cast<int>(random.bits() % 3);
  for (int i = 0; i < motors; ++i) {
    const Vector3 sides = size.cwiseProduct(vector(0.1, 0.6));
    add(lumps / motors, (size - sides).cwiseProduct(vector(-0.5, 0.5)), sides);
  }
  const Matrix3 turn =
      (Eigen::AngleAxisd(rpy.z(), Vector3::UnitZ()) * Eigen::AngleAxisd(rpy.y(), Vector3::UnitY()) *
       Eigen::AngleAxisd(rpy.x(), Vector3::UnitX()))
          .toRotationMatrix();
  const Matrix3 spread = mass * turn * (second - first * first.transpose()) * turn.transpose();
  return {visual_xml("<box size='" + triple(size) + "'/>",
                     "xyz='" + triple(position) + "' rpy='" + triple(rpy) + "'"),
          {mass, position + turn * first, spread.trace() * Matrix3::Identity() - spread}};
}

TEST(RandomLinks, UnevenButPossibleOnesRaiseNoAlarm) {
  constexpr int count = 3000;
  const std::array styles{"{}", "{:.6g}", "{:.3g}", "{:.1e}", "{:.6f}"};
  Random random(1);
  std::string links;
  for (int i = 0; i < count; ++i) {
    const RandomLink link = random_link(random, 0.9 * random.uniform(), i % 3 == 0);
    links += link_xml(std::to_string(i), inertial_xml(link.body, styles.at(i % 5)) + link.geometry);
  }
  int alarms = 0;
  for (const LinkAudit& link : audit_urdf(robot_xml(links)).links) {
    if (summary(link) == "suspect rounded_away") {
      // No false alarm, if the digits are indeed those of no solid body.
      const Matrix3 tensor = link.declared.value_or(DeclaredInertial{}).inertia_about_center;
      const Vector3 moments = Eigen::SelfAdjointEigenSolver<Matrix3>(tensor).eigenvalues();
      EXPECT_LE(moments[0] + moments[1], moments[2] * (1 + 1e-12)) << link.name;
      continue;
    }
    alarms += link.verdict == Verdict::ok ? 0 : 1;
    EXPECT_EQ(summary(link), "ok") << link.name << ": " << link.findings.at(0).message;
  }
  std::cout << "false alarms: " << alarms << " of " << count << '\n';
}

struct Blunder {
  std::string code;
  std::function<void(DeclaredInertial&)> make;
};

std::vector<Blunder> blunders() {
  return {{"products_sign_flipped",
           [](DeclaredInertial& b) {
             Matrix3& i = b.inertia_about_center;
             i = (2 * Matrix3(i.diagonal().asDiagonal()) - i).eval();
           }},
          {"tensor_about_origin",
           [](DeclaredInertial& b) {
             const Vector3& c = b.center_of_mass;
             b.inertia_about_center +=
                 b.mass * (c.squaredNorm() * Matrix3::Identity() - c * c.transpose());
           }},
          {"wrong_units", [](DeclaredInertial& b) { b.inertia_about_center *= 1e6; }},
          {"wrong_units", [](DeclaredInertial& b) { b.center_of_mass *= 1e3; }},
          {"tensor_for_other_mass", [](DeclaredInertial& b) { b.inertia_about_center *= 7.8; }},
          {"moments_exchanged",
           [](DeclaredInertial& b) {
             const Eigen::AngleAxisd turn(std::numbers::pi / 2, Vector3::UnitX());
             b.inertia_about_center = turn * b.inertia_about_center * turn.inverse();
           }},
          {"placeholder", [](DeclaredInertial& b) { b.inertia_about_center.setIdentity(); }}};
}

// Returns the least share of links in which a mistake was named and undone.
double undo_blunders(double lumps) {
  constexpr int count = 100;
  double least = 1;
  Random random(2);
  for (const Blunder& blunder : blunders()) {
    std::vector<DeclaredInertial> truths;
    std::string links;
    for (int i = 0; i < count; ++i) {
      RandomLink link = random_link(random, lumps, false);
      truths.push_back(link.body);
      blunder.make(link.body);
      links += link_xml(std::to_string(i), inertial_xml(link.body, "{:.9g}") + link.geometry);
    }
    const std::string mended = fixed(robot_xml(links));
    EXPECT_EQ(fixed(mended), mended) << blunder.code;
    const RobotAudit before = audit_urdf(robot_xml(links));
    const RobotAudit after = audit_urdf(mended);
    // These two leave nothing to restore of an uneven link but its shape.
    const bool lossy = blunder.code == "placeholder" || blunder.code == "tensor_for_other_mass";
    int named = 0;
    int undone = 0;
    for (int i = 0; i < count; ++i) {
      EXPECT_EQ(summary(after.links[i]), "ok");
      if (summary(before.links[i]).find(blunder.code) == std::string::npos) continue;
      ++named;
      const DeclaredInertial got = after.links[i].declared.value_or(DeclaredInertial{});
      const double within = lossy && lumps > 0 ? 0.5 : 1e-6;
      undone += got.inertia_about_center.isApprox(truths[i].inertia_about_center, within) &&
                        got.center_of_mass.isApprox(truths[i].center_of_mass, within)
                    ? 1
                    : 0;
    }
    std::cout << blunder.code << ": named " << named << ", undone " << undone << " of " << count
              << '\n';
    least = std::min(least, static_cast<double>(undone) / count);
  }
  return least;
}

TEST(RandomLinks, MistakesInUniformOnesAreNamedAndUndone) { EXPECT_GE(undo_blunders(0), 0.98); }

TEST(RandomLinks, MistakesInUnevenOnesMostlyAre) { EXPECT_GE(undo_blunders(0.2), 0.85); }

// The fuzzer's job, from a seed: any damage gives an audit or an Error.
TEST(RandomLinks, DamagedFilesAreAuditedOrRefused) {
  Random random(3);
  const std::string whole =
      robot_xml(link_xml("a", diagonal_xml(2, 1, 1, 1) + visual_xml("<box size='1 0.2 0.3'/>")) +
                link_xml("b", visual_xml("<box size='1 2 3'/>")) +
                "<joint type='planar'><parent link='a'/><child link='b'/></joint>");
  const std::string_view alphabet = "<>/'\"=& \r\n-e.0019";
  int read = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string text = whole;
    text.replace(random.bits() % text.size(), random.bits() % 2, 1,
                 alphabet[random.bits() % alphabet.size()]);
    std::string mended;
    try {
      mended = fixed(text);
    } catch (const Error& error) {
      EXPECT_GT(error.line(), 0U) << error.what();
      continue;
    }
    ++read;
    EXPECT_EQ(fixed(mended), mended);
  }
  EXPECT_GT(read, 100);
}

}  // namespace
}  // namespace inertia::test
