#pragma once

#include <optional>

#include <inertia/analyze.hpp>

#include "mass_model/thin_shell.hpp"
#include "solid/assess.hpp"

namespace inertia {

/// The findings of a thin shell, whose warped faces could move the result by `warp_error`.
Assessment assess(const ThinShell& shell, const Measurement& measurement, double warp_error,
                  double thickness, const Vector3& scale);

/// The finding for a model that is too long for its unit to be metres, if it is.
std::optional<Finding> suspect_unit(const Bounds& bounds_in_metres);

}  // namespace inertia
