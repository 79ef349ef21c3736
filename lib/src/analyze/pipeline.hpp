#pragma once

#include <inertia/analyze.hpp>

#include "overlaps/boundary.hpp"

namespace inertia {

/// analyze() for options that are known to be valid, with any limits on the exact repair.
Analysis analyze_within(const Mesh& given, const Options& asked, const WorkLimits& limits);

}  // namespace inertia
