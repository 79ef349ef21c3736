#include "mass_model/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/unit_ratio.hpp"

namespace inertia {
namespace {

/// `operand` is the step that gave `b`.
std::optional<Quadratic> apply_to_quadratics(Operation operation, const Quadratic& a,
                                             const Quadratic& b, const FormulaStep& operand) {
  const bool by_constant = operand.operation == Operation::constant;
  switch (operation) {
    case Operation::add:
      return a + b;
    case Operation::subtract:
      return a + Quadratic::constant(-1) * b;
    case Operation::negate:
      return Quadratic::constant(-1) * a;
    case Operation::multiply:
    case Operation::square:
      if (a.degree + b.degree > 2) return std::nullopt;
      return a * b;
    case Operation::divide:
      if (!by_constant || operand.constant == 0) return std::nullopt;
      return a * Quadratic{{std::copysign(1.0, operand.constant)}, std::abs(operand.constant)};
    case Operation::power:
      if (by_constant && operand.constant == 0) return Quadratic::constant(1);
      if (by_constant && operand.constant == 1) return a;
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

Matrix3 Quadratic::hessian() const {
  Matrix3 result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      result(i, j) = (i == j ? 2 : 1) * coefficient(monomial_product(1 + i, 1 + j));
    }
  }
  return result;
}

Quadratic operator+(const Quadratic& a, const Quadratic& b) {
  const bool alike = (a.denominator - b.denominator).sign() == 0;
  Quadratic sum{{}, alike ? a.denominator : a.denominator * b.denominator};
  for (std::size_t i = 0; i < Quadratic::terms; ++i) {
    sum.numerators[i] = alike ? a.numerators[i] + b.numerators[i]
                              : a.numerators[i] * b.denominator + b.numerators[i] * a.denominator;
    if (sum.numerators[i].sign() != 0) sum.degree = i < 4 ? static_cast<int>(i > 0) : 2;
  }
  return sum;
}

Quadratic operator*(const Quadratic& a, const Quadratic& b) {
  Quadratic product{{}, a.denominator * b.denominator, a.degree + b.degree};
  for (std::size_t i = 0; i < Quadratic::terms; ++i) {
    for (std::size_t j = 0; j < Quadratic::terms; ++j) {
      const std::size_t term = monomial_product(i, j);
      if (term < Quadratic::terms) product.numerators[term] += a.numerators[i] * b.numerators[j];
    }
  }
  return product;
}

Coordinates coordinates_in_metres(const Vector3& origin, const IntegralOptions& options) {
  const UnitRatio unit = unit_ratio(options.unit);
  Coordinates coordinates;
  for (int i = 0; i < 3; ++i) {
    const Dyadic factor = Dyadic(options.scale[i]) * unit.numerator;
    coordinates[i] = {{factor * origin[i]}, unit.denominator, 1};
    coordinates[i].numerators[1 + i] = factor;
  }
  return coordinates;
}

std::optional<Quadratic> quadratic_of(const Formula& formula, const Coordinates& coordinates) {
  std::vector<Quadratic> values;
  values.reserve(formula.steps.size());
  for (const FormulaStep& step : formula.steps) {
    if (step.operation == Operation::constant) {
      if (!std::isfinite(step.constant)) return std::nullopt;
      values.push_back(Quadratic::constant(step.constant));
    } else if (step.operation <= Operation::z) {
      values.push_back(coordinates[step.axis()]);
    } else {
      auto value = apply_to_quadratics(step.operation, values[step.a], values[step.b],
                                       formula.steps[step.b]);
      if (!value) return std::nullopt;
      values.push_back(std::move(*value));
    }
  }
  return values.back();
}

}  // namespace inertia
