#include <inertia/density_field.hpp>

#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "analyze/pipeline.hpp"
#include "mass_model/formula.hpp"
#include "support/expect.hpp"

namespace inertia::field_test {

using std::numbers::pi;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

Options with(std::string_view formula) { return {.density_field = parse_density_field(formula)}; }

/// The same field, which the library can then only call.
Options hidden(std::string_view formula) {
  return {.density_field = [f = parse_density_field(formula)](const Vector3& p) { return f(p); }};
}

/// Adds up masses, about a point near them.
struct Truth {
  Vector3 origin = Vector3::Zero();
  double mass = 0;
  Vector3 first = Vector3::Zero();
  Matrix3 second = Matrix3::Zero();

  Truth& add(double kg, const Vector3& at, const Vector3& variance = Vector3::Zero()) {
    mass += kg;
    first += kg * at;
    second += kg * (at * at.transpose() + Matrix3(variance.asDiagonal()));
    return *this;
  }

  Truth& add_box(double density, const Vector3& low, const Vector3& high) {
    return add(density * (high - low).prod(), (low + high) / 2, (high - low).cwiseAbs2() / 12);
  }

  /// The image of the unit cube, by Gauss's rule of three points, which is exact up to degree 5.
  Truth& add_brick(const Vector3& corner, const Matrix3& edges, const DensityField& density) {
    const std::array at{0.5 - std::sqrt(0.15), 0.5, 0.5 + std::sqrt(0.15)};
    const std::array weight{5.0 / 18, 8.0 / 18, 5.0 / 18};
    const double volume = std::abs(edges.col(0).dot(edges.col(1).cross(edges.col(2))));
    for (int n = 0; n < 27; ++n) {
      const Vector3 p = corner + edges * Vector3(at[n % 3], at[n / 3 % 3], at[n / 9]);
      add(volume * weight[n % 3] * weight[n / 3 % 3] * weight[n / 9] * density(p), p);
    }
    return *this;
  }

  double error_of_result(const Analysis& result, double volume) const {
    const Matrix3 spread = second - first * first.transpose() / mass;
    return error_of(rational::numbers_of(result), {volume, mass, origin + first / mass,
                                                   spread.trace() * Matrix3::Identity() - spread});
  }
};

void expect_exact(const Analysis& result, const Truth& truth, double volume,
                  Status status = Status::exact) {
  // The constant is for the rounding of the truth.
  EXPECT_LE(truth.error_of_result(result, volume), result.relative_error + 1e-13);
  EXPECT_LE(result.relative_error, 1e-10);
  EXPECT_EQ(result.status, status);
  EXPECT_EQ(result.cross_check.value().agrees, std::optional(true));
}

void expect_sampled(const Analysis& result, const Truth& truth, double volume) {
  EXPECT_LE(truth.error_of_result(result, volume), result.relative_error);
  EXPECT_LE(result.relative_error, 1e-3);
  EXPECT_EQ(result.status, Status::estimated);
  if (result.cross_check) {
    EXPECT_EQ(result.cross_check->agrees, std::optional(true));
  }
}

std::string fault_of(const std::string& formula) {
  try {
    parse_density_field(formula);
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), ErrorCode::invalid_argument);
    return error.what();
  }
  return "no error";
}

Mesh slab() { return shapes::box({0, 0, 0}, {2, 1, 0.5}); }
Mesh ell() { return shapes::prism({{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}}); }

TEST(DensityFormula, FollowsTheUsualRules) {
  const std::vector<std::pair<std::string, double>> cases{
      {"1+2*x-y/4", 4.25},
      {"-x^2", -4},
      {"2^x^y", 256},
      {"+z - -1", 1.5},
      {"x>y ? 1 : z<1 ? 2 : 3", 2},
      {"(x>=2) + 2*(y<=2) + 4*(x==2) + 8*(x!=2)", 5},
      {"(x>1 && y>5) + 2*(x>1 || y>5)", 2},
      {"min(x,y,z) + max(x,y) + sum(x,y) + avg(x,y,1)", 10.5},
      {"pow(y,x)\n+ sqrt(8*x)", 13},
      {"atan2(x,0)/pi + ln(exp(y)) + log10(100)", 5.5},
      {"floor(z) + ceil(z) + abs(-y)", 4},
      {"1 ? x : y", 2},
      {"_pi", pi},
      {"1.5e3", 1500}};
  for (const auto& [formula, value] : cases) {
    EXPECT_DOUBLE_EQ(parse_density_field(formula)({2, 3, 0.5}), value) << formula;
  }
}

