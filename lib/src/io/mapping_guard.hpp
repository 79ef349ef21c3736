#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

// Reading a mapped file past its end, after another program has cut it short, raises SIGBUS.
namespace inertia::reading {

/// From now on, such a fault within a guarded mapping makes the whole mapping read as zeros. This
/// sets the process's handler for SIGBUS, so it is for a program to call, not for the library.
void survive_truncated_files();

/// Empty if too many mappings are guarded already.
std::optional<std::size_t> guard_mapping(std::string_view mapping);

/// Returns whether there was a fault.
bool end_guard(std::size_t guard);

}  // namespace inertia::reading
