#pragma once

#include "mass_model/polynomial.hpp"
#include "solid/measure.hpp"

namespace inertia {

/// The solid at a density that is a polynomial of the offset from the centre of the surface's
/// bounds, is nowhere negative and reaches `peak`. The integral's own error is at most 1e-11.
Measurement integrate_quadratic(const Surface& surface, const Quadratic& density, double peak,
                                const Measurement& uniform, const IntegralOptions& options);

}  // namespace inertia
