#pragma once

#include <optional>
#include <span>

#include <inertia/mass_properties.hpp>
#include <inertia/material.hpp>
#include <inertia/units.hpp>

#include "core/triangles.hpp"
#include "integrate/sums.hpp"
#include "integrate/uncertain_volume.hpp"

namespace inertia {

/// The surface of a solid, closed and facing outward.
struct Surface {
  TriangleSpan triangles;
  /// More of it, cut out of triangles along their intersections.
  std::span<const WideTriangle> fragments;
  /// Holds every triangle that has three distinct corners.
  Bounds bounds;
};

struct IntegralOptions {
  Material material = default_density;
  Unit unit = Unit::metre;
  Vector3 scale = Vector3::Ones();
  /// The arithmetic to try first.
  Arithmetic arithmetic = Arithmetic::doubles;
  /// Where rays have to take the place of the integral, the error limit that they aim for.
  std::optional<double> wanted_error;
};

/// In SI units, after scaling.
struct Integral {
  MassProperties properties;
  double volume;
  double surface_area;
  double density;
  BodyShape shape;
  /// What the sums' rounding leaves open: at most 1e-12 as an error_limit().
  UncertainVolume rounding;
  /// The arithmetic that this took.
  Arithmetic arithmetic;
};

/// A limit on the rounding of each finished value to a double, with room to spare.
inline constexpr double final_rounding = 0x1p-52;

/// Integrates by the divergence theorem, in ever wider arithmetic until the error limit is met.
/// Empty unless the volume is positive. Throws Error if a result does not fit in a double.
std::optional<Integral> integrate(const Surface& surface, const IntegralOptions& options);

/// A solid whose density is `weight` times that of IntegralOptions::material.
struct WeightedSurface {
  Surface surface;
  double weight;  ///< Above 0, and at most 1.
};

/// The same for several solids as one body. Its volume is the sum of theirs times their weights.
std::optional<Integral> integrate(std::span<const WeightedSurface> solids,
                                  const IntegralOptions& options);

}  // namespace inertia
