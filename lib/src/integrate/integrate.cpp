#include "integrate/integrate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <variant>
#include <vector>

#include <inertia/error.hpp>

#include "core/parallel.hpp"
#include "core/principal.hpp"
#include "core/range.hpp"
#include "core/unit_ratio.hpp"
#include "integrate/exact_sums.hpp"
#include "integrate/fragment_sums.hpp"
#include "integrate/triangle_source.hpp"

namespace inertia {
namespace {

constexpr double promised_error = 1e-12 - final_rounding;
constexpr double promised_error_of_smallest_moment = 1e-10;

using ExactMatrix = std::array<std::array<Dyadic, 3>, 3>;

struct Fraction {
  Dyadic top;
  Dyadic bottom;
};

Matrix3 rounded_matrix(const ExactMatrix& top, const Dyadic& bottom) {
  Matrix3 result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) result(i, j) = result(j, i) = rounded_quotient(top[i][j], bottom);
  }
  return result;
}

/// axesᵀ * tensor * axes
ExactMatrix in_axes(const ExactMatrix& tensor, const Matrix3& axes) {
  ExactMatrix result;
  for (int i = 0; i < 3; ++i) {
    for (int k = 0; k < 3; ++k) {
      Dyadic entry;
      for (int l = 0; l < 3; ++l) entry += tensor[k][l] * axes(l, i);
      for (int j = 0; j < 3; ++j) result[i][j] += entry * axes(k, j);
    }
  }
  return result;
}

/// The results as exact fractions of the sums, so that each is rounded once, at the end.
class CentralMoments {
 public:
  CentralMoments(const ExactSums& sums, const Vector3& origin, const IntegralOptions& options)
      : options_(options), six_volume_(sums.terms[0]), unit_(unit_ratio(options.unit).denominator) {
    for (int i = 0; i < 3; ++i) {
      scale_[i] = Dyadic(options.scale[i]) * unit_ratio(options.unit).numerator;
      center_[i] = 4 * six_volume_ * origin[i] + sums.terms[1 + i];
    }
    for (int k = 0; k < 6; ++k) {
      const auto [i, j] = second_moment_axes[k];
      covariance_[i][j] = covariance_[j][i] =
          (4 * six_volume_ * sums.terms[4 + k] - 5 * sums.terms[1 + i] * sums.terms[1 + j]) *
          scale_[i] * scale_[j];
    }
    covariance_bottom_ = 80 * six_volume_ * six_volume_ * unit_ * unit_;
  }

  BodyShape shape() const {
    BodyShape shape{.volume = rounded_quotient(six_volume_, 6),
                    .scale = options_.scale.cwiseAbs() * metres_per(options_.unit),
                    .mass_is_given = std::holds_alternative<Mass>(options_.material)};
    for (int i = 0; i < 3; ++i) {
      shape.center[i] = rounded_quotient(center_[i], 4 * six_volume_);
      shape.variance[i] = rounded_quotient(covariance_[i][i], covariance_bottom_);
    }
    return shape;
  }

  Fraction volume() const {
    const Dyadic top = six_volume_ * scale_[0] * scale_[1] * scale_[2];
    return {top * top.sign(), 6 * unit_ * unit_ * unit_};
  }

  Fraction mass() const {
    if (const auto* given = std::get_if<Mass>(&options_.material)) return {given->kg, 1};
    const auto [top, bottom] = volume();
    return {top * std::get<Density>(options_.material).kg_per_m3, bottom};
  }

  /// Of the tensor per mass.
  double smallest_moment() const { return principal({1, 1}).moments[0]; }

  MassProperties properties() const {
    const Fraction kg = mass();
    Vector3 center;
    for (int i = 0; i < 3; ++i)
      center[i] = rounded_quotient(center_[i] * scale_[i], 4 * six_volume_ * unit_);
    const Matrix3 inertia = rounded_matrix(tensor(kg.top), covariance_bottom_ * kg.bottom);
    return {in_range(rounded_quotient(kg.top, kg.bottom), "mass"), center, inertia, principal(kg)};
  }

 private:
  ExactMatrix tensor(const Dyadic& factor) const {
    const Dyadic trace = covariance_[0][0] + covariance_[1][1] + covariance_[2][2];
    ExactMatrix result;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        result[i][j] = factor * ((i == j ? trace : Dyadic()) - covariance_[i][j]);
      }
    }
    return result;
  }

  PrincipalInertia principal(const Fraction& kg) const {
    const ExactMatrix top = tensor(kg.top);
    const Dyadic bottom = covariance_bottom_ * kg.bottom;
    const Matrix3 inertia = rounded_matrix(top, bottom);
    for (int i = 0; i < 3; ++i) in_range(inertia(i, i), "inertia");
    PrincipalInertia first = principal_inertia(inertia);
    if (first.moments[0] > 1e-2 * first.moments[2]) return first;
    // Rounding the tensor loses a slender body's small moment. Turned to its own axes first, it is
    // an entry of its own.
    return principal_inertia(rounded_matrix(in_axes(top, first.axes), bottom), first.axes);
  }

  IntegralOptions options_;
  Dyadic six_volume_;
  Dyadic unit_;                   // The denominator of the unit.
  std::array<Dyadic, 3> scale_;   // Over unit_.
  std::array<Dyadic, 3> center_;  // Over 4 six_volume_, in the mesh's units.
  ExactMatrix covariance_;        // Over covariance_bottom_, scaled.
  Dyadic covariance_bottom_;
};

/// Whether floating-point sums of fifth powers keep well clear of overflow and underflow.
bool suits_floating_point(const Bounds& bounds) {
  return bounds.sizes().minCoeff() > 1e-25 && bounds.sizes().maxCoeff() < 1e25;
}

