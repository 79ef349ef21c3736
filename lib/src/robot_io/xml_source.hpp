#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include <inertia/error.hpp>

#include "io/encoding.hpp"
#include "robot/written_inertial.hpp"
#include "robot_io/edits.hpp"

namespace inertia::robot {

class XmlSource;

/// In the place of an attribute's name: the text within the element.
inline constexpr const char* own_text = nullptr;

/// An element that knows where it stands in its file, or none. What it cannot give as asked, it
/// throws as an Error with the file and the line.
class XmlElement {
 public:
  XmlElement() = default;
  XmlElement(const XmlSource& source, pugi::xml_node node) : source_(&source), node_(node) {}

  explicit operator bool() const { return !node_.empty(); }
  bool operator<(const XmlElement& other) const { return node_ < other.node_; }
  const XmlSource& source() const { return *source_; }
  std::string_view name() const { return node_.name(); }
  std::size_t line() const;

  /// The first of that name, or none.
  XmlElement child(const char* name) const;
  XmlElement required_child(const char* name) const;
  /// Null means any name.
  std::vector<XmlElement> children(const char* name = nullptr) const;

  /// Whether it is there and not empty.
  bool has(const char* attribute) const { return !raw(attribute).empty(); }
  std::string text(const char* attribute) const;
  std::string text_or(const char* attribute, std::string_view otherwise = {}) const;
  std::vector<std::string_view> words(const char* attribute) const;
  std::vector<Number> numbers(const char* attribute, std::size_t least, std::size_t most) const;
  Number number(const char* attribute) const { return numbers(attribute, 1, 1).front(); }
  double number_or(const char* attribute, double otherwise) const;
  Vector3 vector(const char* attribute) const;
  /// Of unit length.
  Quaternion quaternion(const char* attribute, bool scalar_first) const;

  /// From the '<' to past the '>'.
  Span tag() const;
  /// Without quotes, or the white space around own text. Empty where there is no value.
  std::optional<Span> value_span(const char* attribute) const;
  Span attribute_span(const char* attribute) const;

  [[noreturn]] void fail(const std::string& cause, ErrorCode code = ErrorCode::malformed) const;
  /// "'size' of <box> must be `expected`, not '…'".
  [[noreturn]] void refuse(const char* attribute, const std::string& expected,
                           ErrorCode code = ErrorCode::malformed) const;

 private:
  std::string_view raw(const char* attribute) const;

  const XmlSource* source_ = nullptr;
  pugi::xml_node node_;
};

/// One file of a robot, parsed so that it can be edited byte by byte.
class XmlSource {
 public:
  /// Errors give `name`. Other files are looked for from `folder`.
  XmlSource(std::string_view bytes, std::string name, std::filesystem::path folder);
  XmlSource(const XmlSource&) = delete;
  XmlSource& operator=(const XmlSource&) = delete;

  const std::string& name() const { return name_; }
  const std::filesystem::path& folder() const { return folder_; }
  /// As UTF-8.
  const std::string& text() const { return text_; }
  XmlElement root() const { return {*this, document_.document_element()}; }

  /// The file's bytes after the edits. Throws Error if others would be lost.
  std::string bytes_with(const std::vector<Edit>& edits) const;

 private:
  friend XmlElement;
  std::size_t offset_of(const char* at) const;
  std::size_t line_of(std::size_t offset) const;
  std::string encoded(std::string_view utf8) const;
  [[noreturn]] void refuse_xacro(const XmlElement& where) const;

  std::string name_;
  std::filesystem::path folder_;
  reading::Encoding encoding_;
  /// An encoding that only the XML declaration tells, by name; else empty.
  std::string declared_encoding_;
  std::string text_;
  bool lossless_ = true;
  /// Parsed in place, so that each name and value still points at its position in the text.
  std::string buffer_;
  std::vector<std::size_t> lines_;
  pugi::xml_document document_;
};

}  // namespace inertia::robot
