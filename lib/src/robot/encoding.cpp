#include "robot/encoding.hpp"

#include <bit>

#include "io/text.hpp"

namespace inertia::robot {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const unsigned lead = more == 0 ? 0 : 0xff80U >> more;
  text += static_cast<char>(lead | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("<\0"sv)) return Encoding::utf16_little;
  if (bytes.starts_with("\xfe\xff") || bytes.starts_with("\0<"sv)) return Encoding::utf16_big;
  if (!bytes.starts_with("<?xml")) return Encoding::utf8;
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  return reading::mentions(declaration, "iso-8859-1") || reading::mentions(declaration, "latin1")
             ? Encoding::latin1
             : Encoding::utf8;
}

std::string to_utf8(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::utf8) return std::string(bytes);
  const auto byte = [&](std::size_t i) -> char32_t { return static_cast<unsigned char>(bytes[i]); };
  std::string text;
  if (encoding == Encoding::latin1) {
    for (std::size_t i = 0; i < bytes.size(); ++i) append_utf8(text, byte(i));
    return text;
  }
  const std::size_t high = encoding == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t i) -> char32_t {
    return byte(i + high) << 8 | byte(i + 1 - high);
  };
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if (code >> 10 == 0x36 && i + 3 < bytes.size() && unit(i + 2) >> 10 == 0x37) {
      i += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(i) & 0x3ff));
    }
    append_utf8(text, code);
  }
  return text;
}

std::string from_utf8(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::utf8) return std::string(text);
  std::string bytes;
  const auto append = [&](char32_t unit) {
    if (encoding == Encoding::utf16_big) bytes += static_cast<char>(unit >> 8);
    bytes += static_cast<char>(unit);
    if (encoding == Encoding::utf16_little) bytes += static_cast<char>(unit >> 8);
  };
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    const int length = std::countl_one(lead);
    char32_t code = lead & (0x7fU >> length);
    for (int k = 1; k < length; ++k) code = code << 6 | (text[i++] & 0x3f);
    if (code >= 0x10000) append(0xd800 | (code - 0x10000) >> 10);
    append(code >= 0x10000 ? 0xdc00 | (code & 0x3ff) : code);
  }
  return bytes;
}

}  // namespace inertia::robot
