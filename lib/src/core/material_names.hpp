#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/material.hpp>

namespace inertia {

/// The same for all spellings of one name.
std::string material_key(std::string_view name);

/// The entry of materials() that goes by this name, or null.
const NamedMaterial* find_material(std::string_view name);

/// With the nearest among the built-in and the `other` names.
Error unknown_material(std::string_view name, std::vector<std::string> other = {});

}  // namespace inertia
