#pragma once

#include "analyze/preview.hpp"
#include "write/json_values.hpp"

namespace inertia::report {

/// Throws Error unless the analysis was made with Options::preview.
const Preview& preview_in(const Analysis& analysis);

/// All the data of a model's page but its stage.
Json model_json(MeshResult result, OptionSpelling spelling);

}  // namespace inertia::report
