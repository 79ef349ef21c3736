#pragma once

#include <inertia/options.hpp>

#include "mass_model/mass_model.hpp"

namespace inertia {

/// The mass of `solid`, which was made of `mesh`, with Options::part_densities. `uniform` is the
/// solid at one density. Throws Error for names that the mesh lacks, or that bound no solid.
Distribution weigh_named_parts(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                               const Options& options, const IntegralOptions& integral_options,
                               const WorkLimits& limits);

}  // namespace inertia
