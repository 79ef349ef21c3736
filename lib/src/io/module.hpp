#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inertia::reading {

/// An optional program that reads one format with a heavy library. It runs as a process of its own
/// for each file, so the library slows no other start, and can neither print, crash nor hang here.
/// docs/installing.md says where it is looked for.
struct Module {
  /// "inertia-step"
  std::string_view program;
  /// "STEP"
  std::string_view format;
  /// "Open CASCADE"
  std::string_view library;
  /// What Debian calls the library's development files.
  std::string_view package;
};

bool is_installed(const Module& module);

/// Says how to get it.
std::string lack_of(const Module& module);

/// What the module wrote for this content; see io/module_program.hpp. Throws Error if it is
/// missing, refuses the content, crashes or passes its limits.
std::string run_module(const Module& module, std::string_view content,
                       std::vector<std::string> arguments = {});

}  // namespace inertia::reading
