#pragma once

#include <string>

#include <inertia/analyze.hpp>
#include <inertia/quantity.hpp>

namespace inertia {

/// An assembly's mean density, and what was assumed for its parts.
std::string assembly_fields(const Analysis& analysis, const ShownUnits& units);

/// The table of an assembly's parts and their shares; empty for a mesh.
std::string components_block(const Analysis& analysis, const ShownUnits& units);

}  // namespace inertia
