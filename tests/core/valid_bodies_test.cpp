#include <array>
#include <optional>

#include "core/bodies.hpp"

namespace inertia::test {
namespace {

// Lopsided, thin and flat boxes, and ones with two or three sides that differ by 1e-16 to 1e-8.
Vector3 box_sides(Dice& dice, int kind) {
  const auto nearly = [&](double side) { return side * (1 + std::pow(10, dice.between(-16, -8))); };
  const double a = dice.between(0.1, 1);
  const double b = dice.between(0.1, 1);
  const double thin = std::pow(10, dice.between(-9, -2));
  const std::array<Vector3, 6> sides{{{a, b, dice.between(0.1, 1)},
                                      {a, nearly(a), b},
                                      {a, nearly(a), nearly(a)},
                                      {a, b, 0},
                                      {thin, nearly(thin), a},
                                      {0, 0, a}}};
  return sides.at(kind % sides.size());
}

MassProperties box_of(double mass, const Vector3& sides) {
  const Vector3 s = mass / 12 * sides.cwiseAbs2();
  return {mass, Vector3::Zero(), diagonal(s.y() + s.z(), s.x() + s.z(), s.x() + s.y())};
}

TEST(ValidBodies, AMillionAreTurnedWeighedAndSummed) {
  Dice dice;
  std::optional<MassProperties> sum;
  // The trace about the origin, Σ m (|sides|² / 6 + 2 |position|²).
  long double trace = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    const Vector3 sides = box_sides(dice, i);
    const double mass = dice.between(0.1, 10);
    const Pose pose = dice.pose();
    const MassProperties body = box_of(1, sides).transformed(pose).with_mass(mass);
    sum = sum ? *sum + body : body;
    trace += mass * (sides.squaredNorm() / 6 + 2 * pose.position.squaredNorm());
  }
  const Matrix3& tensor = sum.value().inertia_about_center();
  EXPECT_NEAR(sum.value().inertia_about(Vector3::Zero()).trace() / static_cast<double>(trace), 1,
              1e-11);
  EXPECT_NEAR(sum.value().principal().moments.sum() / tensor.trace(), 1, 1e-12);
}

// These lie at the edge of what is possible, and equal terms round the same way each time.
TEST(ValidBodies, LongSumsOfPlatesAndNeedlesStayPossible) {
  Dice dice;
  constexpr int count = 100'000;
  for (const Vector3& sides : {Vector3(0, 0.3, 0.7), Vector3(1e-9, 1e-9, 0.7)}) {
    const MassProperties one = box_of(0.1, sides).transformed({.rotation = dice.rotation()});
    MassProperties sum = one;
    for (int i = 1; i < count; ++i) sum = sum + one;
    const double largest = count * 0.1 / 12 * sides.tail<2>().squaredNorm();
    EXPECT_NEAR(sum.principal().moments[2] / largest, 1, 1e-10);
    const double least = count * 0.1 / 12 * sides.head<2>().squaredNorm();
    EXPECT_NEAR(sum.principal().moments[0] / least, 1, 1e-4);
  }
}

}  // namespace
}  // namespace inertia::test
