#pragma once

#include <inertia/options.hpp>

#include "mass_model/mass_model.hpp"

namespace inertia {

/// The printed part of `options.wall`, `skin` and `infill`. `uniform` is the solid at one density.
Distribution distribute_wall(const Solid& solid, const Measurement& uniform, const Options& options,
                             const IntegralOptions& integral_options);

}  // namespace inertia
