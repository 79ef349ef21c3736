#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

namespace inertia::reading {

/// What a reader is given. Readers throw errors without a file's name; `parse_mesh` adds it.
struct Input {
  std::string_view content;
  /// Called with parts of the content that are unlikely to be needed again.
  std::function<void(std::string_view)> release = [](std::string_view /*part*/) {};
  /// How much one task parses. It never changes the result, so tests can make it tiny.
  std::size_t piece_bytes = std::size_t{1} << 17;
  /// Where the content came from. Without it, no file that the content names is opened.
  std::optional<std::filesystem::path> file;

  /// Whether threads are worth starting.
  bool is_large() const { return content.size() > 8 * piece_bytes; }
};

}  // namespace inertia::reading
