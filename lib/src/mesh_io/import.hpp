#pragma once

#include <optional>
#include <string_view>

#include "mesh_io/graph.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Reads glTF, GLB, COLLADA, FBX or 3MF; empty for other content. `text` is the decoded content.
std::optional<Model> read_graph_format(const Input& input, std::string_view text);

}  // namespace inertia::reading
