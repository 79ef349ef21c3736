#pragma once

#include <inertia/options.hpp>

namespace inertia {

/// Throws Error for a value that makes no sense, and for options that exclude each other.
void check_options(const Options& options);

}  // namespace inertia
