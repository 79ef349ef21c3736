#pragma once

#include <filesystem>
#include <string>

#include <inertia/analyze.hpp>
#include <inertia/files.hpp>

// Tells assemblies from meshes, and from other JSON.
namespace inertia {

/// For a search through a folder: whether this is a .json file that is meant to be an assembly,
/// even one with a mistake in it.
bool is_assembly_among_files(const std::filesystem::path& file);

/// analyze_file() for what a stream held. An assembly's files are looked for from the current
/// folder.
Analysis analyze_content(std::string content, const std::string& source, const Options& options,
                         Files& files);

}  // namespace inertia
