#include "mesh_io/chunks.hpp"

#include "mesh_io/scanner.hpp"

namespace inertia::reading {

std::string_view take_chunk(std::string_view& text, std::size_t bytes, std::string_view keyword) {
  // The search starts at a word's end, so as to see a backslash that only white space follows.
  std::size_t from = std::min(bytes, text.size());
  while (from < text.size() && (is_blank(text[from]) || is_line_end(text[from]))) ++from;
  Scanner scanner(text.substr(from));
  while (true) {
    const bool continued = scanner.skip_line();
    const char* cut = scanner.position();
    const bool at_end = !scanner.more();
    const bool at_keyword = keyword.empty() || is_keyword(Scanner(scanner).word(), keyword);
    if (!at_end && (continued || !at_keyword)) continue;
    // The chunk keeps its last line's end.
    const std::string_view chunk = text.substr(0, cut - text.data() + 1);
    text.remove_prefix(chunk.size());
    return chunk;
  }
}

}  // namespace inertia::reading
