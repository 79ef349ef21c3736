#include "robot_io/urdf.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <inertia/robot.hpp>

#include "io/declared_encoding.hpp"
#include "io/text.hpp"
#include "robot/robot_model.hpp"
#include "robot/tree.hpp"
#include "robot/written_inertial.hpp"

namespace inertia::robot {
namespace {

using pugi::xml_node;
using reading::quote;

JointType joint_type(std::string_view name) {
  using enum JointType;
  if (name == "spherical") return ball;
  for (const JointType type : {fixed, revolute, continuous, prismatic, floating, planar, ball}) {
    if (name == to_string(type)) return type;
  }
  return unknown;
}

Vector3 rpy_of(const Quaternion& rotation) {
  return rotation.toRotationMatrix().eulerAngles(2, 1, 0).reverse();
}

class UrdfParser {
 public:
  explicit UrdfParser(Urdf& urdf)
      : urdf_(urdf),
        robot_(urdf.robot),
        source_(urdf.robot.source),
        buffer_(urdf.text),
        lines_(reading::line_starts(urdf.text)) {}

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
    robot_.name = robot.attribute("name").value();
    for (const xml_node link : robot.children("link")) read_link(link);
    if (robot_.links.empty()) fail(robot, "the robot has no <link>");
    for (const xml_node joint : robot.children("joint")) read_joint(joint);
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

  Pose origin_of(xml_node node) const {
    const xml_node origin = node.child("origin");
    Pose pose;
    if (has(origin, "xyz")) pose.position = vector(origin, "xyz");
    if (has(origin, "rpy")) pose.rotation = rotation_of_rpy(vector(origin, "rpy"));
    if (has(origin, "quat_xyzw")) pose.rotation = quaternion_of(origin);
    return pose;
  }

  Quaternion quaternion_of(xml_node origin) const {
    const std::vector<Number> q = numbers(origin, "quat_xyzw", 4);
    Quaternion rotation(q[3].value, q[0].value, q[1].value, q[2].value);
    if (rotation.norm() < 1 / largest_number) fail(origin, "'quat_xyzw' of <origin> has no length");
    rotation.normalize();
    if (has(origin, "rpy") &&
        rotation.angularDistance(rotation_of_rpy(vector(origin, "rpy"))) > 1e-3)
      fail(origin, "'rpy' and 'quat_xyzw' of <origin> give different rotations");
    return rotation;
  }

  // One number stands for all three.
  Vector3 scale_of(xml_node mesh) const {
    const std::string value = text(mesh, "scale");
    const bool one = value.find(' ', value.find_first_not_of(' ')) > value.find_last_not_of(' ');
    return one ? Vector3::Constant(numbers(mesh, "scale", 1).front().value) : vector(mesh, "scale");
  }

  void read_inertial(xml_node node, Link& link, LinkSpans& spans) const {
    WrittenInertial inertial;
    spans.inertial_tag = tag_of(node);
    inertial.mass = numbers(child(node, "mass"), "value", 1).front();
    spans.mass = value_span(node.child("mass"), "value");
    spans.mass_tag = tag_of(node.child("mass"));
    if (const xml_node tensor = node.child("inertia"); !tensor.empty()) {
      std::array<Span, 6>& entries = spans.entries.emplace();
      for (std::size_t i = 0; i < tensor_attributes.size(); ++i) {
        inertial.entries.at(i) = numbers(tensor, tensor_attributes.at(i), 1).front();
        entries.at(i) = value_span(tensor, tensor_attributes.at(i));
      }
    }
    const xml_node origin = node.child("origin");
    if (!origin.empty()) spans.origin_tag = tag_of(origin);
    if (!origin.attribute("xyz").empty()) {
      std::copy_n(numbers(origin, "xyz", 3).begin(), 3, inertial.xyz.begin());
      spans.xyz = value_span(origin, "xyz");
    }
    if (has(origin, "rpy")) {
      inertial.rpy = vector(origin, "rpy");
      spans.rpy = value_span(origin, "rpy");
    }
    if (has(origin, "quat_xyzw")) {
      inertial.rpy = rpy_of(quaternion_of(origin));
      spans.quaternion = value_span(origin, "quat_xyzw");
    }
    set_inertial(link, inertial);
    link.corrected =
        std::string_view(urdf_.text).substr(spans.inertial_tag.end).starts_with(corrected_comment);
  }

  // Empty for a shape of no size, which is how some files say that there is none.
  std::optional<LinkGeometry> read_geometry(xml_node node) const {
    const xml_node shape = node.child("geometry").find_child([](xml_node inner) {
      return inner.type() == pugi::node_element;
    });
    if (shape.empty()) return std::nullopt;
    const Pose origin = origin_of(node);
    const std::string kind = shape.name();
    if (kind == "mesh") {
      MeshShape mesh{.name = text(shape, "filename")};
      if (has(shape, "scale")) mesh.scale = scale_of(shape);
      if (mesh.name.empty() || mesh.scale.isZero(0)) return std::nullopt;
      return LinkGeometry{std::move(mesh), origin};
    }
    const auto length = [&](const char* name) { return numbers(shape, name, 1).front().value; };
    Vector3 size;
    if (kind == "box") {
      size = vector(shape, "size");
    } else if (kind == "sphere" || kind == "cylinder" || kind == "capsule") {
      size.setConstant(length("radius"));
      if (kind != "sphere") size.z() = length("length");
    } else {
      return LinkGeometry{MeshShape{.fault = "<" + kind + "> is not a shape of URDF"}, origin};
    }
    if (size.minCoeff() < 0) fail(shape, fmt::format("<{}> has a negative size", kind));
    if (size.maxCoeff() < 1 / largest_number) return std::nullopt;
    // A flat one still bounds the body.
    size = size.cwiseMax(1e-6 * size.maxCoeff());
    return LinkGeometry{kind == "box"        ? Primitive::box(size)
                        : kind == "sphere"   ? Primitive::sphere(size.x())
                        : kind == "cylinder" ? Primitive::cylinder(size.x(), size.z())
                                             : Primitive::capsule(size.x(), size.z()),
                        origin};
  }

