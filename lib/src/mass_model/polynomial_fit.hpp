#pragma once

#include <cstdint>
#include <optional>

#include "mass_model/field_probe.hpp"
#include "mass_model/polynomial.hpp"
#include "solid/solid.hpp"

namespace inertia {

struct QuadraticFit {
  Quadratic density;
  /// The largest difference from the field, in kg/m³.
  double misfit;
  /// At how many points the two were compared.
  std::uint64_t points;
};

/// For a callable: the quadratic that it equals, but for rounding, in every corner of the solid and
/// at about a million points within it. Empty if there is none.
std::optional<QuadraticFit> fit_quadratic(FieldProbe& probe, const Solid& solid,
                                          const Coordinates& coordinates, std::uint64_t seed);

}  // namespace inertia
