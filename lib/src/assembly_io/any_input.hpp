#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <inertia/bodies.hpp>
#include <inertia/files.hpp>

// Tells assemblies from meshes, and from other JSON.
namespace inertia {

enum class JsonKind {
  assembly,  ///< Even one with a mistake in it.
  scene,
  unclear,  ///< It has some of an assembly's keys, but may be another program's.
  result,   ///< Our own output.
  other,
};

/// What a file's bytes, or the first of them, are meant to be.
JsonKind json_kind_of(std::string_view bytes);
/// For a search through a folder. A .json file that cannot be read counts as an assembly, so that
/// it is reported.
JsonKind kind_among_files(const std::filesystem::path& file);

/// Whether analyze_file() takes a regular file, or these bytes, for an assembly.
bool is_assembly_file(const std::filesystem::path& file, Files& files);
bool begins_as_assembly(std::string_view content);

/// analyze_bodies() for what a stream held.
std::vector<ModelBody> bodies_in_content(std::string content, const std::string& source,
                                         const Options& options, Files& files);

/// analyze_file() for what a stream held. An assembly's files are looked for from the current
/// folder.
Analysis analyze_content(std::string content, const std::string& source, const Options& options,
                         Files& files);

}  // namespace inertia