TEST(DensityFormula, PointsAtTheFault) {
  EXPECT_EQ(fault_of("1000+5*w"),
            "bad density formula at position 8: unknown name 'w'; the variables are x, y and z\n"
            "  1000+5*w\n"
            "         ^");
  const std::vector<std::pair<std::string, int>> cases{
      {"", 1},       {"1+", 3},    {"2*(x+1", 3}, {"x)", 2},   {"1+*2", 3},      {"x=3", 2},
      {"1,5", 2},    {"x>0?1", 4}, {"x:1", 2},    {"2 x", 3},  {"x**2", 2},      {"1+sqr(x)", 3},
      {"x+\x01", 3}, {"x + $", 5}, {"x*x x", 5},  {"1 25", 3}, {"1+sin(x,y)", 3}};
  for (const auto& [formula, position] : cases) {
    EXPECT_THAT(fault_of(formula), HasSubstr(fmt::format("position {}:", position))) << formula;
  }
  EXPECT_THAT(fault_of(std::string(4097, '1')), HasSubstr("4096"));
  EXPECT_EQ(parse_density_field(std::string(2000, '(') + "x" + std::string(2000, ')'))({7, 0, 0}),
            7);
}

TEST(DensityFormula, RandomTextIsRefusedOrHasRangesThatHoldItsValues) {
  const std::vector<std::string> operands{"x", "y", "z", "0", "2", "3", "0.5", "(-1)", "(x-y)"};
  const std::vector<std::string> joints{"+",  "-",  "*", "/",   "^", "<", ">=", "==", "!=",
                                        "&&", "||", ",", "?x:", "?", ":", ")",  "(",  " "};
  const std::vector<std::string> calls{"",      "-",     "sin",   "cos",   "tan",  "sqrt", "ln",
                                       "abs",   "exp",   "acos",  "cosh",  "sign", "min",  "max",
                                       "atan2", "atanh", "acosh", "floor", "avg"};
  Random random(5);
  const auto pick = [&](const auto& list) { return list[random.bits() % list.size()]; };
  int accepted = 0;
  for (int n = 0; n < 1500; ++n) {
    std::string text = pick(operands);
    for (int depth = 0; depth <= n % 3; ++depth) {
      text += pick(joints);
      text += pick(operands);
      text = fmt::format("{}({})", pick(calls), text);
    }
    if (fault_of(text) != "no error") continue;
    ++accepted;
    const DensityField field = parse_density_field(text);
    Bounds box(Vector3(2 * shapes::random_vector(random)));
    box.extend(2 * shapes::random_vector(random));
    const ValueRange range = field.target<Formula>()->range(box);
    for (int i = 0; i < 50; ++i) {
      const double value =
          field(box.center() + shapes::random_vector(random).cwiseProduct(box.sizes()) / 2);
      ASSERT_TRUE(std::isnan(value) ? range.may_be_nan : range.low <= value && value <= range.high)
          << text;
    }
  }
  EXPECT_GT(accepted, 400);
}

TEST(DensityFormula, ZeroHasNoSign) {
  const Vector3 point(-0.5, 0, 0);
  EXPECT_EQ(parse_density_field("atan(1/ceil(x))")(point), pi / 2);
  EXPECT_EQ(parse_density_field("atan(ceil(x)^-1)")(point), pi / 2);
  EXPECT_EQ(parse_density_field("atan2(ceil(x),-1)")(point), pi);
  EXPECT_EQ(parse_density_field("atan2(0,ceil(x))")(point), 0);
}

TEST(DensityFormula, RangesHoldValuesAtZerosInfinitiesAndHugeAngles) {
  const Bounds box(Vector3(-0.5, 0, 0), Vector3(0.5, 1, 1));
  for (const char* text :
       {"1/ceil(x)", "x^-1", "ln(y)+1/z", "ln(y)-ln(z)", "x*ln(y)", "(1/y)/(z/1e-300/1e-300)",
        "ln(y)^0.5", "sin(1e16+4*x)", "cos(3e15+x)", "tan(7e15+2*x)"}) {
    const DensityField field = parse_density_field(text);
    const ValueRange range = field.target<Formula>()->range(box);
    for (const double x : {-0.5, -1e-9, 0.0, 0.5}) {
      for (const Vector3& point : {Vector3(x, 0, 0), Vector3(x, 0, 1), Vector3(x, 1, 1)}) {
        const double value = field(point);
        EXPECT_TRUE(std::isnan(value) ? range.may_be_nan
                                      : range.low <= value && value <= range.high)
            << text << " is " << value << " at " << point.transpose();
      }
    }
  }
}

