#pragma once

#include <filesystem>
#include <string_view>

#include <inertia/analyze.hpp>
#include <inertia/files.hpp>

namespace inertia {

/// Reads and analyses a mesh file or an assembly. docs/assemblies.md says what each option means
/// for an assembly. Throws Error, with ErrorCode::invalid_argument only for a fault of `options`.
Analysis analyze_file(const std::filesystem::path& file, const Options& options = {});
/// The same, with every file taken from `files`.
Analysis analyze_file_in(const std::filesystem::path& file, const Options& options, Files& files);

/// The same for an assembly's JSON in memory. The files that it names are looked for from `folder`.
Analysis analyze_assembly(std::string_view json, const Options& options = {},
                          const std::filesystem::path& folder = {});

}  // namespace inertia
