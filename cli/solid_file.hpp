#pragma once

#include <optional>
#include <string>

#include <inertia/batch.hpp>

#include "arguments.hpp"

namespace inertia::cli {

Option solid_file_option();

/// The file of --write-solid, if that is given. Throws UsageError for a name that tells no format,
/// and for a file that holds anything but an earlier run's solid.
std::optional<std::string> read_solid_file(const Arguments& arguments);

void write_solid_file(const std::string& file, const batch::Record& record);

}  // namespace inertia::cli
