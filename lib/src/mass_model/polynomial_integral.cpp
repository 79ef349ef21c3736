#include "mass_model/polynomial_integral.hpp"

#include <cmath>
#include <limits>
#include <type_traits>

#include "core/parallel.hpp"
#include "core/range.hpp"
#include "core/unit_ratio.hpp"
#include "mass_model/field_measurement.hpp"

// Over the tetrahedron of the origin and a, b, c, the integral of the monomial with the powers α is
// det(a, b, c) α! / (|α| + 3)! times the coefficient of tᵅ in 1 / ((1 - a·t)(1 - b·t)(1 - c·t)).

namespace inertia {
namespace {

constexpr std::size_t triangles_per_moment_block = 256;
constexpr std::size_t monomials_below_degree_4 = 20;

template <class Number>
using MonomialSums = std::array<Number, monomials.size()>;

struct SolidMoments {
  /// The determinants times the coefficients.
  MonomialSums<Dyadic> sums;
  /// A limit on the rounding, as a volume within the bounds.
  double uncertain_volume = 0;
};

constexpr auto monomial_times_axis = [] {
  std::array<std::array<std::size_t, 3>, monomials_below_degree_4> table{};
  for (std::size_t n = 0; n < 3 * table.size(); ++n) {
    table.at(n / 3).at(n % 3) = monomial_product(n / 3, 1 + n % 3);
  }
  return table;
}();

template <class Number>
void add_tetrahedron_moments(const WideTriangle& triangle, const Vector3& origin,
                             MonomialSums<Number>& sums) {
  const auto between = [&](int corner, const Vector3& high, const Vector3& low) {
    std::array<Number, 3> offset{};
    for (int i = 0; i < 3; ++i) {
      offset[i] = (Number(triangle.high[corner][i]) - Number(high[i])) +
                  (Number(triangle.low[corner][i]) - Number(low[i]));
    }
    return offset;
  };
  const auto a = between(0, origin, Vector3::Zero());
  const auto ab = between(1, triangle.high[0], triangle.low[0]);
  const auto ac = between(2, triangle.high[0], triangle.low[0]);
  MonomialSums<Number> series{};
  for (int i = 0; i < 3; ++i) {
    series[0] += a[i] * (ab[(i + 1) % 3] * ac[(i + 2) % 3] - ab[(i + 2) % 3] * ac[(i + 1) % 3]);
  }
  for (int corner = 0; corner < 3; ++corner) {
    const auto p = between(corner, origin, Vector3::Zero());
    for (std::size_t m = 0; m < monomials_below_degree_4; ++m) {
      for (int i = 0; i < 3; ++i) series[monomial_times_axis[m][i]] += series[m] * p[i];
    }
  }
  for (std::size_t m = 0; m < sums.size(); ++m) sums[m] += series[m];
}

/// The tetrahedron's volume, were all products in its determinant positive.
double volume_without_cancelling(const Triangle& p, const Vector3& origin) {
  const Vector3 ab = (p[1] - p[0]).cwiseAbs();
  const Vector3 ac = (p[2] - p[0]).cwiseAbs();
  const Vector3 across(ab.y() * ac.z() + ab.z() * ac.y(), ab.z() * ac.x() + ab.x() * ac.z(),
                       ab.x() * ac.y() + ab.y() * ac.x());
  return (p[0] - origin).cwiseAbs().dot(across) / 6;
}

template <class Number>
SolidMoments sum_solid_moments(const Surface& surface) {
  const Vector3 origin = surface.bounds.center();
  const std::size_t whole = surface.triangles.size();
  const Triangle zero{Vector3::Zero(), Vector3::Zero(), Vector3::Zero()};
  const auto sum_block = [&](std::size_t begin, std::size_t end) {
    MonomialSums<Number> sums{};
    double size = 0;
    for (std::size_t t = begin; t < end; ++t) {
      const WideTriangle p =
          t < whole ? WideTriangle{surface.triangles[t], zero} : surface.fragments[t - whole];
      if (t < whole && (p.high[0] == p.high[1] || p.high[1] == p.high[2])) continue;
      add_tetrahedron_moments(p, origin, sums);
      size += volume_without_cancelling(p.high, origin);
      // A fragment's low parts can outweigh the differences of its high ones.
      if (t >= whole) size += surface.bounds.volume() / 32;
    }
    SolidMoments block;
    if constexpr (std::is_same_v<Number, Dyadic>) {
      block.sums = sums;
    } else {
      for (std::size_t m = 0; m < sums.size(); ++m) {
        const auto high = static_cast<double>(sums[m]);
        block.sums[m] = Dyadic(high) + static_cast<double>(sums[m] - high);
      }
      // Each term passes through fewer than 64 roundings before the block's sum.
      const auto epsilon = std::max<double>(std::numeric_limits<Number>::epsilon(), 0x1p-100);
      block.uncertain_volume = static_cast<double>(64 + end - begin) * epsilon * size;
    }
    return block;
  };
  SolidMoments total;
  for (const SolidMoments& block :
       map_blocks(whole + surface.fragments.size(), triangles_per_moment_block, sum_block)) {
    for (std::size_t m = 0; m < total.sums.size(); ++m) total.sums[m] += block.sums[m];
    total.uncertain_volume += block.uncertain_volume;
  }
  return total;
}

/// Rounds each value once. Empty unless mass and moments are positive.
std::optional<MassProperties> body_of_moments(const SolidMoments& moments, const Quadratic& density,
                                              const Vector3& origin,
                                              const IntegralOptions& options) {
  constexpr std::array<int, 8> factorial{1, 1, 2, 6, 24, 120, 720, 5040};
  // 5040 times the denominator times the integral of the density and a monomial.
  const auto weighted = [&](std::size_t monomial) {
    Dyadic sum;
    for (std::size_t term = 0; term < Quadratic::terms; ++term) {
      const std::size_t m = monomial_product(term, monomial);
      const auto [x, y, z] = monomials[m];
      const int factor =
          5040 / factorial[x + y + z + 3] * factorial[x] * factorial[y] * factorial[z];
      sum += density.numerators[term] * moments.sums[m] * factor;
    }
    return sum;
  };
  const Dyadic weight = weighted(0);
  if (weight.sign() <= 0) return std::nullopt;
  const Dyadic unit = unit_ratio(options.unit).denominator;
  std::array<Dyadic, 3> scale;
  Vector3 center;
  for (int i = 0; i < 3; ++i) {
    scale[i] = Dyadic(options.scale[i]) * unit_ratio(options.unit).numerator;
    center[i] = rounded_quotient((weighted(1 + i) + weight * origin[i]) * scale[i], weight * unit);
  }
  Dyadic top = scale[0] * scale[1] * scale[2];
  top = top * top.sign();
  const Dyadic bottom = 5040 * density.denominator * unit * unit * unit;
  const double mass = in_range(rounded_quotient(top * weight, bottom), "mass");
  const auto spread = [&](int i, int j) {
    return (weight * weighted(monomial_product(1 + i, 1 + j)) - weighted(1 + i) * weighted(1 + j)) *
           scale[i] * scale[j];
  };
  const Dyadic trace = spread(0, 0) + spread(1, 1) + spread(2, 2);
  Matrix3 inertia;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) {
      inertia(i, j) = inertia(j, i) = rounded_quotient(
          top * ((i == j ? trace : Dyadic()) - spread(i, j)), bottom * weight * unit * unit);
    }
    if (!(inertia(i, i) > 0)) return std::nullopt;
    in_range(inertia(i, i), "inertia");
  }
  return MassProperties(mass, center, inertia);
}

