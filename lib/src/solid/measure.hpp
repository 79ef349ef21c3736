#pragma once

#include <cstdint>

#include "integrate/integrate.hpp"
#include "solid/solid.hpp"

namespace inertia {

/// A solid's values in SI units, and how well they are known for that very solid.
struct Measurement {
  MassProperties properties;
  double volume;
  double surface_area;
  double density;
  Bounds bounds;
  BodyShape shape;
  UncertainVolume rounding;
  /// Where rays gave the values, a 99% limit on their error; else 0.
  double sampling_error = 0;

  BodyNumbers numbers() const {
    return {volume, properties.mass(), properties.center_of_mass(),
            properties.inertia_about_center()};
  }
  /// The error limit, were `uncertainty` all that is open about which solid was meant.
  double error_with(const UncertainVolume& uncertainty) const;
};

/// Throws Error unless the volume is positive.
Measurement measure_surface(const Surface& surface, const IntegralOptions& options);

/// Where the target's density varies, the material and `density` are those at a relative one of 1.
Measurement measure_by_rays(const RayTarget& target, const IntegralOptions& options,
                            std::uint64_t seed);

/// By the integral over its surface, or by rays where it has none.
Measurement measure_solid(const Solid& solid, const IntegralOptions& options, std::uint64_t seed);

/// The same where nothing cuts overlaps, so that rays are the rule and not the last resort. They
/// measure only what the plain integral counts wrongly, and the limit covers what they could miss.
Measurement measure_uncut_solid(const Solid& solid, const IntegralOptions& options);

/// A body that is known at unit density, made of the options' material. Its surface area, bounds
/// and errors are left at nothing.
Measurement measurement_of(const BodyNumbers& at_unit_density, const IntegralOptions& options);

/// A uniform solid's volume, in the mesh's units and from the centre of `bounds`.
Cloud cloud_of(const Measurement& uniform, const Bounds& bounds, const Vector3& scale);

Bounds bounds_in_metres(const Bounds& bounds, const IntegralOptions& options);

/// The signed size of the mesh's unit along each axis, in metres.
inline Vector3 metres_per_unit(const IntegralOptions& options) {
  return options.scale * metres_per(options.unit);
}

}  // namespace inertia
