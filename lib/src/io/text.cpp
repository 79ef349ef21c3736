#include "io/text.hpp"

#include <charconv>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

/// Lines end in LF, CR or CRLF.
bool ends_line(std::string_view text, std::size_t i) {
  return text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n'));
}

}  // namespace

bool mentions(std::string_view text, std::string_view keyword) {
  return std::search(text.begin(), text.end(), keyword.begin(), keyword.end(),
                     [](char a, char b) { return to_lower(a) == b; }) != text.end();
}

bool starts_like_number(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  if (word.starts_with('.')) word.remove_prefix(1);
  return !word.empty() && is_digit(word.front());
}

std::string_view without_padding(std::string_view bytes) {
  constexpr std::string_view padding("\0\x1a \t\r\n", 6);
  return bytes.substr(0, bytes.find_last_not_of(padding) + 1);
}

std::size_t line_at(std::string_view text, const char* position) {
  const std::size_t offset = std::min<std::size_t>(position - text.data(), text.size());
  std::size_t line = 1;
  for (std::size_t i = 0; i < offset; ++i) line += ends_line(text, i) ? 1 : 0;
  return line;
}

std::vector<std::size_t> line_starts(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (ends_line(text, i)) starts.push_back(i + 1);
  }
  return starts;
}

std::string percent_decoded(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string result = "'";
  for (const char c : text.substr(0, longest)) {
    if (c >= ' ' && c <= '~') {
      result += c;
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return result + (text.size() > longest ? "...'" : "'");
}

}  // namespace inertia::reading
