#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <inertia/analyze.hpp>

namespace inertia {

struct AssemblyOrigin {
  /// What errors call it.
  std::string source;
  /// Empty unless it is a file.
  std::filesystem::path file;
  /// The files that it names are looked for from here.
  std::filesystem::path folder;
};

/// Reads the format of docs/assemblies.md.
Analysis analyze_assembly_text(std::string_view text, const AssemblyOrigin& origin,
                               const Options& options);

}  // namespace inertia
