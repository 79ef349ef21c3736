#pragma once

#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>

#include "mesh_io/cad_model.hpp"

namespace inertia {

/// analyze_within() for a valid mesh that has a `cad`.
Analysis analyze_cad(const Mesh& mesh, const Options& asked);

/// For each use, the density that Options::part_densities give it, if any.
std::vector<std::optional<double>> named_densities(const Mesh& mesh, std::span<const CadUse> uses,
                                                   const Options& options);

/// That of a body's node, else that of the nearest product above it.
const std::string& name_of_node(const CadModel& model, Index node);

}  // namespace inertia
