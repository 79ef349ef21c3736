// Six bytes choose a box, and the rest is a density formula.

#include <array>
#include <cfenv>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <muParser.h>

#include <inertia/error.hpp>

#include "mass_model/formula.hpp"
#include "promise.hpp"

namespace inertia::fuzzing {
namespace {

constexpr std::size_t box_bytes = 6;

Bounds box_of(std::string_view bytes) {
  using std::numbers::pi;
  constexpr std::array<double, 16> ends{0,  1,    2,    0.5, 0.1, 1e-3, pi / 2, 1000,
                                        -1, -0.5, -0.0, -2,  -pi, -1e3, 1e-200, 1e17};
  const auto end = [&](int i) { return ends.at(static_cast<unsigned char>(bytes[i]) % 16); };
  return Bounds(Vector3(end(0), end(1), end(2))).extend(Vector3(end(3), end(4), end(5)));
}

// The ends, zero and points between them, mixed differently along each axis.
Vector3 point_in(const Bounds& box, int index) {
  Vector3 point;
  for (int axis = 0; axis < 3; ++axis, index /= 4) {
    const double low = box.min()[axis];
    const double high = box.max()[axis];
    const std::array places{low, high, 0.0, low + (high - low) * (axis + 2) / 8};
    point[axis] = std::clamp(places.at(index % 4), low, high);
  }
  return point;
}

// From the right, as a Formula adds them.
double sum_of(const double* values, int count) {
  return count == 1 ? *values : *values + sum_of(values + 1, count - 1);
}

template <int Sign>
double extreme_of(const double* values, int count) {
  if (count == 1) return *values;
  const double rest = extreme_of<Sign>(values + 1, count - 1);
  return std::isnan(rest) || Sign * rest > Sign * *values ? rest : *values;
}

/// muparser's own evaluator, which shares no step with a Formula.
class Reference {
 public:
  Reference() {
    parser_.EnableOptimizer(false);
    // It has the other functions, but works these out in its own way or not at all.
    const std::initializer_list<std::pair<const char*, double (*)(double)>> functions{
        {"abs", std::fabs},    {"floor", std::floor},
        {"ceil", std::ceil},   {"log2", std::log2},
        {"asinh", std::asinh}, {"acosh", std::acosh},
        {"atanh", std::atanh}, {"sign", [](double a) { return a > 0 ? 1 : a < 0 ? -1 : a; }}};
    for (const auto& [name, function] : functions) parser_.DefineFun(name, function);
    parser_.DefineFun(
        "pow", +[](double a, double b) { return std::pow(a, b); });
    parser_.DefineFun(
        "atan2", +[](double a, double b) { return std::atan2(a + 0.0, b + 0.0); });
    // Its own '/' gives a zero a sign, and cannot be redefined.
    parser_.DefineOprt(
        "%", +[](double a, double b) { return a / (b == 0 ? 0 : b); }, mu::prMUL_DIV);
    parser_.DefineFun("min", extreme_of<-1>);
    parser_.DefineFun("max", extreme_of<1>);
    parser_.DefineFun("sum", sum_of);
    parser_.DefineFun(
        "avg", +[](const double* all, int count) { return sum_of(all, count) / count; });
    for (const char* name : {"pi", "_pi"}) parser_.DefineConst(name, std::numbers::pi);
    for (int i = 0; i < 3; ++i) parser_.DefineVar(std::string(1, "xyz"[i]), &point_[i]);
  }

  void read(std::string text) {
    std::replace(text.begin(), text.end(), '/', '%');
    parser_.SetExpr(text);
  }

  double at(const Vector3& point) {
    point_ = point;
    return parser_.Eval();
  }

 private:
  Vector3 point_;
  mu::Parser parser_;
};

void check_formula(const Formula& formula, const std::string& text, const Bounds& box) {
  promise(!formula.steps.empty() && formula.steps.size() <= text.size(),
          "no character makes more than one step");
  // A product may be rounded otherwise than the power that it stands for.
  const bool comparable =
      (text.find('^') == std::string::npos && text.find("pow") == std::string::npos) ||
      std::none_of(formula.steps.begin(), formula.steps.end(),
                   [](const FormulaStep& step) { return step.operation == Operation::square; });
  static Reference reference;
  reference.read(text);
  const ValueRange range = formula.range(box);
  promise(range.low <= range.high, "a range is in order");
  for (int i = 0; i < 64; ++i) {
    const Vector3 point = point_in(box, i);
    const double value = formula(point);
    const auto check = [&](bool holds, const char* what) {
      if (holds) return;
      promise(false, what,
              fmt::format("{} at ({}, {}, {}); the range is {} to {}\n", value, point.x(),
                          point.y(), point.z(), range.low, range.high));
    };
    check(std::isnan(value) ? range.may_be_nan : range.low <= value && value <= range.high,
          "the range holds every value");
    if (!comparable || i % 7 != 0) continue;
    std::feclearexcept(FE_DIVBYZERO);
    const double expected = reference.at(point);
    // Only muparser gives a zero a sign, which shows at the pole of a power.
    if (std::fetestexcept(FE_DIVBYZERO) != 0) continue;
    check(value == expected || (std::isnan(value) && std::isnan(expected)), "muparser agrees");
  }
}

void fuzz_formula(std::string_view input) {
  if (input.size() < box_bytes) return;
  const std::string text(input.substr(box_bytes));
  try {
    check_formula(*parse_density_field(text).target<Formula>(), text, box_of(input));
  } catch (const Error& error) {
    const std::string_view message = error.what();
    promise(error.code() == ErrorCode::invalid_argument, "a formula is an argument", message);
    promise(message.size() < 500 && is_printable(message), "messages are short and printable",
            message);
  }
}

}  // namespace
}  // namespace inertia::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inertia::fuzzing::fuzz_formula(inertia::fuzzing::text_of(data, size));
  return 0;
}
