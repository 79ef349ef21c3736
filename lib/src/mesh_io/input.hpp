#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace inertia::reading {

/// What a reader is given. Readers throw errors without a file's name; `parse_mesh` adds it.
struct Input {
  std::string_view content;
  /// Called with parts of the content that are unlikely to be needed again.
  std::function<void(std::string_view)> release = [](std::string_view /*part*/) {};
  /// How much one task parses. It never changes the result, so tests can make it tiny.
  std::size_t chunk_bytes = std::size_t{1} << 17;
  /// The content of the file that a URI in this one names. It lasts as long as the content. Empty
  /// where no file may be opened.
  std::function<std::string_view(const std::string& uri)> open;

  /// Whether threads are worth starting.
  bool is_large() const { return content.size() > 8 * chunk_bytes; }
};

}  // namespace inertia::reading