  void read_link(xml_node node) {
    Link link{.name = text(node, "name"), .line = line_of(offset_of(node.name()))};
    LinkSpans spans{.link_tag = tag_of(node)};
    if (const auto [other, is_new] = indices_.emplace(link.name, robot_.links.size()); !is_new) {
      fail(node, fmt::format("there is already a link named {}, on line {}", quote(link.name),
                             robot_.links[other->second].line));
    }
    // As in ROS, only the first counts.
    if (!node.child("inertial").empty()) read_inertial(node.child("inertial"), link, spans);
    for (const bool visual : {true, false}) {
      for (const xml_node element : node.children(visual ? "visual" : "collision")) {
        if (auto geometry = read_geometry(element))
          (visual ? link.visuals : link.collisions).push_back(std::move(*geometry));
      }
    }
    robot_.links.push_back(std::move(link));
    urdf_.spans.push_back(spans);
  }

  void overlook(const Joint& joint, const char* code, const std::string& what) {
    robot_.findings.push_back(
        {.code = code,
         .message = fmt::format("joint {} on line {}: {}", quote(joint.name), joint.line, what),
         .count = 1});
  }

  // An audit does not depend on how a joint moves, so a fault in that is only a finding.
  void read_motion(xml_node node, Joint& joint) {
    using enum JointType;
    if (joint.type == unknown)
      overlook(joint, "odd_joint", "URDF has no type " + quote(text(node, "type")));
    if (joint.type == fixed || joint.type == floating || joint.type == ball) return;
    const auto leniently = [&](const auto& read) {
      try {
        read();
      } catch (const Error& error) {
        overlook(joint, "odd_joint", error.cause() + "; it was ignored");
      }
    };
    leniently([&] {
      if (!has(node.child("axis"), "xyz")) return;
      const Vector3 axis = vector(node.child("axis"), "xyz");
      if (axis.norm() < 1 / largest_number) fail(node, "the axis has no length");
      joint.axis = axis.normalized();
    });
    const xml_node limit = node.child("limit");
    if (limit.empty()) return;
    const auto read_limit = [&](const char* name, std::optional<double>& value) {
      if (has(limit, name)) leniently([&] { value = numbers(limit, name, 1).front().value; });
    };
    read_limit("effort", joint.limits.effort);
    read_limit("velocity", joint.limits.velocity);
    if (joint.type == continuous) return;
    // URDF takes an end that is not given as zero.
    if (!has(limit, "lower")) joint.limits.lower = 0;
    if (!has(limit, "upper")) joint.limits.upper = 0;
    read_limit("lower", joint.limits.lower);
    read_limit("upper", joint.limits.upper);
  }

  void read_joint(xml_node node) {
    const auto link = [&](const char* role) {
      const std::string name = text(child(node, role), "link");
      // Simulators know it without a <link>.
      if (name == "world" && indices_.emplace(name, robot_.links.size()).second) {
        robot_.links.push_back({.name = name, .line = line_of(offset_of(node.name()))});
        urdf_.spans.emplace_back();
      }
      const auto found = indices_.find(name);
      if (found == indices_.end()) fail(node.child(role), "there is no link named " + quote(name));
      return found->second;
    };
    Joint joint{.name = node.attribute("name").value(), .line = line_of(offset_of(node.name()))};
    joint.parent = link("parent");
    joint.child = link("child");
    joint.type = joint_type(text(node, "type"));
    joint.origin = origin_of(node);
    has_parent_.resize(robot_.links.size());
    if (has_parent_[joint.child]) {
      overlook(joint, "closed_loop", "its child has a parent already, so it was left out");
      return;
    }
    has_parent_[joint.child] = true;
    read_motion(node, joint);
    robot_.joints.push_back(std::move(joint));
  }

  Urdf& urdf_;
  Robot& robot_;
  const std::string& source_;
  std::string buffer_;
  std::vector<std::size_t> lines_;
  std::map<std::string, std::size_t> indices_;
  std::vector<bool> has_parent_;
};

}  // namespace

std::string Urdf::encoded(std::string_view utf8) const {
  return declared_encoding.empty() ? from_utf8(utf8, encoding)
                                   : reading::recoded(utf8, "UTF-8", declared_encoding);
}

Urdf parse_urdf(std::string_view bytes, const std::string& source) {
  if (bytes.size() > largest_robot_file) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("a URDF may have at most {} MiB", largest_robot_file >> 20U), source);
  }
  Urdf urdf{.robot = {.source = source}, .encoding = reading::encoding_of(bytes)};
  if (urdf.encoding >= reading::Encoding::utf16_little && bytes.size() % 2 != 0)
    throw Error(ErrorCode::malformed, "the UTF-16 text is cut short", source);
  urdf.declared_encoding = reading::declared_encoding(bytes);
  urdf.text = urdf.declared_encoding.empty()
                  ? to_utf8(bytes, urdf.encoding)
                  : reading::recoded(bytes, urdf.declared_encoding, "UTF-8");
  UrdfParser(urdf).parse();
  // It refuses joints that form a loop.
  tree_of(urdf.robot);
  return urdf;
}

}  // namespace inertia::robot
