#pragma once

#include <string_view>

#include <inertia/mesh.hpp>

#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Whether some line of the text is a vertex or a face.
bool has_obj_geometry(std::string_view text);

/// Whether the first word is a statement of OBJ.
bool begins_as_obj(std::string_view text);

Mesh read_obj(const Input& input);

}  // namespace inertia::reading
