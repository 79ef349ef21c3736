#pragma once

#include <string>
#include <string_view>

namespace inertia {

/// `text` with each byte that is not UTF-8 as \xNN, so that names which differ stay apart.
std::string as_utf8(std::string_view text);

/// The start of a user's text, short enough for a message, and cut between characters.
std::string abridged(std::string_view text);

constexpr bool is_continuation_byte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

}  // namespace inertia
