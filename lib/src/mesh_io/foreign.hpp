#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace inertia::reading {

/// If the content is of a known kind that we do not read: what it is, and what to do about it.
std::optional<std::string> describe_foreign(std::string_view content);

}  // namespace inertia::reading
