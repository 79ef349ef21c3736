#pragma once

#include <vector>

#include "mass_model/mass_model.hpp"

namespace inertia {

/// Analysis::parts for `solid`, which is that of `mesh`. `uniform` is it at one density. What
/// has to be said of the list goes into `findings`.
std::vector<Part> measure_parts(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                                const Distribution& mass, const Options& options,
                                const SolidOptions& solid_options,
                                const IntegralOptions& whole_options,
                                std::vector<Finding>& findings);

/// From the largest volume down.
void sort_parts(std::vector<Part>& parts);

}  // namespace inertia
