#pragma once

#include <string_view>

#include <inertia/material.hpp>

namespace inertia {

/// A density in kg/m³ from a formula of x, y and z in metres, such as "x>0 ? 2700 : 1000". The
/// syntax is in docs/mass-models.md. Several threads may call the result at once.
///
/// Throws Error with the code `invalid_argument` for a bad formula. Its message has three lines:
/// the fault, the formula, and a caret under the position.
///
/// Pass the result to analyze() as it is. Wrapped in another callable, it can only be sampled.
DensityField parse_density_field(std::string_view formula);

}  // namespace inertia
