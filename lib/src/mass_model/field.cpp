#include "mass_model/field.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/range.hpp"
#include "mass_model/field_chords.hpp"
#include "mass_model/field_measurement.hpp"
#include "mass_model/field_sampling.hpp"
#include "mass_model/field_search.hpp"
#include "mass_model/polynomial_fit.hpp"
#include "mass_model/polynomial_integral.hpp"

namespace inertia {
namespace {

/// Empty unless the field is a polynomial up to degree 2 and the solid has a surface.
std::optional<Measurement> measure_polynomial_field(FieldProbe& probe, const Solid& solid,
                                                    const Measurement& uniform,
                                                    const IntegralOptions& options,
                                                    std::uint64_t seed,
                                                    std::vector<Finding>& findings) {
  const std::optional<Surface> surface = solid.surface();
  if (!surface) return std::nullopt;
  const Coordinates coordinates = coordinates_in_metres(surface->bounds.center(), options);
  std::optional<Quadratic> density;
  double misfit = 0;
  if (probe.formula() != nullptr) {
    density = quadratic_of(*probe.formula(), coordinates);
  } else if (const auto fit = fit_quadratic(probe, solid, coordinates, seed)) {
    density = fit->density;
    misfit = 2 * fit->misfit + 0x1p-48 * probe.peak();
    findings.push_back(
        {"field_fitted",
         fmt::format("the density function equals a polynomial in the solid's corners and at {} "
                     "points within it, and was integrated as that; a feature that lies between "
                     "the points is left out",
                     fit->points)});
  }
  if (!density) return std::nullopt;
  read_stationary_points(probe, *density, *surface, solid.ray_target());
  probe.check();
  if (probe.peak() == 0) refuse_empty_field();
  Measurement result = integrate_quadratic(*surface, *density, probe.peak(), uniform, options);
  result.rounding += UncertainVolume(misfit / probe.peak() * uniform.shape.volume, surface->bounds);
  return result;
}

}  // namespace

Distribution distribute_field(const Solid& solid, const Measurement& uniform,
                              const Options& options, const IntegralOptions& integral_options) {
  const Vector3 scale = metres_per_unit(integral_options);
  RayTarget target = solid.ray_target();
  const auto probe = std::make_shared<FieldProbe>(options.density_field, target.bounds, scale);
  visit_solid_corners(solid, [&](const Vector3& corner) { probe->read(corner); });
  probe->check();

  std::vector<Finding> findings;
  std::optional<Measurement> found =
      measure_polynomial_field(*probe, solid, uniform, integral_options, options.seed, findings);
  if (!found) {
    const double ceiling = probe->formula() != nullptr ? search_formula(*probe, target) : 0;
    found = sample_field(*probe, ceiling, target, uniform, scale, options.tolerance, options.seed);
    if (found->sampling_error > options.tolerance) {
      findings.push_back(
          {"tolerance_not_reached",
           fmt::format("the density field varies too sharply to reach the tolerance of {:g} within "
                       "the limit on work; the error limit is {:.2g}",
                       options.tolerance, found->sampling_error)});
    }
    found->sampling_error = std::max(found->sampling_error, uniform.sampling_error);
  }
  Measurement& measured = *found;
  // The volume is still the uniform solid's, and has its rounding.
  const double of_volume = uniform.rounding.volume() / uniform.shape.volume + 4 * final_rounding;
  measured.rounding +=
      UncertainVolume(of_volume * measured.shape.volume, Bounds(measured.shape.center));
  measured.rounding += solid.fragment_rounding();

  target.density = field_spot_checks(probe, target.bounds, measured.density);
  double factor = 1;
  if (const auto* given = std::get_if<Mass>(&integral_options.material)) {
    factor = given->kg / measured.properties.mass();
    measured.properties = measured.properties.with_mass(given->kg);
    measured.density = given->kg / measured.volume;
  }
  return {.measurement = measured,
          .target = std::move(target),
          .reference_density = in_range(measured.density, "density"),
          .findings = std::move(findings),
          .field_factor = factor};
}

std::optional<Measurement> measure_field_in_part(const Solid& part, const Distribution& whole,
                                                 const Options& options,
                                                 IntegralOptions integral_options) {
  integral_options.material = default_density;
  const Measurement uniform = measure_solid(part, integral_options, options.seed);
  try {
    Measurement own = distribute_field(part, uniform, options, integral_options).measurement;
    own.properties = own.properties.with_mass(own.properties.mass() * whole.field_factor);
    own.density *= whole.field_factor;
    return own;
  } catch (const EmptyField&) {
    return std::nullopt;
  }
}

}  // namespace inertia
