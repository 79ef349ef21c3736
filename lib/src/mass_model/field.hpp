#pragma once

#include <optional>

#include <inertia/options.hpp>

#include "mass_model/mass_model.hpp"

namespace inertia {

/// The solid with `options.density_field` in it. Throws Error where that is no density.
Distribution distribute_field(const Solid& solid, const Measurement& uniform,
                              const Options& options, const IntegralOptions& integral_options);

/// The field of `whole` in one of its parts. Empty if it gives that part no mass.
std::optional<Measurement> measure_field_in_part(const Solid& part, const Distribution& whole,
                                                 const Options& options,
                                                 IntegralOptions integral_options);

}  // namespace inertia