TEST(DensityField, AGradedRodHasItsClosedForm) {
  // From nothing at one end: the centre is at 2L/3, with a variance of L²/18.
  const Analysis rod = analyze(shapes::box({0, 0, 0}, {3, 0.125, 0.25}), with("600*x"));
  expect_exact(rod, Truth().add(84.375, {2, 0.0625, 0.125}, {0.5, 1.0 / 768, 1.0 / 192}), 0.09375);
  EXPECT_DOUBLE_EQ(rod.density, 900);
  EXPECT_FALSE(rod.density_assumed);
  EXPECT_EQ(codes_of(rod), Codes{});
}

TEST(DensityField, QuadraticsAreExactOnALopsidedBodyAtAnyDistance) {
  Matrix3 edges;
  edges << 0.75, 0.25, -0.125, -0.25, 0.5, 0.375, 0.125, -0.375, 0.625;
  for (const double far : {0.0, 1e7}) {
    const Vector3 origin(far, -far, 0);
    const Mesh brick =
        shapes::moved(shapes::box({0, 0, 0}, {1, 1, 1}),
                      [&](const Vector3& p) -> Vector3 { return origin + edges * p; });
    const Truth truth = Truth{origin}.add_brick({0, 0, 0}, edges, [](const Vector3& p) {
      return 900 + 100 * p.x() / 3 - 70 * p.y() * p.z() + 40 * std::pow(p.x() - p.y(), 2);
    });
    const std::string formula =
        fmt::format("900 + 100*(x-{0})/3 - 70*(y+{0})*z + 40*((x-{0})-(y+{0}))^2", far);
    const double volume = rational::body_of(brick).volume;
    Options options = with(formula);
    expect_exact(analyze(brick, options), truth, volume);
    options.exact = true;
    expect_exact(analyze(brick, options), truth, volume);
    const Analysis fitted = analyze(brick, hidden(formula));
    expect_exact(fitted, truth, volume);
    EXPECT_EQ(codes_of(fitted), Codes{"field_fitted"});
  }
}

TEST(DensityField, TakesMetresAfterUnitAndScaleAndFollowsAGivenMass) {
  const Mesh mesh = shapes::box({100, 0, 0}, {300, 500, 250});
  for (const char* formula : {"1000+900*x+800*y*z", "x<-0.3 ? 3000 : 1000"}) {
    Options options = with(formula);
    options.units = Unit::millimetre;
    options.scale = {-2, 1, 3};
    options.material = Mass{7};
    Truth truth;
    truth.add_brick({-0.6, 0, 0}, Vector3(0.3, 0.5, 0.75).asDiagonal(), options.density_field);
    truth.add_brick({-0.3, 0, 0}, Vector3(0.1, 0.5, 0.75).asDiagonal(), options.density_field);
    truth = {truth.origin, 7, truth.first * 7 / truth.mass, truth.second * 7 / truth.mass};
    const Analysis result = analyze(mesh, options);
    formula[0] == 'x' ? expect_sampled(result, truth, 0.15) : expect_exact(result, truth, 0.15);
    options.material = Density{7};
    EXPECT_THAT(refusal_of(mesh, options), StartsWith("invalid_argument"));
  }
}

TEST(DensityField, FillsTheRepairedSolid) {
  const Mesh overlapping =
      shapes::joined({shapes::inverted(slab()), shapes::box({1.5, 0.25, 0.125}, {3, 0.75, 0.375})});
  const Options options = with("100+x*x*50+y");
  Truth truth;
  truth.add_brick({0, 0, 0}, Vector3(2, 1, 0.5).asDiagonal(), options.density_field);
  truth.add_brick({2, 0.25, 0.125}, Vector3(1, 0.5, 0.25).asDiagonal(), options.density_field);
  expect_exact(analyze(overlapping, options), truth, 1.125, Status::repaired);
  expect_sampled(analyze_within(overlapping, options, {.intersections = 0}), truth, 1.125);
}

TEST(DensityField, FindsAThinLayer) {
  const Truth truth =
      Truth().add_box(10, {0, 0, 0}, {2, 1, 0.5}).add_box(2e4, {0.7, 0, 0}, {0.7001, 1, 0.5});
  expect_sampled(analyze(slab(), with("x>0.7 && x<0.7001 ? 20010 : 10")), truth, 1);
}

