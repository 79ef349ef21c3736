#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inertia {

/// The name that the fewest edits make of `typed`, whatever the case, or else one that starts with
/// it; nothing if none is close.
std::optional<std::string> nearest_name(std::string_view typed,
                                        const std::vector<std::string>& names);

/// " (did you mean 'steel'?)", or "" if no name is close.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

}  // namespace inertia
