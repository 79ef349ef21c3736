#include "fbx/content.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

namespace inertia::fbx {
namespace {

/// As the file writes a string that is shorter than 128 bytes.
std::string as_string_in(std::string_view content, std::string_view word) {
  if (!is_binary(content)) return fmt::format("\"{}\"", word);
  return std::string{'S', static_cast<char>(word.size()), 0, 0, 0}.append(word);
}

/// Whether the value at `at` is the first of a record named P.
bool begins_property(std::string_view content, std::size_t at) {
  const std::string_view before = content.substr(0, at);
  if (is_binary(content)) return before.ends_with("\1P");
  return before.substr(0, before.find_last_not_of(" \t") + 1).ends_with("P:");
}

}  // namespace

bool is_binary(std::string_view content) { return content.starts_with("Kaydara FBX Binary"); }

bool has_string(std::string_view content, std::string_view word) {
  return content.find(as_string_in(content, word)) != std::string_view::npos;
}

bool has_smooth_mesh(std::string_view content) {
  // At a Smoothness of 0 or 1, only the control mesh is shown.
  // In binary, the name follows its length.
  const std::string record = is_binary(content) ? "\012SmoothnessI" : "Smoothness: ";
  const char zero = is_binary(content) ? '\0' : '0';
  return content.find(record + static_cast<char>(zero + 2)) != std::string_view::npos ||
         content.find(record + static_cast<char>(zero + 3)) != std::string_view::npos;
}

std::string hidden_name(std::string_view name) { return fmt::format("~{}", name.substr(1)); }

void hide_property(std::string& content, std::string_view name) {
  const std::string shown = as_string_in(content, name);
  const std::string hidden = as_string_in(content, hidden_name(name));
  for (auto at = content.find(shown); at != std::string::npos; at = content.find(shown, at + 1)) {
    if (begins_property(content, at)) content.replace(at, hidden.size(), hidden);
  }
}

void shorten_numbers(std::string& text) {
  constexpr std::ptrdiff_t longest = 31;
  const auto is_between = [](char c) { return c <= ' ' || c == ',' || c == ':' || c == '}'; };
  char* const last = text.data() + text.size();
  for (char* begin = text.data(); begin != last;) {
    char* const end = std::find_if(begin, last, is_between);
    double value = 0;
    if (end - begin > longest && std::find(begin, end, '.') != end &&
        std::from_chars(begin, end, value).ptr == end) {
      std::fill(std::to_chars(begin, end, value).ptr, end, ' ');
    }
    begin = std::find_if_not(end, last, is_between);
  }
}

}  // namespace inertia::fbx
