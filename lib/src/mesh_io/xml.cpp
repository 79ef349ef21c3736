#include "mesh_io/xml.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

/// Each takes 64 bytes or more in memory.
constexpr std::ptrdiff_t most_xml_tags = 50'000'000;

std::string_view take_word(std::string_view& text) {
  const auto is_space = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  const auto* begin = std::find_if_not(text.begin(), text.end(), is_space);
  const auto* end = std::find_if(begin, text.end(), is_space);
  text = {end, text.end()};
  return {begin, end};
}

bool parse_double(std::string_view word, double& value) {
  const auto parsed = fast_float::from_chars(word.data(), word.data() + word.size(), value);
  return parsed.ec != std::errc::invalid_argument && parsed.ptr == word.data() + word.size();
}

}  // namespace

XmlFile::XmlFile(std::string_view content, std::string entry) : entry_(std::move(entry)) {
  if (std::ssize(content) > most_xml_tags &&
      std::count(content.begin(), content.end(), '<') > most_xml_tags) {
    fail_at(-1, "the XML is past the limit of 50 million tags", ErrorCode::out_of_range);
  }
  const pugi::xml_parse_result parsed = document_.load_buffer(content.data(), content.size());
  if (parsed.encoding == pugi::encoding_utf8 && entry_.empty()) content_ = content;
  if (!parsed) {
    fail_at(parsed.offset, fmt::format("the XML is cut short or broken: {}", parsed.description()),
            ErrorCode::malformed);
  }
  // This search does not recurse, so it is safe at any depth.
  document_.find_node([&](Element element) {
    if (const char* colon = std::strchr(element.name(), ':')) {
      element.set_name(std::string(colon + 1).c_str());
    }
    if (element.attribute("id")) with_id_.push_back(element);
    return false;
  });
}

double XmlFile::to_number(Element where, std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  if (parse_double(word, value)) return value;
  // As in 1.#QNAN.
  if (word.find(".#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
  std::string pointed(word);
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  if (word.ends_with(',') || !parse_double(pointed, value)) {
    fail(where, quote(word) + " is not a number");
  }
  decimal_commas_ = true;
  return value;
}

std::uint32_t XmlFile::to_index(Element where, std::string_view word) const {
  if (word.starts_with('+')) word.remove_prefix(1);
  std::uint32_t value = 0;
  const auto parsed = std::from_chars(word.data(), word.data() + word.size(), value);
  if (parsed.ec != std::errc() || parsed.ptr != word.data() + word.size()) {
    fail(where, quote(word) + " is not an index or a count");
  }
  return value;
}

std::vector<double> XmlFile::numbers(Element where, std::string_view text) {
  std::vector<double> values;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    values.push_back(to_number(where, word));
  }
  return values;
}

std::vector<double> XmlFile::numbers(Element where, std::string_view text, std::size_t count) {
  std::vector<double> values = numbers(where, text);
  if (values.size() != count ||
      !std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); })) {
    fail(where, fmt::format("expected {} finite numbers, found {}", count, quote(text)));
  }
  return values;
}

std::vector<std::uint32_t> XmlFile::indices(Element where, std::string_view text) const {
  std::vector<std::uint32_t> values;
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    // Exporters write -1 for a corner that lacks a normal or a texture coordinate.
    values.push_back(word == "-1" ? std::numeric_limits<std::uint32_t>::max()
                                  : to_index(where, word));
  }
  return values;
}

std::string_view XmlFile::only_word(Element element, const char* attribute) const {
  std::string_view text = element.attribute(attribute).value();
  const std::string_view word = take_word(text);
  if (word.empty() || !take_word(text).empty()) {
    fail(element, fmt::format("the attribute '{}' must be one number", attribute));
  }
  return word;
}

double XmlFile::number(Element element, const char* attribute) {
  return to_number(element, only_word(element, attribute));
}

std::uint32_t XmlFile::index(Element element, const char* attribute,
                             std::optional<std::uint32_t> otherwise) const {
  if (otherwise && !element.attribute(attribute)) return *otherwise;
  return to_index(element, only_word(element, attribute));
}

void XmlFile::fail(Element where, const std::string& cause, ErrorCode code) const {
  fail_at(where.offset_debug(), fmt::format("element {}: {}", quote(where.name()), cause), code);
}

void XmlFile::fail_at(std::ptrdiff_t offset, const std::string& cause, ErrorCode code) const {
  const bool placed = offset >= 0 && !content_.empty();
  throw Error(
      code, entry_.empty() ? cause : "in " + quote(entry_) + ": " + cause, {},
      placed ? line_at(content_, content_.data() + std::min(offset, std::ssize(content_) - 1)) : 0);
}

std::string text_of(Element element) {
  std::string text;
  for (const Element part : element.children()) text.append(part.value()).push_back(' ');
  return text;
}

}  // namespace inertia::reading
