#pragma once

#include <string>
#include <string_view>

namespace inertia::reading {

enum class Encoding { utf8, latin1, utf16_little, utf16_big, utf32_little, utf32_big };

/// U+FFFD in UTF-8.
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// As in appendix F of XML 1.0: by the first character, which is a byte order mark or ASCII, and
/// then by an XML declaration. Any other 8-bit text counts as UTF-8, and so is left as it is.
Encoding encoding_of(std::string_view bytes);

/// A byte order mark stays. An invalid code unit becomes U+FFFD and an unfinished last character is
/// dropped; but for those, from_utf8 gives the same bytes back.
std::string to_utf8(std::string_view bytes, Encoding encoding);
/// A byte that the encoding cannot hold becomes '?'.
std::string from_utf8(std::string_view text, Encoding encoding);

/// A file's text for a parser: without a byte order mark, or NULs or Ctrl-Z at the end. Only text
/// that has to be converted is copied, into `storage`.
std::string_view decode_text(std::string_view bytes, std::string& storage);

}  // namespace inertia::reading
