#pragma once

#include <span>

#include "solid/measure.hpp"

namespace inertia {

/// The triangles as a sheet `thickness` metres thick, with no terms in the square of that. Its
/// error limit is `sheet_rounding`. Throws Error if they have no area.
Measurement measure_sheet(std::span<const Triangle> triangles, double thickness,
                          const IntegralOptions& options);

/// Each area is right to 1e-13, and weights that are all positive cannot make more of that than a
/// few times as much. The sums are folded in blocks, and add about as much again.
inline constexpr double sheet_rounding = 2e-12;

}  // namespace inertia
