#pragma once

#include <span>
#include <string_view>

#include <inertia/options.hpp>

namespace inertia {

/// density_of(), but it looks among `own` first.
Density density_among(std::string_view material, std::span<const OwnMaterial> own);
/// For a material's name, or else a density such as "1.24 g/cm3".
Density density_stated_as(std::string_view text, std::span<const OwnMaterial> own);

}  // namespace inertia
