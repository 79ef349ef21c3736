#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace inertia::report {

/// From the worst to the best. A result that failed a check counts as that, whatever its status.
inline constexpr std::array<std::string_view, 5> outcomes{"failed", "check failed", "estimated",
                                                          "repaired", "exact"};

/// Its index in `outcomes`. `status` is the name of a Status, or "failed".
inline std::size_t rank_of_outcome(std::string_view status, bool check_failed) {
  return check_failed ? 1
                      : std::find(outcomes.begin(), outcomes.end() - 1, status) - outcomes.begin();
}

}  // namespace inertia::report
