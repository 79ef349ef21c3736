#pragma once

#include <inertia/mesh.hpp>

#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Tells the format from the content and calls its reader. The mesh has at least one face.
Mesh read_any_format(const Input& input);

}  // namespace inertia::reading
