#include "integrate/fragment_sums.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace inertia {
namespace {

/// The unrounded sum of both parts. Each operation errs by less than 16 u² (|a| + |b|) or
/// 16 u² |a b|, where u = 2⁻⁵³.
struct DoubleDouble {
  double high = 0;
  double low = 0;

  static DoubleDouble sum(double a, double b) {
    const double rounded = a + b;
    const double from_b = rounded - a;
    return {rounded, (a - (rounded - from_b)) + (b - from_b)};
  }

  DoubleDouble operator+(const DoubleDouble& o) const {
    const DoubleDouble first = sum(high, o.high);
    return sum(first.high, first.low + (low + o.low));
  }
  DoubleDouble operator-(const DoubleDouble& o) const {
    return *this + DoubleDouble{-o.high, -o.low};
  }
  DoubleDouble operator*(const DoubleDouble& o) const {
    const double product = high * o.high;
    return sum(product, std::fma(high, o.high, -product) + (high * o.low + low * o.high));
  }
};

}  // namespace

FloatSums fragment_sums(std::span<const WideTriangle> triangles, const SumFrame& frame) {
  std::array<DoubleDouble, term_count> terms;
  FloatSums sums;
  for (const WideTriangle& triangle : triangles) {
    std::array<std::array<DoubleDouble, 3>, 3> corners;
    std::array<DoubleDouble, 3> s;
    Vector3 reach = Vector3::Zero();
    for (int k = 0; k < 3; ++k) {
      for (int i = 0; i < 3; ++i) {
        const DoubleDouble high = DoubleDouble::sum(triangle.high[k][i], -frame.origin[i]);
        corners[k][i] = high + DoubleDouble{triangle.low[k][i]};
        s[i] = s[i] + corners[k][i];
        reach[i] = std::max(reach[i], std::abs(high.high) + std::abs(triangle.low[k][i]));
      }
    }
    const auto& [a, b, c] = corners;
    DoubleDouble d;
    Vector3 normal;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      const DoubleDouble across = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
      d = d + a[i] * across;
      normal[i] = across.high * frame.normal_weights[i];
    }
    terms[0] = terms[0] + d;
    for (int i = 0; i < 3; ++i) terms[1 + i] = terms[1 + i] + d * s[i];
    for (int k = 0; k < 6; ++k) {
      const auto [i, j] = second_moment_axes[k];
      terms[4 + k] = terms[4 + k] + d * (s[i] * s[j] + a[i] * a[j] + b[i] * b[j] + c[i] * c[j]);
    }
    sums.twice_area += normal.norm();
    // The determinant, with every product and difference in it taken as positive.
    sums.error += 24 * reach.prod();
  }
  for (std::size_t k = 0; k < term_count; ++k) {
    sums.high[k] = terms[k].high;
    sums.low[k] = terms[k].low;
  }
  // A term errs by under 30 roundings of its limit, and each triangle adds one.
  sums.error *= (40 + static_cast<double>(triangles.size())) * 0x1p-102;
  return sums;
}

}  // namespace inertia
