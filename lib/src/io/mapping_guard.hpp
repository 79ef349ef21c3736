#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

// Reading a mapped file past its end, after another program has cut it short, raises SIGBUS.
// After survive_truncated_files(), that makes the whole of a guarded mapping read as zeros.
namespace inertia::reading {

/// Empty if too many mappings are guarded already.
std::optional<std::size_t> guard_mapping(std::string_view mapping);

bool has_faulted(std::size_t guard);
void end_guard(std::size_t guard);

}  // namespace inertia::reading
