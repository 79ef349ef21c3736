#pragma once

#include <string>
#include <string_view>

#include <inertia/messages.hpp>

namespace inertia {

/// `name` as the tables spell it: in lower case, with hyphens for underscores and spaces.
std::string table_spelling(std::string_view name);

}  // namespace inertia
