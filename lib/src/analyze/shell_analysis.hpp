#pragma once

#include <inertia/analyze.hpp>

#include "analyze/preview.hpp"
#include "solid/solid.hpp"

namespace inertia {

/// The analysis for `options.shell`, but for what tells about the unit and the reading.
Analysis analyze_shell(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
                       const IntegralOptions& integral_options, ShapePreview* preview);

}  // namespace inertia
