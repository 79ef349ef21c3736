#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <inertia/mesh_io.hpp>

#include "mesh_io/graph.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Tells the format from the content and calls its reader.
Model read_model(const Input& input);
/// With every instance in its place. Throws unless it has a face.
Mesh whole_mesh(Model model);

inline Mesh read_any_format(const Input& input) { return whole_mesh(read_model(input)); }

/// read_mesh() and parse_mesh(), but a graph is not flattened.
Model read_model_file(const std::filesystem::path& file, const ReadOptions& options);
Model parse_model(std::string_view content, const std::string& source, const ReadOptions& options);

}  // namespace inertia::reading
