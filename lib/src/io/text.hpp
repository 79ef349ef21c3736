#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace inertia::reading {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }
/// A byte that text does not hold.
constexpr bool is_control(char c) {
  return static_cast<unsigned char>(c) < ' ' && !is_blank(c) && !is_line_end(c);
}

/// Whether `word` is the lower-case `keyword`, in either case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(),
                    [](char a, char b) { return to_lower(a) == b; });
}

/// Whether the lower-case `keyword` occurs in `text`, in either case.
bool mentions(std::string_view text, std::string_view keyword);

/// Whether a word begins as numbers do.
bool starts_like_number(std::string_view word);

/// Less the white space, NULs and Ctrl-Z that programs leave at a file's end.
std::string_view without_padding(std::string_view bytes);

/// The line, from 1, of a position in `text`. Lines end in LF, CR or CRLF.
std::size_t line_at(std::string_view text, const char* position);
/// The offset of each line, for a text in which many positions are looked up.
std::vector<std::size_t> line_starts(std::string_view text);

/// Turns each %XX of a URI into its byte, which may be NUL.
std::string percent_decoded(std::string_view uri);

/// A user's text made fit for a message: in quotes, clipped, and printable ASCII.
std::string quote(std::string_view text);

}  // namespace inertia::reading
