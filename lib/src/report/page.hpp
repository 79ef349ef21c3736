#pragma once

#include <string>
#include <string_view>

#include "write/json_values.hpp"

namespace inertia::report {

/// The script and the style, which the build makes from web/. Empty if it had no npm.
std::string_view blank_page();

/// The blank page with its data. Throws Error if there is no blank page.
std::string page_of(Json data, const ShownUnits& units = {});

}  // namespace inertia::report
