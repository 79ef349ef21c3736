#pragma once

#include <string_view>

#include "io/module.hpp"
#include "mesh_io/graph.hpp"

namespace inertia::reading {

inline constexpr Module fbx_module{"inertia-fbx", "FBX", "Assimp", "libassimp-dev"};

bool begins_as_fbx_text(std::string_view text);

/// Binary, or decoded text.
Model read_fbx(std::string_view content);

}  // namespace inertia::reading
