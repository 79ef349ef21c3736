#include "robot_io/xml_edits.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace inertia::robot {
namespace {

// The last line end in some white space, with the indentation after it; empty if it has none.
std::string last_break(std::string_view space) {
  std::size_t at = space.find_last_of("\r\n");
  if (at == std::string_view::npos) return {};
  if (at > 0 && space.substr(at - 1, 2) == "\r\n") --at;
  return std::string(space.substr(at));
}

std::string break_after(std::string_view text, std::size_t at) {
  return last_break(text.substr(at, text.find_first_not_of(" \t\r\n", at) - at));
}

Span space_before(std::string_view text, std::size_t at) {
  return {text.find_last_not_of(" \t\r\n", at - 1) + 1, at};
}

std::string break_before(std::string_view text, std::size_t at) {
  const Span space = space_before(text, at);
  return last_break(text.substr(space.begin, space.end - space.begin));
}

bool closes_itself(const XmlElement& element) {
  return element.source().text()[element.tag().end - 2] == '/';
}

std::string laid_out(std::string_view xml, const std::string& line_break, const std::string& step) {
  std::string text;
  for (const char c : xml) {
    if (c == '\n') {
      text += line_break;
    } else if (c != '\t') {
      text += c;
    } else if (!line_break.empty()) {
      text += step;
    }
  }
  return text;
}

// The characters that could end a value, wherever it stands.
std::string as_xml_value(std::string_view value) {
  std::string text;
  for (const char c : value) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    text += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

}  // namespace

void XmlEdits::add(const XmlElement& element, Span span, std::string text) {
  edits_[&element.source()].push_back({span, std::move(text)});
}

void XmlEdits::add_inside(const XmlElement& element, const std::string& text) {
  const std::size_t end = element.tag().end;
  if (closes_itself(element)) {
    add(element, {end - 2, end}, fmt::format(">{}</{}>", text, element.name()));
  } else {
    add(element, {end, end}, text);
  }
}

void XmlEdits::set(const XmlElement& element, const char* attribute, std::string_view value) {
  const std::string text = as_xml_value(value);
  if (const std::optional<Span> span = element.value_span(attribute)) {
    add(element, *span, text);
  } else if (attribute == own_text) {
    add_inside(element, text);
  } else {
    const std::size_t at = element.tag().begin + 1 + element.name().size();
    add(element, {at, at}, fmt::format(R"( {}="{}")", attribute, text));
  }
}

void XmlEdits::replace(const XmlElement& element, const char* attribute,
                       const std::string& attributes) {
  Span span = element.attribute_span(attribute);
  if (attributes.empty()) span.begin = space_before(element.source().text(), span.begin).begin;
  add(element, span, attributes);
}

void XmlEdits::add_child(const XmlElement& parent, std::string_view xml) {
  const std::string& text = parent.source().text();
  const Span tag = parent.tag();
  const std::string inner = closes_itself(parent) ? "" : break_after(text, tag.end);
  const std::string outer = break_before(text, tag.begin);
  const bool deeper = !outer.empty() && inner.starts_with(outer);
  add_inside(parent, inner + laid_out(xml, inner, deeper ? inner.substr(outer.size()) : "  "));
}

void XmlEdits::add_beside(const XmlElement& sibling, std::string_view xml) {
  const Span tag = sibling.tag();
  const std::string space = break_before(sibling.source().text(), tag.begin);
  const std::string text = laid_out(xml, space, "  ");
  if (closes_itself(sibling)) {
    add(sibling, {tag.end, tag.end}, space + text);
  } else {
    add(sibling, {tag.begin, tag.begin}, text + space);
  }
}

void XmlEdits::add_comment(const XmlElement& element, std::string_view comment) {
  const std::size_t end = element.tag().end;
  add(element, {end, end}, std::string(comment));
}

std::vector<Edit> XmlEdits::of(const XmlSource& source) const {
  if (!touches(source)) return {};
  std::vector<Edit> edits = edits_.at(&source);
  std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
    return std::pair(a.span.begin, a.span.end) < std::pair(b.span.begin, b.span.end);
  });
  return edits;
}

}  // namespace inertia::robot
