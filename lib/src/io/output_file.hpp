#pragma once

#include <filesystem>
#include <string_view>

#include <inertia/output_file.hpp>

namespace inertia {

/// False, with errno set, if the system refuses.
bool write_all(int descriptor, std::string_view content);

void write_file_atomically(const std::filesystem::path& file, std::string_view content);

}  // namespace inertia
