#pragma once

#include <inertia/analyze.hpp>

#include "overlaps/boundary.hpp"

namespace inertia {

class Solid;

/// analyze() for options that are known to be valid, with any limits on the exact repair. It
/// neither chooses faces nor turns them. `solid`, if given, carries the repair from one call to the
/// next, for the same mesh and for options that differ only in their scale.
Analysis analyze_within(const Mesh& given, const Options& asked, const WorkLimits& limits,
                        std::shared_ptr<const Solid>* solid = nullptr);

/// With a tolerance that leaves room for what else goes into Options::max_error.
Options with_tolerance_for_limit(Options options);

}  // namespace inertia
