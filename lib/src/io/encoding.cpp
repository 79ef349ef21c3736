#include "io/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include <boost/algorithm/string/erase.hpp>

#include <inertia/error.hpp>

#include "io/declared_encoding.hpp"
#include "io/text.hpp"

namespace inertia::reading {
namespace {

using namespace std::string_view_literals;

struct CodeUnits {
  const char* iconv_name;
  std::string_view mark;
  /// The letter A, whose zero bytes are those of any ASCII character.
  std::string_view letter;
};

/// In the order of Encoding.
constexpr std::array<CodeUnits, 6> code_units{{{"UTF-8", "\xEF\xBB\xBF", "A"},
                                               {"ISO-8859-1", "", "A"},
                                               {"UTF-16LE", "\xFF\xFE", "A\0"sv},
                                               {"UTF-16BE", "\xFE\xFF", "\0A"sv},
                                               {"UTF-32LE", "\xFF\xFE\0\0"sv, "A\0\0\0"sv},
                                               {"UTF-32BE", "\0\0\xFE\xFF"sv, "\0\0\0A"sv}}};

const CodeUnits& units_of(Encoding encoding) {
  return code_units[static_cast<std::size_t>(encoding)];
}

std::string converted(std::string_view bytes, const CodeUnits& from, const CodeUnits& to,
                      std::string_view substitute) {
  if (&from == &to) return std::string(bytes);
  iconv_t opened = ::iconv_open(to.iconv_name, from.iconv_name);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Error(ErrorCode::cannot_read, std::string("this system cannot convert ") +
                                            from.iconv_name + " to " + to.iconv_name);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, ::iconv_close);
  std::string text;
  std::array<char, 1 << 14> buffer;
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    const int stop = ::iconv(opened, &in, &left, &out, &room) == SIZE_MAX ? errno : 0;
    text.append(buffer.data(), out);
    if (stop == E2BIG) continue;
    if (stop != EILSEQ) break;
    // Leaving it out could join two numbers into one.
    text += substitute;
    in += from.letter.size();
    left -= from.letter.size();
  }
  return text;
}

}  // namespace

Encoding encoding_of(std::string_view bytes) {
  const auto alike = [](char byte, char of_letter) {
    return of_letter == 0 ? byte == 0
                          : !is_control(byte) && static_cast<unsigned char>(byte) < 0x80;
  };
  // UTF-32 comes first, as its little-endian units begin like those of UTF-16.
  for (const Encoding wide :
       {Encoding::utf32_little, Encoding::utf32_big, Encoding::utf16_little, Encoding::utf16_big}) {
    const CodeUnits& units = units_of(wide);
    const std::string_view first = bytes.substr(0, units.letter.size());
    if (first == units.mark || std::ranges::equal(first, units.letter, alike)) return wide;
  }
  if (!bytes.starts_with("<?xml")) return Encoding::utf8;
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  return mentions(declaration, "iso-8859-1") || mentions(declaration, "latin1") ? Encoding::latin1
                                                                                : Encoding::utf8;
}

std::string to_utf8(std::string_view bytes, Encoding encoding) {
  return converted(bytes, units_of(encoding), units_of(Encoding::utf8), replacement_character);
}

std::string from_utf8(std::string_view text, Encoding encoding) {
  std::string question_mark(units_of(encoding).letter);
  std::ranges::replace(question_mark, 'A', '?');
  return converted(text, units_of(Encoding::utf8), units_of(encoding), question_mark);
}

std::string recoded(std::string_view bytes, const std::string& from, const std::string& to) {
  return converted(bytes, {from.c_str(), "", "A"}, {to.c_str(), "", "A"}, "?");
}

std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  const std::size_t open = declaration.find_first_of("'\"", declaration.find("encoding"));
  if (open == std::string_view::npos) return {};
  std::string name(
      declaration.substr(open + 1, declaration.find(declaration[open], open + 1) - open - 1));
  if (name.empty() || mentions(name, "utf")) return {};
  try {
    const std::string text = recoded(bytes, name, "UTF-8");
    if (text.starts_with(declaration) && recoded(text, "UTF-8", name) == bytes) return name;
  } catch (const Error&) {
    // An unknown name leaves the bytes as they are.
    return {};
  }
  return {};
}

std::string_view decode_text(std::string_view bytes, std::string& storage) {
  const std::string_view mark = units_of(Encoding::utf8).mark;
  if (const Encoding encoding = encoding_of(bytes); encoding != Encoding::utf8) {
    // Files that were joined have a mark each.
    storage = boost::algorithm::erase_all_copy(to_utf8(bytes, encoding), mark);
    bytes = storage;
  }
  while (bytes.starts_with(mark)) bytes.remove_prefix(mark.size());
  // The last line keeps its end: a missing one hints that the file was cut.
  std::size_t size = without_padding(bytes).size();
  while (size < bytes.size() && !is_control(bytes[size])) ++size;
  return bytes.substr(0, size);
}

}  // namespace inertia::reading