/// What the polynomial could reach within the bounds, were all its terms positive.
double density_without_cancelling(const Quadratic& density, const Bounds& bounds) {
  const Vector3 half = bounds.sizes() / 2;
  return std::abs(density.coefficient(0)) + density.gradient().cwiseAbs().dot(half) +
         half.dot(density.hessian().cwiseAbs() * half) / 2;
}

}  // namespace

Measurement integrate_quadratic(const Surface& surface, const Quadratic& density, double peak,
                                const Measurement& uniform, const IntegralOptions& options) {
  const auto measure = [&](const SolidMoments& moments) -> std::optional<Measurement> {
    const auto body = body_of_moments(moments, density, surface.bounds.center(), options);
    if (!body) return std::nullopt;
    Measurement result = with_field_mass(uniform, *body, peak, metres_per_unit(options));
    // Twice, since each monomial is rounded on its own about the origin, not about the centre.
    result.rounding = UncertainVolume(
        2 * moments.uncertain_volume * density_without_cancelling(density, surface.bounds) / peak,
        surface.bounds);
    return result;
  };
  // Seventh powers have to fit in a double.
  const Vector3 sizes = surface.bounds.sizes();
  if (options.arithmetic != Arithmetic::integers && sizes.minCoeff() > 1e-25 &&
      sizes.maxCoeff() < 1e25) {
    try {
      const auto quick = measure(sum_solid_moments<long double>(surface));
      if (quick && quick->error_with({}) <= 1e-11) return *quick;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the exact sums will tell.
    }
  }
  const auto exact = measure(sum_solid_moments<Dyadic>(surface));
  if (!exact) refuse_empty_field();
  return *exact;
}

}  // namespace inertia
