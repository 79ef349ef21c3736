#include "solid/measure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "core/range.hpp"
#include "core/tensor.hpp"

namespace inertia {
namespace {

// 128 grids, in 8 directions. The largest of ten errors is within 3.5 standard errors 99.5 times
// in a hundred.
constexpr int sampling_rounds = 8;
constexpr int most_sampling_rounds = 64;
constexpr std::uint64_t chords_per_sampling_round = 1U << 20U;
constexpr double standard_errors_in_limit = 3.5;

double share_on_boundary(const RaySample& sample) {
  return sample.on_boundary == 0
             ? 1
             : static_cast<double>(sample.on_boundary) / static_cast<double>(sample.crossings);
}

// Where every overlap is left to rays, the limit has to fail more seldom than that, and a small
// mesh has to be quick.
constexpr double standard_errors_when_uncut = 4.5;
constexpr std::uint64_t fewest_chords_per_round = 1U << 13U;
constexpr double usual_error_when_uncut = 1e-3;

struct RayPlan {
  std::uint64_t first_chords_per_round;
  double standard_errors;
  /// The plain signed integral, as cloud_of() gives it, for the rays to correct.
  std::optional<Cloud> plain;
};

/// From what the rays saw of the whole solid or, unless that scatters far less, of its difference
/// from `plain`.
RayEstimate best_estimate(RaySample sample, const std::optional<Cloud>& plain, const Bounds& bounds,
                          const Vector3& scale) {
  RayEstimate whole = estimate_from(sample, bounds, scale, 1);
  if (!plain) return whole;
  for (RaySample::Grid& grid : sample.grids) {
    grid.mass = *plain + grid.lacking + -1 * grid.surplus;
    grid.volume = grid.mass.weight;
  }
  RayEstimate corrected = estimate_from(sample, bounds, scale, 1);
  const double error = corrected.relative_standard_error();
  return error < std::min(1.0, 2 * whole.relative_standard_error()) ? corrected : whole;
}

/// With the sample that it rests on.
std::pair<Measurement, RaySample> follow_plan(const RayPlan& plan, const RayTarget& target,
                                              const IntegralOptions& options, std::uint64_t seed) {
  // Not the cross-check's own rays.
  Random random(scramble(seed) + 1);
  RaySample sample;
  const Vector3 scale = metres_per_unit(options);
  const double errors_in_limit =
      plan.standard_errors * (std::holds_alternative<Mass>(options.material) ? 2 : 1);
  const auto estimate = [&] { return best_estimate(sample, plan.plain, target.bounds, scale); };
  const auto limit = [&] { return errors_in_limit * estimate().relative_standard_error(); };
  const auto is_too_rough = [&] { return options.wanted_error && limit() > *options.wanted_error; };
  // Denser grids gain more than further ones do.
  std::uint64_t chords = plan.first_chords_per_round;
  while (true) {
    for (int round = 0; round < sampling_rounds; ++round)
      sample += sample_solid(target, chords, random);
    if (chords == chords_per_sampling_round || !is_too_rough()) break;
    // The error falls as a power of the chords between 1/2 and 1.
    const double excess = limit() / *options.wanted_error;
    const double growth = std::clamp(std::ceil(excess * std::sqrt(excess)), 2.0, 16.0);
    chords = std::min(chords * static_cast<std::uint64_t>(growth), chords_per_sampling_round);
    sample = {};
  }
  for (int round = sampling_rounds; round < most_sampling_rounds && is_too_rough(); ++round)
    sample += sample_solid(target, chords, random);
  if (sample.chords == 0) throw Error(ErrorCode::no_solid, "rays found no solid in the mesh");

  double area = 0;
  for (std::size_t t = 0; t < target.triangles.size(); ++t) {
    Triangle triangle = target.triangles[t];
    for (Vector3& corner : triangle) corner = corner.cwiseProduct(scale);
    area += area_of(triangle);
  }
  Measurement result = measurement_of(estimate().value, options);
  result.surface_area = area * share_on_boundary(sample);
  result.bounds = bounds_in_metres(target.bounds, options);
  result.sampling_error = limit();
  return {std::move(result), std::move(sample)};
}

/// Empty where so much counts negatively that no body has such an integral.
std::optional<Cloud> plain_integral_of(const RayTarget& target) {
  try {
    return cloud_of(measure_surface({target.triangles, {}, target.bounds}, {}), target.bounds,
                    Vector3::Ones());
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Measurement measure_by_rays(const RayTarget& target, const IntegralOptions& options,
                            std::uint64_t seed) {
  return follow_plan({chords_per_sampling_round, standard_errors_in_limit}, target, options, seed)
      .first;
}

Measurement measure_uncut_solid(const Solid& solid, const IntegralOptions& options) {
  const RayTarget target = solid.ray_target();
  if (solid.surface()) {
    Measurement result = measure_solid(solid, options, 0);
    if (!solid.tested_exactly())
      result.rounding += UncertainVolume(solid.sample()->unseen_volume(), target.bounds);
    return result;
  }
  IntegralOptions aiming = options;
  // With room for what else goes into the limit.
  aiming.wanted_error = 0.9 * options.wanted_error.value_or(usual_error_when_uncut);
  // Each round draws every triangle, so fewer chords than that would save little.
  const RayPlan plan{std::clamp<std::uint64_t>(target.triangles.size(), fewest_chords_per_round,
                                               chords_per_sampling_round),
                     standard_errors_when_uncut, plain_integral_of(target)};
  auto [result, sample] = follow_plan(plan, target, aiming, 0);
  result.sampling_error += error_limit({sample.unseen_volume(), target.bounds}, result.shape);
  return result;
}

Bounds bounds_in_metres(const Bounds& bounds, const IntegralOptions& options) {
  const Vector3 scale = metres_per_unit(options);
  const Vector3 corner = bounds.min().cwiseProduct(scale);
  return Bounds(corner).extend(bounds.max().cwiseProduct(scale));
}

Measurement measurement_of(const BodyNumbers& at_unit_density, const IntegralOptions& options) {
  const Vector3 scale = metres_per_unit(options);
  const double weighted = in_range(at_unit_density.mass, "volume");
  const auto* given = std::get_if<Mass>(&options.material);
  const double density =
      given != nullptr ? given->kg / weighted : std::get<Density>(options.material).kg_per_m3;
  const double mass = in_range(given != nullptr ? given->kg : density * weighted, "mass");
  const Matrix3 per_mass = at_unit_density.inertia_about_center / weighted;
  in_range(mass * per_mass.trace(), "inertia");
  return {.properties = {mass, at_unit_density.center_of_mass, mass * per_mass},
          .volume = in_range(at_unit_density.volume, "volume"),
          .surface_area = 0,
          .density = in_range(density, "density"),
          .shape = {.volume = weighted / std::abs(scale.prod()),
                    .center = at_unit_density.center_of_mass.cwiseQuotient(scale),
                    .variance = per_mass.trace() / 2 - per_mass.diagonal().array(),
                    .scale = scale.cwiseAbs(),
                    .mass_is_given = given != nullptr}};
}

Cloud cloud_of(const Measurement& uniform, const Bounds& bounds, const Vector3& scale) {
  const auto& [moments, axes] = uniform.properties.principal();
  const Matrix3 unscaled_axes = scale.cwiseInverse().asDiagonal() * axes;
  const Vector3 variances = spread_of_moments(moments) / uniform.properties.mass();
  return {uniform.shape.volume, uniform.shape.center - bounds.center(),
          uniform.shape.volume * tensor_from_axes(variances, unscaled_axes)};
}

double Measurement::error_with(const UncertainVolume& uncertainty) const {
  return error_limit(rounding + uncertainty, shape) + sampling_error + final_rounding;
}

Measurement measure_surface(const Surface& surface, const IntegralOptions& options) {
  const std::optional<Integral> integral = integrate(surface, options);
  if (!integral) throw Error(ErrorCode::no_solid, "the mesh encloses no volume");
  return {integral->properties,
          integral->volume,
          integral->surface_area,
          integral->density,
          bounds_in_metres(surface.bounds, options),
          integral->shape,
          integral->rounding};
}

Measurement measure_solid(const Solid& solid, const IntegralOptions& options, std::uint64_t seed) {
  const std::optional<Surface> surface = solid.surface();
  if (!surface) return measure_by_rays(solid.ray_target(), options, seed);
  Measurement measurement = measure_surface(*surface, options);
  measurement.rounding += solid.fragment_rounding();
  // Faces where parts touch cancel in the integral, but not in the area.
  if (!solid.tested_exactly()) measurement.surface_area *= share_on_boundary(*solid.sample());
  return measurement;
}

}  // namespace inertia
