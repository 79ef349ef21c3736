#include "robot/urdf.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "io/text.hpp"

namespace inertia::robot {
namespace {

using pugi::xml_node;
using reading::quote;

// Products of several such numbers stay within a double's range.
constexpr double largest_number = 1e30;

class UrdfParser {
 public:
  UrdfParser(Urdf& urdf, const std::string& source)
      : urdf_(urdf), source_(source), buffer_(urdf.text), lines_(line_starts(urdf.text)) {}

  void parse() {
    // In place, so that each name and value still points at its position in the file.
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      throw Error(ErrorCode::malformed,
                  fmt::format("not well-formed XML: {}", result.description()), source_,
                  line_of(static_cast<std::size_t>(result.offset)));
    }
    const xml_node macro = document.find_node(
        [](xml_node node) { return std::string_view(node.name()).starts_with("xacro:"); });
    if (!macro.empty()) refuse_xacro(macro);
    const xml_node robot = document.document_element();
    if (std::string_view(robot.name()) != "robot") {
      fail(robot,
           fmt::format("not a URDF: the root element is {}, not 'robot'", quote(robot.name())),
           ErrorCode::unsupported_format);
    }
    urdf_.name = robot.attribute("name").value();
    for (const xml_node link : robot.children("link")) read_link(link);
    if (urdf_.links.empty()) fail(robot, "the robot has no <link>");
    std::vector<xml_node> parent_joints(urdf_.links.size());
    for (const xml_node joint : robot.children("joint")) read_joint(joint, parent_joints);
    place_links(parent_joints);
  }

 private:
  std::size_t offset_of(const char* at) const {
    return static_cast<std::size_t>(at - buffer_.data());
  }

  std::size_t line_of(std::size_t offset) const {
    return std::upper_bound(lines_.begin(), lines_.end(), offset) - lines_.begin();
  }

  [[noreturn]] void fail(xml_node node, const std::string& cause,
                         ErrorCode code = ErrorCode::malformed) const {
    throw Error(code, cause, source_, line_of(offset_of(node.name())));
  }

  [[noreturn]] void refuse_xacro(xml_node node) const {
    const bool named = !source_.empty() && source_ != "standard input";
    fail(node,
         fmt::format("this is a xacro file; expand it first: xacro {} | inertia robot audit -",
                     named ? source_ : "FILE"),
         ErrorCode::unsupported_format);
  }

  Span tag_of(xml_node node) const {
    const std::string& text = urdf_.text;
    const std::size_t begin = offset_of(node.name()) - 1;
    std::size_t at = text.find_first_of("'\">", begin);
    while (text.at(at) != '>') at = text.find_first_of("'\">", text.find(text[at], at + 1) + 1);
    return {begin, at + 1};
  }

  Span value_span(xml_node node, const char* name) const {
    const std::size_t begin = offset_of(node.attribute(name).value());
    return {begin, urdf_.text.find(urdf_.text[begin - 1], begin)};
  }

  xml_node child(xml_node node, const char* name) const {
    if (node.child(name).empty()) fail(node, fmt::format("<{}> has no <{}>", node.name(), name));
    return node.child(name);
  }

  std::string text(xml_node node, const char* name) const {
    if (node.attribute(name).empty())
      fail(node, fmt::format("<{}> has no attribute '{}'", node.name(), name));
    std::string value = node.attribute(name).value();
    if (value.find("${") != std::string::npos || value.find("$(arg ") != std::string::npos)
      refuse_xacro(node);
    return value;
  }

  std::vector<Number> numbers(xml_node node, const char* name, std::size_t count) const {
    const std::string value = text(node, name);
    const auto refuse = [&](const std::string& expected, ErrorCode code) {
      throw Error(
          code,
          fmt::format("'{}' of <{}> must be {}, not {}", name, node.name(), expected, quote(value)),
          source_, line_of(offset_of(node.attribute(name).name())));
    };
    const std::string expected = count == 1 ? "a number" : fmt::format("{} numbers", count);
    std::vector<Number> found;
    for (std::size_t at = value.find_first_not_of(' '); at != std::string::npos;) {
      const std::size_t end = value.find(' ', at);
      const auto number = parse_number(std::string_view(value).substr(at, end - at));
      if (!number || found.size() == count) refuse(expected, ErrorCode::malformed);
      found.push_back(number.value_or(Number{}));
      if (std::abs(found.back().value) > largest_number)
        refuse(fmt::format("within ±{}", largest_number), ErrorCode::out_of_range);
      at = value.find_first_not_of(' ', end);
    }
    if (found.size() != count) refuse(expected, ErrorCode::malformed);
    return found;
  }

  Vector3 vector(xml_node node, const char* name) const {
    const std::vector<Number> found = numbers(node, name, 3);
    return {found[0].value, found[1].value, found[2].value};
  }

  static bool has(xml_node node, const char* name) { return *node.attribute(name).value() != 0; }

  Placement origin_of(xml_node node) const {
    const xml_node origin = node.child("origin");
    Placement placement = Placement::Identity();
    if (has(origin, "xyz")) placement.translation() = vector(origin, "xyz");
    if (has(origin, "rpy")) placement.linear() = rotation_of_rpy(vector(origin, "rpy"));
    return placement;
  }

