#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace inertia {

/// An integer times a power of two. Every double is one, and sums and products of them are exact.
class Dyadic {
 public:
  Dyadic() = default;
  Dyadic(double value);  // Implicit, as it loses nothing.

  int sign() const { return mantissa_.sign(); }

  Dyadic operator-() const;
  Dyadic& operator+=(const Dyadic& other);
  friend Dyadic operator+(Dyadic a, const Dyadic& b) { return a += b; }
  friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return -b + a; }
  friend Dyadic operator*(const Dyadic& a, const Dyadic& b);

  friend double rounded_quotient(const Dyadic& numerator, const Dyadic& denominator);
  friend double rough_quotient(const Dyadic& numerator, const Dyadic& denominator);

 private:
  // The products of five ordinary coordinates fit in 512 bits, without an allocation.
  using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<512>,
                                                boost::multiprecision::et_off>;

  /// The value is about this times 2 to the power of `exponent`.
  double leading_digits(int& exponent) const;

  Integer mantissa_;
  int exponent_ = 0;
};

/// The double nearest to the quotient, ties to even; infinite if it is too large.
double rounded_quotient(const Dyadic& numerator, const Dyadic& denominator);

/// The same to about three roundings, and quicker.
double rough_quotient(const Dyadic& numerator, const Dyadic& denominator);

}  // namespace inertia
