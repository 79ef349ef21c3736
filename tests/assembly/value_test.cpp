#include <inertia/assembly.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include <gmock/gmock.h>
#include <boost/multiprecision/cpp_int.hpp>

#include <inertia/analyze_file.hpp>

#include "assembly/placed_sum.hpp"
#include "core/error_measure.hpp"
#include "core/random.hpp"

namespace inertia::test {
namespace {

using testing::HasSubstr;

// Legs of 1, 2 and 3 from the origin: the volume is 1.
Mesh corner_mesh() {
  return {.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
          .corners = {0, 2, 1, 0, 1, 3, 1, 2, 3, 0, 3, 2}};
}

std::string fault_of(const Assembly& assembly) {
  try {
    analyze_parts(assembly);
  } catch (const Error& error) {
    return std::string(to_string(error.code())) + ": " + error.what();
  }
  return "no error";
}

double error_against(const Analysis& got, const BodyNumbers& want) {
  const MassProperties& body = got.properties;
  return error_of({got.volume, body.mass(), body.center_of_mass(), body.inertia_about_center()},
                  want);
}

/// Boxes summed without rounding, by their moments about the origin.
class ExactBoxes {
 public:
  /// The quaternion has whole entries, so its rotation is rational.
  void add(const Vector3& size, double mass, const Pose& pose) {
    const Rational w(pose.rotation.w());
    const std::array v{Rational(pose.rotation.x()), Rational(pose.rotation.y()),
                       Rational(pose.rotation.z())};
    const Rational square = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    // R = ((w² - v·v) 1 + 2 v vᵀ + 2 w [v]×) / |q|²
    const auto turn = [&](int i, int j) -> Rational {
      const Rational rest = i == j ? Rational(w * w - square)
                                   : Rational(2 * w * v[3 - i - j] * ((i + 1) % 3 == j ? -1 : 1));
      return (2 * v[i] * v[j] + rest) / (w * w + square);
    };
    const Rational m(mass);
    volume_ += std::copysign(size.prod(), mass);
    mass_ += m;
    for (int i = 0; i < 3; ++i) {
      first_[i] += m * Rational(pose.position[i]);
      for (int j = 0; j < 3; ++j) {
        second_[i][j] += m * Rational(pose.position[i]) * Rational(pose.position[j]);
        for (int k = 0; k < 3; ++k)
          second_[i][j] += m * Rational(size[k] * size[k]) / 12 * turn(i, k) * turn(j, k);
      }
    }
  }

  BodyNumbers numbers() const {
    const auto spread = [&](int i, int j) -> Rational {
      return second_[i][j] - first_[i] * first_[j] / mass_;
    };
    const Rational trace = spread(0, 0) + spread(1, 1) + spread(2, 2);
    BodyNumbers sum{volume_, mass_.convert_to<double>(), Vector3::Zero(), Matrix3::Zero()};
    for (int i = 0; i < 3; ++i) {
      sum.center_of_mass[i] = (first_[i] / mass_).convert_to<double>();
      for (int j = 0; j < 3; ++j)
        sum.inertia_about_center(i, j) = ((i == j ? trace : 0) - spread(i, j)).convert_to<double>();
    }
    return sum;
  }

