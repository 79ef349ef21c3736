#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "integrate/dyadic.hpp"
#include "integrate/integrate.hpp"
#include "mass_model/formula.hpp"

namespace inertia {

/// The powers of x, y and z.
using Monomial = std::array<int, 3>;

/// Those up to degree 4, by degree: 1, x, y, z, x², xy, xz, y², yz, z², x³ and so on.
inline constexpr std::array<Monomial, 35> monomials = [] {
  std::array<Monomial, 35> all{};
  std::size_t count = 0;
  for (int degree = 0; degree <= 4; ++degree) {
    for (int rest = 0; rest <= degree; ++rest) {
      for (int z = 0; z <= rest; ++z) all.at(count++) = {degree - rest, rest - z, z};
    }
  }
  return all;
}();

/// The index of the product of two monomials.
constexpr std::size_t monomial_product(std::size_t a, std::size_t b) {
  const int z = monomials[a][2] + monomials[b][2];
  const int rest = monomials[a][1] + monomials[b][1] + z;
  const int degree = monomials[a][0] + monomials[b][0] + rest;
  return degree * (degree + 1) * (degree + 2) / 6 + rest * (rest + 1) / 2 + z;
}

/// A polynomial up to degree 2 in three variables, with exact fractions for coefficients.
struct Quadratic {
  static constexpr std::size_t terms = 10;

  std::array<Dyadic, terms> numerators;
  Dyadic denominator = 1;
  int degree = 0;

  static Quadratic constant(double value) { return {.numerators = {value}}; }

  double coefficient(std::size_t term) const {
    return rounded_quotient(numerators[term], denominator);
  }
  /// At the origin.
  Vector3 gradient() const { return {coefficient(1), coefficient(2), coefficient(3)}; }
  Matrix3 hessian() const;
};

Quadratic operator+(const Quadratic& a, const Quadratic& b);
/// The degrees add up to 2 at most.
Quadratic operator*(const Quadratic& a, const Quadratic& b);

using Coordinates = std::array<Quadratic, 3>;

/// x, y and z in metres, as polynomials of the offset from `origin` in the mesh's units.
Coordinates coordinates_in_metres(const Vector3& origin, const IntegralOptions& options);

/// Empty unless the formula is written as a polynomial up to degree 2.
std::optional<Quadratic> quadratic_of(const Formula& formula, const Coordinates& coordinates);

}  // namespace inertia
