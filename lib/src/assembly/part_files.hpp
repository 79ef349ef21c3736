#pragma once

#include <filesystem>

#include "assembly/json_value.hpp"

namespace inertia {

/// The file that a part names, from `folder`. Refuses a pipe, which would keep the run waiting, and
/// a device, which may never end.
std::filesystem::path read_file_name(const JsonValue& name, const std::filesystem::path& folder);

/// The same for every name of one file or folder.
std::filesystem::path identity_of(const std::filesystem::path& path);

}  // namespace inertia