TEST(DensityField, RadialFieldsHaveTheirClosedForms) {
  // A cone of density over a ball: the mass is ρπR³/3, and the variance 2R²/15.
  const Truth cone =
      Truth().add(5000 * pi * 0.008 / 3, {0.6, 0.4, 0.25}, Vector3::Constant(0.08 / 15));
  const char* formula = "5000*max(0, 1 - sqrt((x-0.6)^2+(y-0.4)^2+(z-0.25)^2)/0.2)";
  expect_sampled(analyze(slab(), with(formula)), Truth(cone), 1);
  const Truth bump =
      Truth()
          .add_box(1000, {0, 0, 0}, {2, 1, 0.5})
          .add(9000 * std::pow(pi * 9e-4, 1.5), {1.6, 0.4, 0.25}, Vector3::Constant(4.5e-4));
  formula = "1000 + 9000*exp(-((x-1.6)^2+(y-0.4)^2+(z-0.25)^2)/9e-4)";
  expect_sampled(analyze(slab(), with(formula)), bump, 1);
  expect_sampled(analyze(slab(), hidden(formula)), bump, 1);
}

TEST(DensityField, TheLimitHoldsForRandomLayersInATurnedBody) {
  Random random(11);
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Matrix3 turn =
        Eigen::AngleAxisd(2, shapes::random_vector(random).normalized()).toRotationMatrix();
    const double low = 1 + random.uniform();
    const double width = std::pow(seed % 3 == 0 ? 0.05 : 0.001, random.uniform());
    const double density = 8000 * random.uniform();
    const std::string along = fmt::format("({}*x+{}*y+{}*z)", turn(0, 0), turn(1, 0), turn(2, 0));
    const std::string formula =
        fmt::format("abs({}-{})<{} ? {} : 1000", along, low + width / 2, width / 2, density);
    Options options = seed % 3 == 0 ? hidden(formula) : with(formula);
    options.seed = seed;
    options.cross_check = false;
    Truth truth;
    const auto add = [&](const Vector3& corner, const Vector3& size, double value) {
      truth.add_brick(turn * corner, turn * size.asDiagonal(),
                      [=](const Vector3&) { return value; });
    };
    add({0, 0, 0}, {3, 1, 1}, 1000);
    add({0, 1, 0}, {1, 1, 1}, 1000);
    add({low, 0, 0}, {width, 1, 1}, density - 1000);
    const Mesh mesh = shapes::moved(ell(), [&](const Vector3& p) -> Vector3 { return turn * p; });
    SCOPED_TRACE(formula);
    expect_sampled(analyze(mesh, options), truth, 4);
  }
}

TEST(DensityField, ASmallStepIsNotTakenForAPolynomial) {
  for (const char* formula : {"1000 + x + (x>1 ? 1e-6 : 0)", "1000 + (x+y+z<1e-5 ? 1 : 0)"}) {
    EXPECT_EQ(analyze(slab(), with(formula)).status, Status::estimated) << formula;
    EXPECT_EQ(analyze(slab(), hidden(formula)).status, Status::estimated) << formula;
  }
}

TEST(DensityField, FindsAHeavySpeck) {
  const Truth truth = Truth().add_box(1, {0, 0, 0}, {2, 1, 0.5}).add(4 * pi / 300, {0.3, 0.4, 0.2});
  Options options = with("(x-0.3)^2+(y-0.4)^2+(z-0.2)^2 < 1e-12 ? 1e16 : 1");
  options.cross_check = false;
  expect_sampled(analyze(slab(), options), truth, 1);
}

TEST(DensityField, TheLimitCoversAHeavySpeckThatNoRayMeets) {
  Truth truth = Truth().add_box(1, {0, 0, 0}, {2, 1, 0.5});
  truth.add(4 * pi / 300, {0.1, 0.1, 0.1}).add(4 * pi / 300, {1.9, 0.9, 0.4});
  Options options =
      with("min((x-.1)^2+(y-.1)^2+(z-.1)^2, (x-1.9)^2+(y-.9)^2+(z-.4)^2) < 1e-12 ? 1e16 : 1");
  options.cross_check = false;
  const Analysis result = analyze(slab(), options);
  EXPECT_LE(truth.error_of_result(result, 1), result.relative_error);
  EXPECT_EQ(codes_of(result), (Codes{"tolerance_not_reached", "density_suspect"}));
}

