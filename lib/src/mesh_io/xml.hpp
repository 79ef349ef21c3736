#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include <inertia/error.hpp>

namespace inertia::reading {

using Element = pugi::xml_node;

/// An XML document whose errors give the line. Elements of the root's namespace are named without
/// their prefixes. Every other name has a colon, so that it cannot be taken for one of them.
class XmlFile {
 public:
  /// `entry` is its name within an archive, if any. A namespace that mentions `family`, such as
  /// that of another version, counts as the root's.
  explicit XmlFile(std::string_view content, std::string entry = {}, std::string_view family = {});

  Element root() const { return document_.document_element(); }
  const std::vector<Element>& elements_with_id() const { return with_id_; }
  bool had_decimal_commas() const { return decimal_commas_; }

  /// The numbers in `text`, which belongs to `where`. They may be infinite or NaN.
  std::vector<double> numbers(Element where, std::string_view text);
  /// The same, for exactly `count` finite ones.
  std::vector<double> numbers(Element where, std::string_view text, std::size_t count);
  std::vector<std::uint32_t> indices(Element where, std::string_view text) const;

  /// The value of an attribute, which must be there unless it has a default.
  double number(Element element, const char* attribute);
  std::uint32_t index(Element element, const char* attribute,
                      std::optional<std::uint32_t> otherwise = {}) const;

  [[noreturn]] void fail(Element where, const std::string& cause,
                         ErrorCode code = ErrorCode::malformed) const;

 private:
  double to_number(Element where, std::string_view word);
  std::uint32_t to_index(Element where, std::string_view word) const;
  std::string_view only_word(Element element, const char* attribute) const;
  [[noreturn]] void fail_at(std::ptrdiff_t offset, const std::string& cause, ErrorCode code) const;

  /// Empty where offsets tell no line.
  std::string_view content_;
  std::string entry_;
  pugi::xml_document document_;
  std::vector<Element> with_id_;
  bool decimal_commas_ = false;
};

/// The URI that a prefix stands for at an element; empty if it is not declared.
std::string_view namespace_of(Element element, std::string_view prefix);

/// All the text in an element, even where comments divide it.
std::string text_of(Element element);

}  // namespace inertia::reading
