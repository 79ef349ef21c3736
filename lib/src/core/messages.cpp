#include <inertia/messages.hpp>

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>

#include "core/utf8.hpp"

namespace inertia {
namespace {

bool is_character(char32_t code) { return code < 0xd800 || (code >= 0xe000 && code <= 0x10ffff); }

bool is_harmless(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !control && !breaks_or_reorders && is_character(code);
}

// The length in bytes of the first character, or 0 if there is none that `is_kept`.
std::size_t kept_length(std::string_view text, bool (*is_kept)(char32_t)) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return is_kept(lead) ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation_byte(byte)) return 0;
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 3> smallest_of_length{0x80, 0x800, 0x10000};
  return code >= smallest_of_length.at(length - 2) && is_kept(code) ? length : 0;
}

std::string escaped_unless(std::string_view text, bool (*is_kept)(char32_t)) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = kept_length(text, is_kept);
    if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    result += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text) { return escaped_unless(text, is_harmless); }

std::string as_utf8(std::string_view text) { return escaped_unless(text, is_character); }

std::string abridged(std::string_view text) {
  constexpr std::size_t longest = 60;
  if (text.size() <= longest) return std::string(text);
  std::size_t end = longest;
  while (end > longest - 3 && is_continuation_byte(text[end])) --end;
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace inertia
