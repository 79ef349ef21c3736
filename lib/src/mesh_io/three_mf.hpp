#pragma once

#include <string>

#include "mesh_io/graph.hpp"
#include "mesh_io/zip.hpp"

namespace inertia::reading {

/// The name of the root model; empty if the archive is no 3MF package.
std::string find_3mf_model(ZipArchive& archive);

Model read_3mf(ZipArchive& archive, const std::string& root_model);

}  // namespace inertia::reading
