#pragma once

#include <string_view>

#include "mesh_io/graph.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

bool is_glb(std::string_view content);
Model read_glb(const Input& input);

/// `binary` is the buffer that a GLB file holds beside its JSON.
Model read_gltf(const Input& input, std::string_view json, std::string_view binary = {});

}  // namespace inertia::reading
