#include "mass_model/measure.hpp"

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

}  // namespace

Measurement measure_by_rays(const RayTarget& target, const IntegralOptions& options,
                            std::uint64_t seed) {
  // Not the cross-check's own rays.
  Random random(scramble(seed) + 1);
  RaySample sample;
  const Vector3 scale = metres_per_unit(options);
  const double errors_in_limit =
      standard_errors_in_limit * (std::holds_alternative<Mass>(options.material) ? 2 : 1);
  const auto is_too_rough = [&] {
    return options.wanted_error &&
           errors_in_limit *
                   estimate_from(sample, target.bounds, scale, 1).relative_standard_error() >
               *options.wanted_error;
  };
  for (int round = 0; round < sampling_rounds || (round < most_sampling_rounds && is_too_rough());
       ++round)
    sample += sample_solid(target, chords_per_sampling_round, random);
  if (sample.chords == 0) throw Error(ErrorCode::no_solid, "rays found no solid in the mesh");
  const RayEstimate estimate = estimate_from(sample, target.bounds, scale, 1);

  double area = 0;
  for (std::size_t t = 0; t < target.triangles.size(); ++t) {
    Triangle triangle = target.triangles[t];
    for (Vector3& corner : triangle) corner = corner.cwiseProduct(scale);
    area += area_of(triangle);
  }
  Measurement result = measurement_of(estimate.value, options);
  result.surface_area = area * share_on_boundary(sample);
  result.bounds = bounds_in_metres(target.bounds, options);
  result.sampling_error = errors_in_limit * estimate.relative_standard_error();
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
