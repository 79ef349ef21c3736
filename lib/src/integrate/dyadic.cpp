#include "integrate/dyadic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "core/invariant.hpp"

namespace inertia {

Dyadic::Dyadic(double value) {
  invariant(std::isfinite(value), "exact arithmetic gets finite numbers");
  if (value == 0) return;
  const auto bits = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &exponent_), 53));
  const int zeros = std::countr_zero(static_cast<std::uint64_t>(bits));
  mantissa_ = bits >> zeros;
  exponent_ += zeros - 53;
}

double Dyadic::leading_digits(int& exponent) const {
  // The limbs below the first 128 bits cannot matter.
  const auto& digits = mantissa_.backend();
  constexpr int limb_bits = std::numeric_limits<boost::multiprecision::limb_type>::digits;
  const int size = static_cast<int>(digits.size());
  const int dropped = std::max(size - 128 / limb_bits, 0);
  __extension__ unsigned __int128 first = 0;
  for (int i = size; i-- > dropped;) first = first << unsigned{limb_bits} | digits.limbs()[i];
  exponent = exponent_ + limb_bits * dropped;
  return sign() * static_cast<double>(first);
}

double rough_quotient(const Dyadic& numerator, const Dyadic& denominator) {
  int above = 0;
  int below = 0;
  const double digits = numerator.leading_digits(above) / denominator.leading_digits(below);
  return std::ldexp(digits, above - below);
}

Dyadic Dyadic::operator-() const {
  Dyadic result = *this;
  result.mantissa_.backend().negate();
  return result;
}

Dyadic& Dyadic::operator+=(const Dyadic& other) {
  if (other.sign() == 0) return *this;
  if (sign() == 0) return *this = other;
  if (exponent_ > other.exponent_) {
    mantissa_ <<= exponent_ - other.exponent_;
    exponent_ = other.exponent_;
  }
  if (exponent_ == other.exponent_) {
    mantissa_ += other.mantissa_;
  } else {
    mantissa_ += other.mantissa_ << (other.exponent_ - exponent_);
  }
  return *this;
}

Dyadic operator*(const Dyadic& a, const Dyadic& b) {
  Dyadic product;
  multiply(product.mantissa_, a.mantissa_, b.mantissa_);
  product.exponent_ = a.exponent_ + b.exponent_;
  return product;
}

double rounded_quotient(const Dyadic& numerator, const Dyadic& denominator) {
  invariant(denominator.sign() != 0, "a denominator is not zero");
  if (numerator.sign() == 0) return 0;
  Dyadic::Integer top = abs(numerator.mantissa_);
  Dyadic::Integer bottom = abs(denominator.mantissa_);
  // Line them up for a quotient of 62 or 63 bits, whose last bit notes any remainder.
  const int shift = 62 - (static_cast<int>(msb(top)) - static_cast<int>(msb(bottom)));
  (shift > 0 ? top : bottom) <<= std::abs(shift);
  Dyadic::Integer quotient;
  Dyadic::Integer remainder;
  divide_qr(top, bottom, quotient, remainder);
  const auto bits = static_cast<std::uint64_t>(quotient) | (remainder.is_zero() ? 0U : 1U);
  const int exponent = numerator.exponent_ - denominator.exponent_ - shift;

  // Keep 53 bits, or the fewer that a subnormal has.
  const int dropped = std::max(static_cast<int>(std::bit_width(bits)) - 53, -1074 - exponent);
  if (dropped > 63) return 0;
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const std::uint64_t kept = (bits + (half - 1) + ((bits >> dropped) & 1U)) >> dropped;
  return numerator.sign() * denominator.sign() *
         std::ldexp(static_cast<double>(kept), exponent + dropped);
}

}  // namespace inertia
