#include "mass_model/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace inertia {
namespace {

constexpr double unbounded_value = std::numeric_limits<double>::infinity();
constexpr ValueRange any_value{-unbounded_value, unbounded_value, true};

template <class... Values>
ValueRange range_spanning(double first, Values... rest) {
  if ((std::isnan(first) || ... || std::isnan(rest))) return any_value;
  ValueRange range{first, first, false};
  ((range = {std::min(range.low, rest), std::max(range.high, rest), false}), ...);
  return range;
}

ValueRange range_of_truth(bool always, bool never) {
  return {always ? 1.0 : 0.0, never ? 0.0 : 1.0, false};
}

bool may_be_zero(const ValueRange& a) { return a.low <= 0 && a.high >= 0; }
bool is_surely_zero(const ValueRange& a) { return a.low == 0 && a.high == 0 && !a.may_be_nan; }
bool may_be_infinite(const ValueRange& a) { return std::isinf(a.low) || std::isinf(a.high); }

/// Whether `a` may hold `phase` plus some multiple of `period`. Both are rounded, and so is that
/// sum.
bool holds_phase(const ValueRange& a, double phase, double period) {
  const double slack = 0x1p-50 * (std::max(-a.low, a.high) + period);
  return phase + period * std::ceil((a.low - slack - phase) / period) <= a.high + slack;
}

ValueRange range_of_sum(const ValueRange& a, const ValueRange& b) {
  ValueRange range = range_spanning(a.low + b.low, a.high + b.high);
  range.may_be_nan |= std::isnan(a.low + b.high) || std::isnan(a.high + b.low);
  return range;
}

ValueRange range_of_product(const ValueRange& a, const ValueRange& b) {
  ValueRange range = range_spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
  range.may_be_nan |=
      (may_be_zero(a) && may_be_infinite(b)) || (may_be_zero(b) && may_be_infinite(a));
  return range;
}

ValueRange range_of_quotient(const ValueRange& a, const ValueRange& b) {
  if (may_be_zero(b) && !(b.low == 0 && b.high > 0 && a.low > 0)) return any_value;
  const double least = b.low + 0.0;
  return range_spanning(a.low / least, a.low / b.high, a.high / least, a.high / b.high);
}

ValueRange range_of_power(const ValueRange& a, const ValueRange& b) {
  const auto at = [](double u, double v) { return apply_operation(Operation::power, u, v, 0); };
  if (b.low == b.high && b.low == std::floor(b.low)) {
    if (!may_be_zero(a) || a.low == 0) return range_spanning(at(a.low, b.low), at(a.high, b.low));
    const double just_below_zero = std::pow(-0.0, b.low);
    return range_spanning(at(a.low, b.low), at(a.high, b.low), at(0, b.low), just_below_zero);
  }
  if (a.low < 0 && (b.low != b.high || a.high < 0)) return any_value;
  const double low = std::max(0.0, a.low);
  // Alone among negative numbers, -∞ has every power: that of +∞.
  const double high = std::isinf(a.low) ? unbounded_value : a.high;
  ValueRange range =
      range_spanning(at(low, b.low), at(low, b.high), at(high, b.low), at(high, b.high));
  range.may_be_nan |= a.low < 0;
  return range;
}

/// The logical operations, for which NaN is an operand like any other.
ValueRange range_of_logic(Operation operation, const ValueRange& a, const ValueRange& b) {
  const bool numbers = !a.may_be_nan && !b.may_be_nan;
  const bool same = numbers && a.low == b.high && a.high == b.low;
  const bool apart = a.high < b.low || b.high < a.low;
  switch (operation) {
    case Operation::less:
      return range_of_truth(numbers && a.high < b.low, a.low >= b.high);
    case Operation::less_or_equal:
      return range_of_truth(numbers && a.high <= b.low, a.low > b.high);
    case Operation::equal:
      return range_of_truth(same, apart);
    case Operation::unequal:
      return range_of_truth(apart, same);
    case Operation::both:
      return range_of_truth(!may_be_zero(a) && !may_be_zero(b),
                            is_surely_zero(a) || is_surely_zero(b));
    default:
      return range_of_truth(!may_be_zero(a) || !may_be_zero(b),
                            is_surely_zero(a) && is_surely_zero(b));
  }
}

/// Rounding is monotonic too, so the ends need not be rounded outwards.
ValueRange range_of_arithmetic(Operation operation, const ValueRange& a, const ValueRange& b) {
  using std::numbers::pi;
  const auto at = [&](double u, double v = 0) { return apply_operation(operation, u, v, 0); };
  const auto monotonic_within = [&](double low, double high) {
    ValueRange range =
        range_spanning(at(std::clamp(a.low, low, high)), at(std::clamp(a.high, low, high)));
    range.may_be_nan |= a.low < low || a.high > high;
    return range;
  };
  switch (operation) {
    case Operation::add:
      return range_of_sum(a, b);
    case Operation::min:
    case Operation::max:
      return range_spanning(at(a.low, b.low), at(a.high, b.high));
    case Operation::subtract:
      return range_of_sum(a, {-b.high, -b.low, false});
    case Operation::multiply:
      return range_of_product(a, b);
    case Operation::divide:
      return range_of_quotient(a, b);
    case Operation::power:
      return range_of_power(a, b);
    case Operation::atan2:
      if (may_be_zero(a) && b.low <= 0) return {-pi, pi, false};
      return range_spanning(at(a.low, b.low), at(a.low, b.high), at(a.high, b.low),
                            at(a.high, b.high));
    case Operation::square: {
      const double least = std::clamp(0.0, a.low, a.high);
      return {least * least, std::max(a.low * a.low, a.high * a.high), false};
    }
    case Operation::abs:
    case Operation::cosh:
      return range_spanning(at(a.low), at(a.high), at(std::clamp(0.0, a.low, a.high)));
    case Operation::sqrt:
    case Operation::ln:
    case Operation::log2:
    case Operation::log10:
      return monotonic_within(0, unbounded_value);
    case Operation::asin:
    case Operation::acos:
    case Operation::atanh:
      return monotonic_within(-1, 1);
    case Operation::acosh:
      return monotonic_within(1, unbounded_value);
    case Operation::sin:
    case Operation::cos: {
      const double crest = operation == Operation::sin ? pi / 2 : 0;
      ValueRange range = range_spanning(at(a.low), at(a.high));
      if (holds_phase(a, crest, 2 * pi)) range.high = 1;
      if (holds_phase(a, crest + pi, 2 * pi)) range.low = -1;
      return range;
    }
    case Operation::tan:
      if (holds_phase(a, pi / 2, pi)) return any_value;
      [[fallthrough]];
    default:
      return range_spanning(at(a.low), at(a.high));
  }
}

ValueRange range_of_step(Operation operation, const ValueRange& a, const ValueRange& b,
                         const ValueRange& c) {
  if (operation == Operation::choose) {
    if (!may_be_zero(a)) return b;
    if (is_surely_zero(a)) return c;
    return {std::min(b.low, c.low), std::max(b.high, c.high), b.may_be_nan || c.may_be_nan};
  }
  if (operation >= Operation::less && operation <= Operation::either) {
    return range_of_logic(operation, a, b);
  }
  ValueRange range = range_of_arithmetic(operation, a, b);
  range.may_be_nan |= a.may_be_nan || b.may_be_nan;
  return range;
}

template <class Value, class Leaf, class Apply>
Value run_steps(const std::vector<FormulaStep>& steps, const Leaf& leaf, const Apply& apply) {
  // Each is written before it is read, and clearing them would take longer than the formula.
  std::array<Value, Formula::most_steps> values;  // NOLINT(*-member-init)
  std::size_t done = 0;
  for (const FormulaStep& step : steps) {
    values[done++] = step.operation <= Operation::z
                         ? leaf(step)
                         : apply(step.operation, values[step.a], values[step.b], values[step.c]);
  }
  return values[done - 1];
}

}  // namespace

