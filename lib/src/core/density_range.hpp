#pragma once

#include <optional>
#include <string_view>

#include <inertia/error.hpp>

namespace inertia {

/// The finding "density_suspect" for a density, in kg/m³, that no common material has. `implied`
/// is whether it follows from a mass and a volume. `subject` says what has it, and may be empty.
std::optional<Finding> suspect_density(double density, bool implied, std::string_view subject = {});

}  // namespace inertia
