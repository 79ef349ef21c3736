#pragma once

#include <string>
#include <string_view>

#include "mesh_io/graph.hpp"

namespace inertia::reading {

/// `entry` is the document's name within an archive, if any.
Model read_collada(std::string_view content, const std::string& entry = {});

}  // namespace inertia::reading
