#pragma once

#include <string>
#include <vector>

#include <inertia/bodies.hpp>

#include "mesh_io/graph.hpp"

namespace inertia {

/// analyze_bodies() for a model that has been read. A body without a name gets `fallback_name`.
std::vector<ModelBody> bodies_of_model(const reading::Model& model, const Options& options,
                                       const std::string& fallback_name);

}  // namespace inertia
