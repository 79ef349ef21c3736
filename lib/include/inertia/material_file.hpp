#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include <inertia/material.hpp>
#include <inertia/options.hpp>

namespace inertia {

/// A table of one's own for Options::materials, from JSON or CSV: see docs/materials.md. Throws
/// Error with the file, the place and the cause.
std::vector<OwnMaterial> read_materials(const std::filesystem::path& file);

/// The built-in table with `own` added, or in the place of the same names. It refers to `own`.
std::vector<NamedMaterial> materials_with(std::span<const OwnMaterial> own);

}  // namespace inertia
