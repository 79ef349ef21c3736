#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "robot_io/xml_source.hpp"

namespace inertia::robot {

/// Changes to the elements of some files, laid out like the text around them. In new XML, '\n'
/// stands for a line break, if the file has them there, and '\t' for a step of indentation.
class XmlEdits {
 public:
  /// An attribute, which may be new, or own_text.
  void set(const XmlElement& element, const char* attribute, std::string_view value);
  /// Whole attributes in the place of one, which goes if they are empty.
  void replace(const XmlElement& element, const char* attribute, const std::string& attributes);
  /// Before the children that `parent` has.
  void add_child(const XmlElement& parent, std::string_view xml);
  void add_beside(const XmlElement& sibling, std::string_view xml);
  /// Right after the tag that opens it.
  void add_comment(const XmlElement& element, std::string_view comment);

  bool touches(const XmlSource& source) const { return edits_.contains(&source); }
  std::vector<Edit> of(const XmlSource& source) const;

 private:
  void add(const XmlElement& element, Span span, std::string text);
  void add_inside(const XmlElement& element, const std::string& text);

  std::map<const XmlSource*, std::vector<Edit>> edits_;
};

}  // namespace inertia::robot