double apply_operation(Operation operation, double a, double b, double c) {
  const auto truth = [](bool value) { return value ? 1.0 : 0.0; };
  // A range cannot tell -0 from 0, so no operation may. Adding 0 takes the sign from a zero.
  // clang-format off
  switch (operation) {
    case Operation::choose: return a != 0 ? b : c;
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / (b + 0.0);
    case Operation::power: return std::pow(a + 0.0, b);
    case Operation::min: return std::isnan(b) ? b : std::min(a, b);
    case Operation::max: return std::isnan(b) ? b : std::max(a, b);
    case Operation::atan2: return std::atan2(a + 0.0, b + 0.0);
    case Operation::less: return truth(a < b);
    case Operation::less_or_equal: return truth(a <= b);
    case Operation::equal: return truth(a == b);
    case Operation::unequal: return truth(a != b);
    case Operation::both: return truth(a != 0 && b != 0);
    case Operation::either: return truth(a != 0 || b != 0);
    case Operation::negate: return -a;
    case Operation::square: return a * a;
    case Operation::abs: return std::abs(a);
    case Operation::sign: return std::isnan(a) ? a : truth(a > 0) - truth(a < 0);
    case Operation::rint: return std::floor(a + 0.5);
    case Operation::floor: return std::floor(a);
    case Operation::ceil: return std::ceil(a);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::exp: return std::exp(a);
    case Operation::ln: return std::log(a);
    case Operation::log2: return std::log2(a);
    case Operation::log10: return std::log10(a);
    case Operation::sin: return std::sin(a);
    case Operation::cos: return std::cos(a);
    case Operation::tan: return std::tan(a);
    case Operation::asin: return std::asin(a);
    case Operation::acos: return std::acos(a);
    case Operation::atan: return std::atan(a);
    case Operation::sinh: return std::sinh(a);
    case Operation::cosh: return std::cosh(a);
    case Operation::tanh: return std::tanh(a);
    case Operation::asinh: return std::asinh(a);
    case Operation::acosh: return std::acosh(a);
    case Operation::atanh: return std::atanh(a);
    default: return std::numeric_limits<double>::quiet_NaN();
  }
  // clang-format on
}

double Formula::operator()(const Vector3& point) const {
  const auto leaf = [&](const FormulaStep& step) {
    return step.operation == Operation::constant ? step.constant : point[step.axis()];
  };
  return run_steps<double>(steps, leaf, apply_operation);
}

ValueRange Formula::range(const Bounds& box) const {
  const auto leaf = [&](const FormulaStep& step) {
    if (step.operation == Operation::constant) return range_spanning(step.constant);
    return ValueRange{box.min()[step.axis()], box.max()[step.axis()], false};
  };
  return run_steps<ValueRange>(steps, leaf, range_of_step);
}

}  // namespace inertia