bool is_accurate_enough(const CentralMoments& moments, const UncertainVolume& rounding) {
  if (rounding.volume() == 0) return true;
  const BodyShape shape = moments.shape();
  if (!(shape.variance.minCoeff() > 0) || error_limit(rounding, shape) > promised_error)
    return false;
  const double moment_error = 2 * rounding.volume() / shape.volume *
                              rounding.reach(shape.center).cwiseProduct(shape.scale).squaredNorm();
  return moment_error <= promised_error_of_smallest_moment * moments.smallest_moment();
}

ExactSums weighted(ExactSums sums, double weight) {
  if (weight == 1) return sums;
  for (Dyadic& term : sums.terms) term = term * weight;
  return sums;
}

/// Sums, and what their rounding leaves open.
struct Defects {
  ExactSums sums;
  UncertainVolume rounding;

  void add(const TriangleSpan& triangles, double weight, const SumFrame& frame,
           const Bounds& bounds, Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::integers) {
      sums += weighted(exact_sums(triangles, frame), weight);
      return;
    }
    add(float_sums(triangles, frame, arithmetic), weight, bounds);
  }

  void add(std::span<const WideTriangle> fragments, double weight, const SumFrame& frame,
           const Bounds& bounds, Arithmetic arithmetic) {
    if (arithmetic == Arithmetic::integers) {
      sums += weighted(exact_sums(fragments, frame), weight);
      return;
    }
    const auto sum_block = [&](std::size_t begin, std::size_t end) {
      return fragment_sums(fragments.subspan(begin, end - begin), frame);
    };
    for (const FloatSums& block : map_blocks(fragments.size(), 1024, sum_block))
      add(block, weight, bounds);
  }

  void add(const FloatSums& approximate, double weight, const Bounds& bounds) {
    sums += weighted(as_exact(approximate), weight);
    // The constant outweighs whatever underflow may have cost.
    rounding += UncertainVolume(weight * approximate.error / 6 + 1e-150, bounds);
  }
};

Vector3 area_scale_of(const IntegralOptions& options) {
  const Vector3 k = options.scale.cwiseAbs() * metres_per(options.unit);
  return {k.y() * k.z(), k.z() * k.x(), k.x() * k.y()};
}

SumFrame frame_for(const Bounds& bounds, const IntegralOptions& options) {
  const Vector3 area_scale = area_scale_of(options);
  return {bounds.center(), area_scale / in_range(area_scale.maxCoeff(), "scale")};
}

/// `tally_in` sums the whole surface in frame_for() the bounds.
std::optional<Integral> integrate_widening(const Bounds& bounds, const IntegralOptions& options,
                                           const std::function<Defects(Arithmetic)>& tally_in) {
  const double largest_area_scale = area_scale_of(options).maxCoeff();
  for (const Arithmetic arithmetic :
       {Arithmetic::doubles, Arithmetic::double_doubles, Arithmetic::integers}) {
    if (arithmetic != Arithmetic::integers &&
        (arithmetic < options.arithmetic || !suits_floating_point(bounds))) {
      continue;
    }
    const auto [sums, rounding] = tally_in(arithmetic);
    if (sums.terms[0].sign() <= 0) continue;
    const CentralMoments moments(sums, bounds.center(), options);
    const Fraction volume = moments.volume();
    const Fraction mass = moments.mass();
    if (!is_accurate_enough(moments, rounding)) continue;
    return Integral{
        .properties = moments.properties(),
        .volume = in_range(rounded_quotient(volume.top, volume.bottom), "volume"),
        .surface_area = in_range(sums.twice_area / 2 * largest_area_scale, "surface area"),
        .density = in_range(rounded_quotient(mass.top * volume.bottom, mass.bottom * volume.top),
                            "density"),
        .shape = moments.shape(),
        .rounding = rounding,
        .arithmetic = arithmetic};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Integral> integrate(const Surface& surface, const IntegralOptions& options) {
  return integrate(std::array{WeightedSurface{surface, 1}}, options);
}

std::optional<Integral> integrate(std::span<const WeightedSurface> solids,
                                  const IntegralOptions& options) {
  Bounds bounds;
  for (const WeightedSurface& solid : solids) bounds.extend(solid.surface.bounds);
  const SumFrame frame = frame_for(bounds, options);
  return integrate_widening(bounds, options, [&](Arithmetic arithmetic) {
    Defects tally;
    for (const auto& [surface, weight] : solids) {
      tally.add(surface.triangles, weight, frame, bounds, arithmetic);
      tally.add(surface.fragments, weight, frame, bounds, arithmetic);
    }
    return tally;
  });
}

std::optional<Integral> integrate(const TriangleSource& source, const IntegralOptions& options) {
  constexpr std::size_t window = 1024;
  const SumFrame frame = frame_for(source.bounds, options);
  std::vector<Index> in_order(3 * std::min(window, source.size));
  std::iota(in_order.begin(), in_order.end(), Index{0});
  return integrate_widening(source.bounds, options, [&](Arithmetic arithmetic) {
    const auto tally_block = [&](std::size_t begin, std::size_t end) {
      Defects tally;
      std::vector<Vector3> corners;
      for (std::size_t first = begin; first < end; first += window) {
        corners.resize(3 * std::min(window, end - first));
        source.read(first, corners);
        tally.add({corners, std::span(in_order).first(corners.size())}, 1, frame, source.bounds,
                  arithmetic);
      }
      return tally;
    };
    Defects total;
    for (const Defects& block : map_blocks(source.size, 16 * window, tally_block)) {
      total.sums += block.sums;
      total.rounding += block.rounding;
    }
    return total;
  });
}

}  // namespace inertia
