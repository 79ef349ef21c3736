#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <inertia/density_field.hpp>

namespace inertia {

/// The most characters that a formula may have.
inline constexpr std::size_t longest_density_formula = 4096;

// clang-format off
enum class Operation : std::uint8_t {
  constant, x, y, z, choose,
  add, subtract, multiply, divide, power, min, max, atan2,
  less, less_or_equal, equal, unequal, both, either,
  negate, square, abs, sign, rint, floor, ceil, sqrt, exp, ln, log2, log10,
  sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh,
};
// clang-format on

/// The operands are earlier steps. An operation on fewer than three repeats its last one.
struct FormulaStep {
  Operation operation;
  std::size_t a = 0;
  std::size_t b = 0;
  std::size_t c = 0;
  double constant = 0;

  /// For x, y and z.
  int axis() const { return static_cast<int>(operation) - static_cast<int>(Operation::x); }
};

/// What a formula can come to within a box.
struct ValueRange {
  double low;
  double high;
  bool may_be_nan;
};

/// What parse_density_field() puts in a DensityField. Unlike other callables, it can be looked
/// into.
struct Formula {
  /// No character of a formula makes more than one step.
  static constexpr std::size_t most_steps = longest_density_formula;

  /// The last one gives the result. None has only constants for its operands.
  std::vector<FormulaStep> steps;

  double operator()(const Vector3& point) const;
  /// Holds every value within `box`, and perhaps more.
  ValueRange range(const Bounds& box) const;
};

/// For any operation that has operands.
double apply_operation(Operation operation, double a, double b, double c);

}  // namespace inertia
