#include "mesh_io/xml.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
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

/// Renames the elements as XmlFile promises. It does not recurse, so it is safe at any depth.
class NamespaceWalker : public pugi::xml_tree_walker {
 public:
  NamespaceWalker(std::string_view family, std::vector<Element>& with_id)
      : family_(family), with_id_(with_id) {}

  bool for_each(Element& element) override {
    if (element.type() != pugi::node_element) return true;
    for (; !declared_.empty() && declared_.back().first >= depth(); declared_.pop_back())
      declared_.back().second->pop_back();
    const std::string_view name = element.name();
    const std::size_t colon = name.find(':');
    const bool has_prefix = colon != std::string_view::npos;
    const std::string_view prefix = has_prefix ? name.substr(0, colon) : "";
    if (depth() == 0) {
      root_uri_ = namespace_of(element, prefix);
      scopes_[std::string(prefix)].push_back(true);
    }
    const bool has_id = read_attributes(element);
    const auto scope = scopes_.find(prefix);
    const bool is_own =
        scope == scopes_.end() || scope->second.empty() ? !has_prefix : scope->second.back();
    if (is_own && has_id) with_id_.push_back(element);
    if (is_own && has_prefix) element.set_name(std::string(name.substr(colon + 1)).c_str());
    if (!is_own && !has_prefix) element.set_name((':' + std::string(name)).c_str());
    return true;
  }

 private:
  /// Returns whether there is an id.
  bool read_attributes(Element element) {
    bool has_id = false;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      const std::string_view key = attribute.name();
      has_id = has_id || key == "id";
      if (key != "xmlns" && !key.starts_with("xmlns:")) continue;
      const std::string_view uri = attribute.value();
      std::vector<bool>& scope = scopes_[std::string(key.substr(key == "xmlns" ? 5 : 6))];
      scope.push_back(uri.empty() || uri == root_uri_ ||
                      (!family_.empty() && mentions(uri, family_)));
      declared_.emplace_back(depth(), &scope);
    }
    return has_id;
  }

  std::string_view family_;
  std::vector<Element>& with_id_;
  std::string_view root_uri_;
  /// For each prefix, whether each declaration that is in force is of the root's namespace.
  std::map<std::string, std::vector<bool>, std::less<>> scopes_;
  /// Those declarations, with their depths.
  std::vector<std::pair<int, std::vector<bool>*>> declared_;
};

}  // namespace

XmlFile::XmlFile(std::string_view content, std::string entry, std::string_view family)
    : entry_(std::move(entry)) {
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
  NamespaceWalker walker(family, with_id_);
  document_.traverse(walker);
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

std::string_view namespace_of(Element element, std::string_view prefix) {
  const std::string key = prefix.empty() ? "xmlns" : "xmlns:" + std::string(prefix);
  while (element && !element.attribute(key.c_str())) element = element.parent();
  return element.attribute(key.c_str()).value();
}

std::string text_of(Element element) {
  std::string text;
  for (const Element part : element.children()) text.append(part.value()).push_back(' ');
  return text;
}

}  // namespace inertia::reading
