#pragma once

#include <inertia/analyze.hpp>

namespace inertia {

/// Adds "density_suspect" for each density that the options state or imply and no material has.
void add_density_findings(const Options& options, Analysis& result);

}  // namespace inertia
