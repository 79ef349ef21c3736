
#include "integrate/exact_sums.hpp"
#include "integrate/instruction_sets.hpp"
#include "integrate/integrate.hpp"
#include "mesh/survey.hpp"
#include "support/expect.hpp"

namespace inertia {
namespace {

using shapes::box;
using shapes::fanned;
using shapes::turned;

Mesh brick(const Vector3& size) { return fanned(box(Vector3::Zero(), size)); }

Arithmetic arithmetic_for(const Mesh& mesh) {
  const TriangleSpan triangles{mesh.vertices, mesh.corners};
  return integrate({triangles, {}, survey(triangles).bounds}, {}).value().arithmetic;
}

std::vector<Mesh> hard_bodies(Random& random) {
  const Mesh walls = shapes::joined(
      {brick({1, 2, 3}),
       shapes::inverted(fanned(box({1e-7, 1e-7, 1e-7}, {1 - 1e-7, 2 - 1e-7, 3 - 1e-7})))});
  const Mesh far_apart =
      shapes::joined({brick({1, 2, 3}), turned(brick({2, 1, 1}), random, {1e6, -3e5, 2e5})});
  const auto sized = [&](double size) {
    return shapes::moved(turned(shapes::ring(5), random),
                         [&](const Vector3& p) -> Vector3 { return size * p; });
  };
  return {turned(shapes::pebble(4, random), random),
          turned(shapes::ring(6), random, {1e10, -3e9, 2e10}),
          turned(brick({1, 2, 1e-7}), random),
          turned(brick({1, 2, 1e-11}), random),
          turned(brick({1e-7, 2e-7, 1}), random),
          brick({1e-9, 2e-9, 1}),
          brick({1, 1e-40, 2}),
          turned(walls, random),
          far_apart,
          sized(1e-45),
          sized(1e-6),
          sized(1e45)};
}

bool is_foil(const Mesh& mesh) {
  const Vector3 sizes = survey({mesh.vertices, mesh.corners}).bounds.sizes();
  return sizes.minCoeff() < 1e-16 * sizes.maxCoeff();
}

TEST(Integral, StaysWithinItsLimitOnHardBodies) {
  Random random(1);
  for (int round = 0; round < 8; ++round) {
    int index = 0;
    for (const Mesh& mesh : hard_bodies(random)) {
      SCOPED_TRACE(testing::Message() << "round " << round << ", body " << index++);
      // Rays cannot see a plate that is thinner than their own rounding.
      const Analysis result = analyze(mesh, {.cross_check = round == 0 && !is_foil(mesh)});
      expect_body(result, mesh);
      EXPECT_EQ(result.status, Status::exact);
    }
  }
}

TEST(Integral, ExactIsCorrectlyRoundedWithUnitScaleAndDensity) {
  Random random(2);
  const mpq_class inch(127, 5000);
  for (const Mesh& mesh : hard_bodies(random)) {
    const BodyNumbers got = rational::numbers_of(analyze(mesh, {.material = Density{1234.5},
                                                                .units = Unit::inch,
                                                                .scale = {-0.3, 2, 1.7},
                                                                .exact = true,
                                                                .cross_check = false}));
    const BodyNumbers want = rational::body_of(mesh, 1234.5, {inch * -0.3, inch * 2, inch * 1.7});
    EXPECT_EQ(got.volume, want.volume);
    EXPECT_EQ(got.mass, want.mass);
    EXPECT_EQ(got.center_of_mass, want.center_of_mass);
    EXPECT_EQ(got.inertia_about_center, want.inertia_about_center);
  }
}

TEST(Integral, WidensOnlyWhenTheLimitAsks) {
  Random random(3);
  EXPECT_EQ(arithmetic_for(turned(shapes::pebble(100, random), random)), Arithmetic::doubles);
  EXPECT_EQ(arithmetic_for(turned(shapes::ring(20), random, {1e10, 0, 0})), Arithmetic::doubles);
  EXPECT_EQ(arithmetic_for(turned(brick({1, 2, 1e-7}), random)), Arithmetic::double_doubles);
  EXPECT_EQ(arithmetic_for(turned(brick({1e-7, 2e-7, 1}), random)), Arithmetic::integers);
}

TEST(Integral, KeepsTheSmallestMomentOfANeedleAtAnAngle) {
  // (2, 3, 6), (3, -6, 2) and (6, 2, -3) are orthogonal and 7 long, so the corners are exact.
  const double thin = 0x1p-30;
  const Mesh needle = shapes::moved(brick({1, thin, 2 * thin}), [](const Vector3& p) -> Vector3 {
    return p.x() * Vector3(2, 3, 6) + p.y() * Vector3(3, -6, 2) + p.z() * Vector3(6, 2, -3);
  });
  const MassProperties body = analyze(needle, {.material = Mass{12}}).properties;
  EXPECT_NEAR(body.principal().moments[0] / (49 * 5 * thin * thin), 1, 1e-12);
  EXPECT_NEAR(std::abs(body.principal().axes.col(0).dot(Vector3(2, 3, 6))), 7, 1e-12);
}

TEST(Integral, GivesAreaBoundsAndDensityAfterScaling) {
  const Analysis result =
      analyze(box({1, 1, 1}, {2, 3, 4}),
              {.material = Mass{3}, .units = Unit::centimetre, .scale = {-5, 1, 2}});
  EXPECT_NEAR(result.surface_area, 2 * (5 * 2 + 2 * 6 + 6 * 5) * 1e-4, 1e-17);
  EXPECT_EQ(result.properties.mass(), 3);
  EXPECT_NEAR(result.density, 3 / 60e-6, 1e-9);
  EXPECT_TRUE(
      result.bounds.isApprox(Bounds(Vector3(-0.1, 0.01, 0.02), Vector3(-0.05, 0.03, 0.08))));
  EXPECT_EQ(result.triangles, 12);
  EXPECT_FALSE(result.units_assumed || result.density_assumed);
}

TEST(Integral, RefusesWhatADoubleCannotHold) {
  using testing::ContainsRegex;
  EXPECT_THAT(refusal_of(brick({1e200, 1, 1})), ContainsRegex("out_of_range.*too large"));
  EXPECT_THAT(refusal_of(brick({1e-70, 1e-70, 1e-70})), ContainsRegex("out_of_range.*too small"));
  for (const double factor : {1e-300, 1e-80, 1e80, 1e300}) {
    EXPECT_THAT(refusal_of(brick({1, 2, 3}), {.scale = Vector3::Constant(factor)}),
                ContainsRegex("out_of_range"));
  }
  EXPECT_THAT(refusal_of(brick({10, 20, 30}), {.material = Density{1e305}}),
              ContainsRegex("out_of_range"));
}

TEST(FloatSums, AreWithinTheirErrorAndTheSameOnEveryInstructionSet) {
  Random random(4);
  const Mesh mesh = turned(shapes::ring(131), random);
  const TriangleSpan triangles{mesh.vertices, mesh.corners};
  const Bounds bounds = survey(triangles).bounds;
  const SumFrame frame{bounds.center(), Vector3::Ones()};
  const ExactSums exact = exact_sums(triangles, frame);
  const double reach = bounds.sizes().maxCoeff() / 2;
  for (const Arithmetic arithmetic : {Arithmetic::doubles, Arithmetic::double_doubles}) {
    const FloatSums best = float_sums(triangles, frame, arithmetic);
    for (std::size_t k = 0; k < term_count; ++k) {
      const double factor = k == 0 ? 1 : 3 * reach * (k < 4 ? 1 : 4 * reach);
      EXPECT_LE(std::abs(rounded_quotient(as_exact(best).terms[k] - exact.terms[k], 1)),
                best.error * factor);
    }
    for (std::size_t set = 0; set < instruction_set_count(); ++set) {
      const FloatSums sums = float_sums_on(set, triangles, frame, arithmetic);
      EXPECT_EQ(sums.high, best.high) << "instruction set " << set;
      EXPECT_EQ(sums.low, best.low);
      EXPECT_EQ(sums.twice_area, best.twice_area);
    }
  }
}

TEST(Dyadic, IsRoughlyItsRoundedValueAtAnyLength) {
  Random random(6);
  for (int i = 0; i < 200; ++i) {
    Dyadic product = 1;
    for (int factor = 0; factor <= i % 8; ++factor) product = product * (random.uniform() - 0.5);
    EXPECT_NEAR(rough_quotient(product, 1) / rounded_quotient(product, 1), 1, 0x1p-52);
  }
  EXPECT_EQ(rough_quotient(0, 3), 0);
}

TEST(Dyadic, RoundsQuotientsAsTheProcessorDoes) {
  Random random(5);
  for (int i = 0; i < 20000; ++i) {
    const auto draw = [&] {
      const double mantissa = random.uniform() - 0.5;
      return std::ldexp(mantissa, static_cast<int>(random.bits() % 1120) - 560);
    };
    const double a = draw();
    const double b = draw();
    ASSERT_EQ(rounded_quotient(a, b), a / b) << a << " / " << b;
    ASSERT_EQ(rounded_quotient(Dyadic(a) * b, 1), a * b);
    ASSERT_EQ(rounded_quotient(Dyadic(a) - b, 1), a - b);
  }
  EXPECT_EQ(rounded_quotient(Dyadic(1) + 0x1p-53, 1), 1);
  EXPECT_EQ(rounded_quotient(Dyadic(1) + 0x3p-53, 1), 1 + 0x1p-51);
  EXPECT_EQ(rounded_quotient(Dyadic(1) + 0x1p-53 + 0x1p-300, 1), 1 + 0x1p-52);
}

}  // namespace
}  // namespace inertia
