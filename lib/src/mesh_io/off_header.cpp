#include <fmt/core.h>

#include "mesh_io/off.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

/// Takes the letters before "OFF". Programs disagree on their order.
void take_prefixes(std::string_view& word, OffKeyword& keyword) {
  const auto take = [&](std::string_view prefix, bool& flag) {
    if (flag || !word.starts_with(prefix)) return false;
    word.remove_prefix(prefix.size());
    flag = true;
    return true;
  };
  while (take("ST", keyword.texture) || take("C", keyword.color) || take("c", keyword.color) ||
         take("N", keyword.normal) || take("4", keyword.homogeneous) ||
         take("n", keyword.states_dimension)) {
  }
}

}  // namespace

std::optional<OffKeyword> find_off_keyword(std::string_view content) {
  Scanner scanner(content);
  scanner.more();
  std::string_view word = scanner.word();
  OffKeyword keyword;
  take_prefixes(word, keyword);
  if (!is_keyword(word.substr(0, 3), "off") || (word.size() > 3 && !is_digit(word[3]))) {
    return std::nullopt;
  }
  keyword.end = word.data() + 3 - content.data();
  if (is_keyword(scanner.next_word(), "binary")) {
    keyword.binary = true;
    scanner.skip_line();
    scanner.skip_line_end();
    keyword.end = scanner.position() - content.data();
  }
  return keyword;
}

bool begins_with_off_counts(std::string_view text) {
  Scanner scanner(text);
  scanner.more();
  int count = 0;
  for (; count < 3 && scanner.more_on_line(); ++count) {
    const std::string_view word = scanner.word();
    if (!std::all_of(word.begin(), word.end(), is_digit)) return false;
    // A list of points that begins at the origin.
    if (count == 0 && word == "0") return false;
  }
  return count >= 2;
}

std::string off_index_fault(std::int64_t index, std::size_t vertex_count) {
  return fmt::format("a face names vertex {}, but the header counts {} vertices, numbered from 0",
                     index, vertex_count);
}

std::string off_dimension_fault(std::int64_t dimension) {
  return fmt::format("the vertices have {} dimensions, not 3", dimension);
}

std::string off_early_end_fault(std::size_t found, std::size_t count, std::string_view things) {
  return fmt::format("the file ends after {} of the {} {} that its header counts", found, count,
                     things);
}

}  // namespace inertia::reading
