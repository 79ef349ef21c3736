#include "robot_io/xml_source.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "io/declared_encoding.hpp"
#include "io/text.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

constexpr const char* white_space = " \t\r\n";

std::string_view without_space(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(white_space)));
  return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string count_of_numbers(std::size_t least, std::size_t most) {
  if (most == 1) return "a number";
  if (least == most) return fmt::format("{} numbers", most);
  return most == SIZE_MAX ? "numbers" : fmt::format("{} to {} numbers", least, most);
}

}  // namespace

XmlSource::XmlSource(std::string_view bytes, std::string name, std::filesystem::path folder)
    : name_(std::move(name)),
      folder_(std::move(folder)),
      encoding_(reading::encoding_of(bytes)),
      declared_encoding_(reading::declared_encoding(bytes)) {
  if (encoding_ >= reading::Encoding::utf16_little && bytes.size() % 2 != 0)
    throw Error(ErrorCode::malformed, "the UTF-16 text is cut short", name_);
  buffer_ = text_ = declared_encoding_.empty()
                        ? to_utf8(bytes, encoding_)
                        : reading::recoded(bytes, declared_encoding_, "UTF-8");
  lossless_ = encoded(text_) == bytes;
  lines_ = reading::line_starts(text_);
  const pugi::xml_parse_result result = document_.load_buffer_inplace(
      buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    throw Error(ErrorCode::malformed, fmt::format("not well-formed XML: {}", result.description()),
                name_, line_of(static_cast<std::size_t>(result.offset)));
  }
  const pugi::xml_node macro = document_.find_node(
      [](pugi::xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
  if (!macro.empty()) refuse_xacro({*this, macro});
}

std::string XmlSource::bytes_with(const std::vector<Edit>& edits) const {
  if (!lossless_) {
    throw Error(ErrorCode::malformed,
                "the text has bytes that are invalid in its encoding, and a fix would lose them",
                name_);
  }
  return encoded(edited(text_, edits));
}

std::size_t XmlSource::offset_of(const char* at) const {
  return static_cast<std::size_t>(at - buffer_.data());
}

std::size_t XmlSource::line_of(std::size_t offset) const {
  return std::upper_bound(lines_.begin(), lines_.end(), offset) - lines_.begin();
}

std::string XmlSource::encoded(std::string_view utf8) const {
  return declared_encoding_.empty() ? from_utf8(utf8, encoding_)
                                    : reading::recoded(utf8, "UTF-8", declared_encoding_);
}

void XmlSource::refuse_xacro(const XmlElement& where) const {
  const bool named = !name_.empty() && name_ != "standard input";
  where.fail(fmt::format("this is a xacro file; expand it first: xacro {} | inertia robot audit -",
                         named ? name_ : "FILE"),
             ErrorCode::unsupported_format);
}

std::size_t XmlElement::line() const { return source_->line_of(source_->offset_of(node_.name())); }

XmlElement XmlElement::child(const char* name) const {
  return *this ? XmlElement(*source_, node_.child(name)) : XmlElement();
}

XmlElement XmlElement::required_child(const char* name) const {
  const XmlElement found = child(name);
  if (!found) fail(fmt::format("<{}> has no <{}>", node_.name(), name));
  return found;
}

std::vector<XmlElement> XmlElement::children(const char* name) const {
  std::vector<XmlElement> found;
  for (const pugi::xml_node node : node_.children()) {
    if (node.type() == pugi::node_element &&
        (name == nullptr || std::string_view(node.name()) == name))
      found.emplace_back(*source_, node);
  }
  return found;
}

std::string_view XmlElement::raw(const char* attribute) const {
  return attribute == own_text ? without_space(node_.text().get())
                               : node_.attribute(attribute).value();
}

std::string XmlElement::text(const char* attribute) const {
  if (attribute != own_text && node_.attribute(attribute).empty())
    fail(fmt::format("<{}> has no attribute '{}'", name(), attribute));
  std::string value(raw(attribute));
  if (value.find("${") != std::string::npos || value.find("$(arg ") != std::string::npos)
    source_->refuse_xacro(*this);
  return value;
}

std::string XmlElement::text_or(const char* attribute, std::string_view otherwise) const {
  return has(attribute) ? text(attribute) : std::string(otherwise);
}

std::vector<std::string_view> XmlElement::words(const char* attribute) const {
  std::vector<std::string_view> found;
  for (std::string_view rest = without_space(raw(attribute)); !rest.empty();) {
    found.push_back(rest.substr(0, rest.find_first_of(white_space)));
    rest = without_space(rest.substr(found.back().size()));
  }
  return found;
}

std::vector<Number> XmlElement::numbers(const char* attribute, std::size_t least,
                                        std::size_t most) const {
  text(attribute);
  std::vector<Number> found;
  for (const std::string_view word : words(attribute)) {
    const std::optional<Number> number = parse_number(word);
    if (!number || found.size() == most) refuse(attribute, count_of_numbers(least, most));
    if (std::abs(number->value) > largest_number)
      refuse(attribute, fmt::format("within ±{}", largest_number), ErrorCode::out_of_range);
    found.push_back(*number);
  }
  if (found.size() < least) refuse(attribute, count_of_numbers(least, most));
  return found;
}

double XmlElement::number_or(const char* attribute, double otherwise) const {
  return has(attribute) ? number(attribute).value : otherwise;
}

Vector3 XmlElement::vector(const char* attribute) const {
  const std::vector<Number> found = numbers(attribute, 3, 3);
  return {found[0].value, found[1].value, found[2].value};
}

Quaternion XmlElement::quaternion(const char* attribute, bool scalar_first) const {
  const std::vector<Number> q = numbers(attribute, 4, 4);
  const Quaternion rotation = scalar_first
                                  ? Quaternion(q[0].value, q[1].value, q[2].value, q[3].value)
                                  : Quaternion(q[3].value, q[0].value, q[1].value, q[2].value);
  if (rotation.norm() < 1 / largest_number)
    fail(fmt::format("'{}' of <{}> has no length", attribute, name()));
  return rotation.normalized();
}

Span XmlElement::tag() const {
  const std::string& text = source_->text_;
  const std::size_t begin = source_->offset_of(node_.name()) - 1;
  std::size_t at = text.find_first_of("'\">", begin);
  while (text.at(at) != '>') at = text.find_first_of("'\">", text.find(text[at], at + 1) + 1);
  return {begin, at + 1};
}

std::optional<Span> XmlElement::value_span(const char* attribute) const {
  if (attribute == own_text ? !has(own_text) : node_.attribute(attribute).empty())
    return std::nullopt;
  const std::string_view text = source_->text_;
  if (attribute != own_text) {
    const std::size_t begin = source_->offset_of(node_.attribute(attribute).value());
    return Span{begin, text.find(text[begin - 1], begin)};
  }
  const pugi::xml_node data = node_.text().data();
  const std::size_t begin = source_->offset_of(data.value());
  const std::size_t end = text.find(data.type() == pugi::node_cdata ? "]]>" : "<", begin);
  const std::string_view value = without_space(text.substr(begin, end - begin));
  const auto first = static_cast<std::size_t>(value.data() - text.data());
  return Span{first, first + value.size()};
}

Span XmlElement::attribute_span(const char* attribute) const {
  return {source_->offset_of(node_.attribute(attribute).name()),
          value_span(attribute).value_or(Span{}).end + 1};
}

void XmlElement::fail(const std::string& cause, ErrorCode code) const {
  throw Error(code, cause, source_->name_, line());
}

void XmlElement::refuse(const char* attribute, const std::string& expected, ErrorCode code) const {
  const std::string rest =
      fmt::format("<{}> must be {}, not {}", name(), expected, reading::quote(raw(attribute)));
  if (attribute == own_text) fail(rest, code);
  throw Error(code, fmt::format("'{}' of {}", attribute, rest), source_->name_,
              source_->line_of(attribute_span(attribute).begin));
}

}  // namespace inertia::robot