  void read_inertial(xml_node node, Link& link) const {
    Inertial inertial;
    link.spans.tag = tag_of(node);
    inertial.mass = numbers(child(node, "mass"), "value", 1).front();
    link.spans.mass = value_span(node.child("mass"), "value");
    const xml_node tensor = child(node, "inertia");
    for (std::size_t i = 0; i < tensor_attributes.size(); ++i) {
      inertial.entries.at(i) = numbers(tensor, tensor_attributes.at(i), 1).front();
      link.spans.entries.at(i) = value_span(tensor, tensor_attributes.at(i));
    }
    const xml_node origin = node.child("origin");
    if (!origin.empty()) link.spans.origin_tag = tag_of(origin);
    if (!origin.attribute("xyz").empty()) {
      std::copy_n(numbers(origin, "xyz", 3).begin(), 3, inertial.xyz.begin());
      link.spans.xyz = value_span(origin, "xyz");
    }
    if (has(origin, "rpy")) {
      inertial.rpy = vector(origin, "rpy");
      link.spans.rpy = value_span(origin, "rpy");
    }
    link.inertial = inertial;
  }

  // Empty for a shape of no size, which is how some files say that there is none.
  std::optional<Geometry> read_geometry(xml_node node, bool visual) const {
    const xml_node shape = node.child("geometry").find_child([](xml_node inner) {
      return inner.type() == pugi::node_element;
    });
    if (shape.empty()) return std::nullopt;
    Geometry geometry{.visual = visual, .origin = origin_of(node)};
    const std::string kind = shape.name();
    if (kind == "mesh") {
      geometry.mesh = text(shape, "filename");
      if (has(shape, "scale")) geometry.scale = vector(shape, "scale");
      return geometry.mesh.empty() || geometry.scale.isZero(0) ? std::nullopt
                                                               : std::optional(geometry);
    }
    const auto length = [&](const char* name) { return numbers(shape, name, 1).front().value; };
    Vector3 size;
    if (kind == "box") {
      size = vector(shape, "size");
    } else if (kind == "sphere" || kind == "cylinder" || kind == "capsule") {
      size.setConstant(length("radius"));
      if (kind != "sphere") size.z() = length("length");
    } else {
      geometry.unknown_shape = kind;
      return geometry;
    }
    if (size.minCoeff() < 0) fail(shape, fmt::format("<{}> has a negative size", kind));
    if (size.maxCoeff() < 1 / largest_number) return std::nullopt;
    // A flat one still bounds the body.
    size = size.cwiseMax(1e-6 * size.maxCoeff());
    geometry.primitive = kind == "box"        ? Primitive::box(size)
                         : kind == "sphere"   ? Primitive::sphere(size.x())
                         : kind == "cylinder" ? Primitive::cylinder(size.x(), size.z())
                                              : Primitive::capsule(size.x(), size.z());
    return geometry;
  }

  void read_link(xml_node node) {
    Link link{
        .name = text(node, "name"), .line = line_of(offset_of(node.name())), .tag = tag_of(node)};
    if (const auto [other, is_new] = indices_.emplace(link.name, urdf_.links.size()); !is_new) {
      fail(node, fmt::format("there is already a link named {}, on line {}", quote(link.name),
                             urdf_.links[other->second].line));
    }
    // As in ROS, only the first counts.
    if (!node.child("inertial").empty()) read_inertial(node.child("inertial"), link);
    for (const bool visual : {true, false}) {
      for (const xml_node element : node.children(visual ? "visual" : "collision")) {
        if (auto geometry = read_geometry(element, visual))
          link.geometries.push_back(std::move(*geometry));
      }
    }
    urdf_.links.push_back(std::move(link));
  }

  void read_joint(xml_node node, std::vector<xml_node>& parent_joints) {
    const auto link = [&](const char* role) {
      const std::string name = text(child(node, role), "link");
      const auto found = indices_.find(name);
      if (found == indices_.end()) fail(node.child(role), "there is no link named " + quote(name));
      return found->second;
    };
    const Joint joint{link("parent"), link("child"), text(node, "type") == "fixed",
                      origin_of(node)};
    // A second joint to one child closes a loop, and moves nothing.
    if (!parent_joints[joint.child].empty()) return;
    parent_joints[joint.child] = node;
    urdf_.joints.push_back(joint);
  }

  void place_links(const std::vector<xml_node>& parent_joints) {
    std::vector<Link>& links = urdf_.links;
    std::vector<std::vector<const Joint*>> outgoing(links.size());
    for (const Joint& joint : urdf_.joints) outgoing[joint.parent].push_back(&joint);
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < links.size(); ++i) {
      links[i].body = parent_joints[i].empty() ? i : links.size();
      if (parent_joints[i].empty()) order.push_back(i);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
      for (const Joint* joint : outgoing[order[next]]) {
        links[joint->child].pose = links[joint->parent].pose * joint->origin;
        links[joint->child].body = joint->fixed ? links[joint->parent].body : joint->child;
        order.push_back(joint->child);
      }
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (links[i].body == links.size())
        fail(parent_joints[i], "the joints above link " + quote(links[i].name) + " form a loop");
    }
  }

  Urdf& urdf_;
  const std::string& source_;
  std::string buffer_;
  std::vector<std::size_t> lines_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace

std::vector<std::size_t> line_starts(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) starts.push_back(i + 1);
  }
  return starts;
}

Urdf parse_urdf(std::string_view bytes, const std::string& source) {
  if (bytes.size() > largest_urdf) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("a URDF may have at most {} MiB", largest_urdf >> 20U), source);
  }
  Urdf urdf{.encoding = encoding_of(bytes)};
  if (urdf.encoding >= Encoding::utf16_little && bytes.size() % 2 != 0)
    throw Error(ErrorCode::malformed, "the UTF-16 text is cut short", source);
  urdf.text = to_utf8(bytes, urdf.encoding);
  UrdfParser(urdf, source).parse();
  return urdf;
}

}  // namespace inertia::robot
