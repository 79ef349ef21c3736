#pragma once

#include <string_view>

#include <inertia/mesh.hpp>

#include "io/module.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

inline constexpr Module step_module{"inertia-step", "STEP", "Open CASCADE",
                                    "libocct-data-exchange-dev"};

bool begins_as_step(std::string_view text);

/// A tessellation, with the true solids in Mesh::cad.
Mesh read_step(const Input& input);

}  // namespace inertia::reading