TEST(DensityField, NeedOnlyBeDefinedInTheSolid) {
  // The mean of √x is 2√L/3; the centre is at 3L/5, with a variance of 12L²/175.
  const Truth root =
      Truth().add(2 * std::numbers::sqrt2 / 3, {1.2, 0.5, 0.25}, {48.0 / 175, 1.0 / 12, 1.0 / 48});
  expect_sampled(analyze(slab(), with("sqrt(x)")), root, 1);
  expect_sampled(analyze(slab(), hidden("sqrt(x)")), root, 1);
  const Truth uniform = Truth().add_box(5, {0, 0, 0}, {3, 1, 1}).add_box(5, {0, 1, 0}, {1, 2, 1});
  expect_sampled(analyze(ell(), with("x>1 && y>1 ? -1 : 5")), uniform, 4);
  EXPECT_EQ(analyze(ell(), with("4-x-y")).status, Status::exact);
  EXPECT_EQ(analyze(ell(), with("(x-2)^2+(y-2)^2-1")).status, Status::exact);
}

TEST(DensityField, IsRefusedWhereItIsNoDensity) {
  const auto refused = AllOf(StartsWith("invalid_argument"), HasSubstr("negative"));
  EXPECT_THAT(refusal_of(slab(), with("3.499999-x-y-z")), AllOf(refused, HasSubstr("(2, 1, 0.5)")));
  // Within, on a face, and on an edge.
  for (const char* formula :
       {"(x-0.7)^2+(y-0.4)^2+(z-0.2)^2-1e-9", "(x-0.7)^2+(y-0.4)^2+z-1e-9", "(x-0.7)^2+y+z-1e-9"}) {
    EXPECT_THAT(refusal_of(slab(), with(formula)), refused) << formula;
    EXPECT_THAT(refusal_of(slab(), hidden(formula)), refused) << formula;
  }
  for (const char* formula :
       {"-1", "sqrt(x-1e-6)", "1/x", "1/0", "1/(x-0.77)^2", "abs(x+y-z-1.1)<1e-8 ? -1 : 1",
        "(x-0.7)^2+(y-0.4)^2+(z+1e-6)^2 < 4e-12 ? -1 : 1000", "sqrt(abs(x-0.3)+abs(y-0.3)-1e-7)"}) {
    EXPECT_THAT(refusal_of(slab(), with(formula)), refused) << formula;
  }
  for (const char* formula : {"0", "x-x", "x>5 ? 1 : 0"}) {
    EXPECT_THAT(refusal_of(slab(), with(formula)), HasSubstr("zero throughout")) << formula;
  }
  EXPECT_THAT(refusal_of(slab(), hidden("0")), HasSubstr("zero throughout"));
}

TEST(DensityField, ReachesEachListedPart) {
  const Mesh pair = shapes::joined({slab(), shapes::box({3, 0, 0}, {4, 1, 0.5})});
  // With the density x they have 1 kg and 1.75 kg, centred at x = 4/3 and 74/21.
  Options options = with("x");
  options.parts = true;
  options.material = Mass{11};
  const Analysis both = analyze(pair, options);
  ASSERT_EQ(both.parts.size(), 2);
  EXPECT_NEAR(both.parts[0].properties.mass(), 4, 1e-10);
  EXPECT_NEAR(both.parts[0].properties.center_of_mass().x(), 4.0 / 3, 1e-10);
  EXPECT_NEAR(both.parts[1].properties.mass(), 7, 1e-10);
  EXPECT_NEAR(both.parts[1].properties.center_of_mass().x(), 74.0 / 21, 1e-10);
  EXPECT_EQ(codes_of(both), Codes{});

  options = with("x>3.5 ? 8 : 0");
  options.parts = true;
  const Analysis one = analyze(pair, options);
  ASSERT_EQ(one.parts.size(), 1);
  EXPECT_NEAR(one.parts[0].properties.mass(), 2, 2e-3);
  EXPECT_EQ(codes_of(one), (Codes{"massless_parts", "density_suspect"}));
}

TEST(DensityField, DoesNotDependOnThreads) {
  for (Options options : {with("2+sin(3*x*y)"), hidden("2+x*y")}) {
    const Analysis many = analyze(shapes::ring(20), options);
    options.threads = 1;
    const Analysis one = analyze(shapes::ring(20), options);
    EXPECT_EQ(one.properties.inertia_about_center(), many.properties.inertia_about_center());
    EXPECT_EQ(one.relative_error, many.relative_error);
  }
}

}  // namespace inertia::field_test
