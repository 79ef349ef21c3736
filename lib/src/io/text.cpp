#include "io/text.hpp"

#include <array>
#include <cstdint>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

struct WideEncoding {
  std::size_t width;
  bool big_endian;

  std::uint32_t unit(std::string_view bytes, std::size_t index) const {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const char byte = bytes[index * width + (big_endian ? i : width - 1 - i)];
      value = value << 8U | static_cast<unsigned char>(byte);
    }
    return value;
  }

  /// By the byte order mark, or else because nearly all of the first units are ASCII.
  bool fits(std::string_view bytes) const {
    const std::size_t sample = std::min<std::size_t>(bytes.size() / width, 256);
    if (sample == 0) return false;
    if (unit(bytes, 0) == 0xFEFF) return true;
    std::size_t ascii = 0;
    for (std::size_t i = 0; i < sample; ++i) {
      const std::uint32_t value = unit(bytes, i);
      if (value < 0x80 && !is_control(static_cast<char>(value))) ++ascii;
    }
    return 4 * ascii > 3 * sample;
  }

  std::string narrow(std::string_view bytes) const {
    std::string text;
    text.reserve(bytes.size() / width);
    for (std::size_t i = 0; i < bytes.size() / width; ++i) {
      const std::uint32_t value = unit(bytes, i);
      if (value != 0xFEFF) text.push_back(value < 0x80 ? static_cast<char>(value) : '?');
    }
    return text;
  }
};

// UTF-32 comes first, as its little-endian mark begins with that of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings{
    {{4, false}, {4, true}, {2, false}, {2, true}}};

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

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (!encoding.fits(bytes)) continue;
    storage = encoding.narrow(bytes);
    bytes = storage;
    break;
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  // The last line keeps its end: a missing one hints that the file was cut.
  std::size_t size = without_padding(bytes).size();
  while (size < bytes.size() && !is_control(bytes[size])) ++size;
  return bytes.substr(0, size);
}

std::size_t line_at(std::string_view text, const char* position) {
  std::size_t line = 1;
  char previous = 0;
  for (const char c : text.substr(0, position - text.data())) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++line;
    previous = c;
  }
  return line;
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