 private:
  using Rational = boost::multiprecision::number<boost::multiprecision::cpp_rational_backend,
                                                 boost::multiprecision::et_off>;
  double volume_ = 0;
  Rational mass_;
  std::array<Rational, 3> first_;
  std::array<std::array<Rational, 3>, 3> second_;
};

TEST(AssemblySum, ManyTurnedPartsFarFromTheOriginMatchRationalArithmetic) {
  std::uint64_t draws = 0;
  const auto whole_number = [&](int most) {
    return 1.0 + static_cast<int>(scramble(++draws) % most);
  };
  for (const double distance : {0.0, 1e4, 1e9}) {
    Assembly assembly;
    ExactBoxes exact;
    for (int n = 0; n < 200; ++n) {
      const Vector3 size = Vector3{whole_number(8), whole_number(16), whole_number(32)} / 8;
      const double mass = whole_number(1000) / 7;
      const Pose pose{
          Vector3{whole_number(999), whole_number(99), whole_number(299)} / 70 +
              distance * Vector3(1, -2, 3),
          Quaternion{whole_number(3), whole_number(5) - 3, whole_number(5) - 3, whole_number(2)}};
      assembly.parts.push_back({Primitive::box(size), pose, "", Mass{mass}});
      exact.add(size, mass, pose);
      if (distance != 1e4 || n % 20 != 0) continue;
      assembly.parts.push_back({Primitive::box(size / 2), pose, "", Mass{mass / 8}, true});
      exact.add(size / 2, -mass / 8, pose);
    }
    const Analysis sum = analyze_parts(assembly);
    EXPECT_LE(error_against(sum, exact.numbers()), 1e-15) << distance;
    EXPECT_LE(error_against(sum, exact.numbers()), sum.relative_error) << distance;
    EXPECT_LE(sum.relative_error, 1e-13) << distance;
  }
}

TEST(AssemblySum, ANeedleAtAnAngleKeepsItsSmallestMoment) {
  const PartShape half = Primitive::box({1, 1e-6, 2e-6});
  const Quaternion turn = Quaternion(1, 2, 2, 4).normalized();
  const Assembly needle{{{half, {turn * Vector3(0.5, 0, 0), turn}, "", Mass{6}},
                         {half, {turn * Vector3(-0.5, 0, 0), turn}, "", Mass{6}}}};
  EXPECT_NEAR(analyze_parts(needle).properties.principal().moments[0], 5e-12, 1e-25);
  const Analysis back =
      analyze_parts(Assembly{{{needle, {.rotation = turn.conjugate()}}, {PointMass{1}}}});
  EXPECT_NEAR(back.properties.inertia_about_center()(0, 0), 5e-12, 1e-25);
}

TEST(AssemblySum, ResultsAtHandAddUpWithTheirFindings) {
  Analysis half{.properties = Primitive::box({1, 3, 5}).mass_properties(Density{2}), .volume = 15};
  Analysis other = half;
  other.findings = {{.code = "mine", .message = "as it is", .effect = 1e-4}};
  const Analysis sum = sum_of_placed({{&half, {{0.5, 0, 7}}}, {&other, {{1.5, 0, 7}}}});
  EXPECT_LE(error_against(sum, {30, 60, {1, 0, 7}, Vector3(170, 145, 65).asDiagonal()}), 1e-15);
  EXPECT_EQ(sum.findings.at(0).message, "as it is");
  // It has half the mass, and so at least half the effect.
  EXPECT_THAT(sum.findings.at(0).effect.value(),
              testing::AllOf(testing::Ge(5e-5), testing::Le(2e-4)));
}

TEST(AssemblyValue, EveryKindOfPartIsInItsPlace) {
  // 2 kg of mesh with its centre at (0.25, 0.5, 0.75), and three times 2 kg on the line through it.
  const Vector3 center(0.25, 0.5, 0.75);
  const Assembly pair{.parts = {{Primitive::box({1, 1, 2}), {{0, 0, 1}}},
                                {MassProperties(2, {0, 0, 2}, Matrix3::Identity()), {}, "stated"}},
                      .material = Density{1}};
  const Analysis whole = analyze_parts(
      Assembly{{{.shape = corner_mesh()},
                {.shape = pair, .pose = {center, Quaternion(0, 3, 0, 0)}, .name = "pair"},
                {.shape = PointMass{2}, .pose = {center + Vector3(0, 0, 3)}}}},
      {.material = Density{2}});
  // A corner with the legs a has the second moments m (4 diag(a²) - a aᵀ) / 80 about its centre.
  const Vector3 legs(1, 2, 3);
  const Matrix3 spread =
      (4 * Matrix3(legs.cwiseAbs2().asDiagonal()) - legs * legs.transpose()) / 40;
  const Matrix3 others = Vector3(5 / 6.0 + 29, 5 / 6.0 + 29, 1 / 3.0 + 1).asDiagonal();
  EXPECT_LE(
      error_against(whole, {3, 8, center, spread.trace() * Matrix3::Identity() - spread + others}),
      2e-15);
  EXPECT_EQ(whole.components.at(0).name, "mesh");
  EXPECT_EQ(whole.components.at(1).components.at(1).name, "stated");
  EXPECT_EQ(whole.components.at(2).name, "point mass");
}

TEST(AssemblyValue, ASharedShapeIsReadOnceAndKeepsItsOptions) {
  int reads = 0;
  const PartShape shared(
      [&] {
        ++reads;
        return corner_mesh();
      },
      [](Options& options) {
        options.scale = {2, 1, 1};
      });
  const Analysis whole =
      analyze_parts(Assembly{{{.shape = shared, .material = Density{3}},
                              {.shape = shared, .material = Mass{5}},
                              {.shape = Assembly{{{shared}}}, .material = Density{10}}}});
  EXPECT_EQ(reads, 1);
  EXPECT_NEAR(whole.properties.mass(), 6 + 5 + 20, 1e-13);
}

TEST(AssemblyValue, FindingsHaveTheirPlacesInTheWhole) {
  Mesh mesh = corner_mesh();
  mesh.findings = {{"mine", "a flaw", 3, 0.5, {Bounds(Vector3(0, 0, 0), Vector3(1, 2, 3))}}};
  const Assembly inner{
      {{mesh, {{1, 0, 0}}}, {Primitive::sphere(0.125), {{0, 0, 9}}, "", Density{10}, true}}};
  // A quarter turn about z.
  const Analysis whole = analyze_parts(Assembly{{{inner, {{10, 0, 0}, {1, 0, 0, 1}}, "arm"}}});
  ASSERT_EQ(whole.findings.size(), 2U);
  const Finding& flaw = whole.findings[0];
  EXPECT_EQ(flaw.message, "parts[0] (arm).parts[0].mesh: a flaw");
  EXPECT_EQ(flaw.count, 3U);
  EXPECT_EQ(flaw.size, 0.5);
  EXPECT_TRUE(flaw.places.at(0).isApprox(Bounds(Vector3(8, 1, 0), Vector3(10, 2, 3)), 1e-14));
  EXPECT_EQ(whole.findings[1].code, "subtracted_outside");
  EXPECT_TRUE(whole.findings[1].places.at(0).center().isApprox(Vector3(10, 0, 9), 1e-14));
}

TEST(AssemblyValue, WhatMakesNoSenseIsRefusedByItsPath) {
  const Primitive ball = Primitive::sphere(1);
  const auto doubled = [](Options& options) { options.scale *= 2; };
  const auto dense = [](Options& options) { options.material = Density{2}; };
  const double infinity = std::numeric_limits<double>::infinity();
  const std::vector<std::pair<AssemblyPart, std::string>> cases{
      {{ball, {{infinity, 0, 0}}}, "the position is not finite"},
      {{ball, {.rotation = {0, 0, 0, 0}}}, "the quaternion is zero"},
      {{.shape = ball, .material = Density{-1}}, "density"},
      {{{ball, doubled}}, "a primitive takes no"},
      {{{ball, dense}}, "the material belongs to the part"},
      {{{PointMass{1}, doubled}}, "only a mesh or a primitive"},
      {{.shape = PointMass{1}, .material = Mass{2}}, "take no material"},
      {{Assembly{}}, "needs at least one part"}};
  for (const auto& [part, cause] : cases) {
    EXPECT_THAT(fault_of({.parts = {{ball}, part}, .source = "mine"}),
                testing::AllOf(HasSubstr("malformed: mine: parts[1]"), HasSubstr(cause)));
  }
}

TEST(AssemblyValue, SharedGroupsCountTowardsTheLimits) {
  PartShape wide = PointMass{1};
  PartShape deep = wide;
  for (int level = 0; level < 16; ++level) {
    if (level < 12) wide = Assembly{std::vector<AssemblyPart>(10, {wide})};
    deep = Assembly{{{deep}}};
  }
  EXPECT_THAT(fault_of({{{wide}}}), HasSubstr("limit of 100000"));
  EXPECT_THAT(fault_of({{{deep}}}), HasSubstr("limit of 16"));
}

TEST(AssemblyFiles, ComeFromMemoryToo) {
  Files files({{"kit/a.json", R"({"parts": [{"assembly": "sub/b.json", "density": 6}]})"},
               {"kit/sub/b.json", R"({"parts": [{"mesh": "../c.off", "fill_rule": "nonzero"}]})"},
               {"kit/c.off",
                "OFF 4 4 0\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 0 3 2\n"}});
  const Analysis whole = analyze_file_in("kit/a.json", {.fill_rule = FillRule::even_odd}, files);
  EXPECT_NEAR(whole.properties.mass(), 6, 1e-14);
  EXPECT_THAT(whole.findings.at(0).message, HasSubstr("`fill_rule` changes nothing"));
}

}  // namespace
}  // namespace inertia::test
