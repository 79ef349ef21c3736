#pragma once

#include <vector>

#include <inertia/options.hpp>

namespace inertia {

/// `options` with what Options::print_settings takes from the mesh. Throws Error if it has none.
Options with_print_settings(const Mesh& mesh, Options options);

/// What was taken, and what the project says beyond that. `options` are with_print_settings().
std::vector<Finding> print_settings_findings(const Mesh& mesh, const Options& options);

}  // namespace inertia
