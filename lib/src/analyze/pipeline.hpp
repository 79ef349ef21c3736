#pragma once

#include <inertia/analyze.hpp>

#include "analyze/preview.hpp"
#include "overlaps/boundary.hpp"

namespace inertia {

/// analyze() for options that are known to be valid, with any limits on the exact repair. It fills
/// in `preview`, if given.
Analysis analyze_within(const Mesh& mesh, const Options& options, const WorkLimits& limits,
                        ShapePreview* preview = nullptr);

}  // namespace inertia
