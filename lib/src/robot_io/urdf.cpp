#include "robot_io/urdf.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/text.hpp"
#include "robot/robot_model.hpp"
#include "robot_io/link_meshes.hpp"

namespace inertia::robot {
namespace {

JointType urdf_joint_type(std::string_view name) {
  using enum JointType;
  if (name == "spherical") return ball;
  for (const JointType type : {fixed, revolute, continuous, prismatic, floating, planar, ball}) {
    if (name == to_string(type)) return type;
  }
  return unknown;
}

Quaternion quaternion_of(const XmlElement& origin) {
  Quaternion rotation = origin.quaternion("quat_xyzw", false);
  if (origin.has("rpy") && rotation.angularDistance(rotation_of_rpy(origin.vector("rpy"))) > 1e-3)
    origin.fail("'rpy' and 'quat_xyzw' of <origin> give different rotations");
  return rotation;
}

Pose origin_of(const XmlElement& element) {
  const XmlElement origin = element.child("origin");
  Pose pose;
  if (origin.has("xyz")) pose.position = origin.vector("xyz");
  if (origin.has("rpy")) pose.rotation = rotation_of_rpy(origin.vector("rpy"));
  if (origin.has("quat_xyzw")) pose.rotation = quaternion_of(origin);
  return pose;
}

WrittenInertial urdf_inertial(const XmlElement& element) {
  WrittenInertial inertial{.mass = element.required_child("mass").number("value")};
  if (const XmlElement tensor = element.child("inertia")) {
    for (std::size_t i = 0; i < tensor_names.size(); ++i)
      inertial.entries.at(i) = tensor.number(tensor_names.at(i));
  }
  const XmlElement origin = element.child("origin");
  if (origin.value_span("xyz"))
    std::copy_n(origin.numbers("xyz", 3, 3).begin(), 3, inertial.xyz.begin());
  if (origin.has("rpy")) inertial.rpy = origin.vector("rpy");
  if (origin.has("quat_xyzw")) inertial.rpy = rpy_of(quaternion_of(origin));
  return inertial;
}

std::optional<LinkGeometry> urdf_geometry(const XmlElement& element) {
  const std::vector<XmlElement> shapes = element.child("geometry").children();
  if (shapes.empty()) return std::nullopt;
  const XmlElement& shape = shapes.front();
  const Pose origin = origin_of(element);
  const std::string kind(shape.name());
  if (kind == "mesh") {
    MeshShape mesh{.name = shape.text("filename")};
    if (shape.words("scale").size() == 1) {
      mesh.scale.setConstant(shape.number("scale").value);
    } else if (shape.has("scale")) {
      mesh.scale = shape.vector("scale");
    }
    if (mesh.name.empty() || mesh.scale.isZero(0)) return std::nullopt;
    return LinkGeometry{std::move(mesh), origin};
  }
  Vector3 size;
  if (kind == "box") {
    size = shape.vector("size");
  } else if (kind == "sphere" || kind == "cylinder" || kind == "capsule") {
    size.setConstant(2 * shape.number("radius").value);
    if (kind != "sphere") size.z() = shape.number("length").value;
  } else {
    return LinkGeometry{MeshShape{.fault = "<" + kind + "> is not a shape of URDF"}, origin};
  }
  std::optional<Primitive> primitive = primitive_of(kind, size, shape);
  if (!primitive) return std::nullopt;
  return LinkGeometry{std::move(*primitive), origin};
}

class UrdfParser {
 public:
  explicit UrdfParser(RobotFile& file) : file_(file), robot_(file.robot) {}

  void parse(RobotInputs& inputs) {
    const XmlElement root = file_.source->root();
    robot_.name = root.text_or("name");
    for (const XmlElement& link : root.children("link")) read_link(link);
    if (robot_.links.empty()) root.fail("the robot has no <link>");
    for (const XmlElement& joint : root.children("joint")) read_joint(joint);
    load_link_meshes(file_, meshes_, inputs);
  }

 private:
  void read_link(const XmlElement& element) {
    Link link{.name = element.text("name")};
    // As in ROS, only the first counts.
    LinkElements parts{element, element.child("inertial")};
    if (parts.inertial) set_inertial(link, parts.stated = urdf_inertial(parts.inertial));
    for (const bool visual : {true, false}) {
      std::vector<LinkGeometry>& kind = visual ? link.visuals : link.collisions;
      for (const XmlElement& part : element.children(visual ? "visual" : "collision")) {
        std::optional<LinkGeometry> geometry = urdf_geometry(part);
        if (!geometry) continue;
        const auto* mesh = std::get_if<MeshShape>(&geometry->shape);
        if (mesh != nullptr && mesh->fault.empty())
          meshes_.push_back({robot_.links.size(), visual, kind.size()});
        kind.push_back(std::move(*geometry));
      }
    }
    file_.add_link(std::move(link), element, parts);
  }

  void read_motion(const XmlElement& element, Joint& joint) {
    using enum JointType;
    if (joint.type == unknown)
      file_.note(element, "odd_joint", "URDF has no type " + reading::quote(element.text("type")));
    if (joint.type == fixed || joint.type == floating || joint.type == ball) return;
    if (const XmlElement axis = element.child("axis"); axis.has("xyz"))
      file_.read_leniently(element, [&] { joint.axis = direction_of(axis, "xyz"); });
    if (const XmlElement mimic = element.child("mimic")) {
      file_.read_leniently(element, [&] {
        joint.mimic = {mimic.text("joint"), mimic.number_or("multiplier", 1),
                       mimic.number_or("offset", 0)};
      });
    }
    const XmlElement limit = element.child("limit");
    if (!limit) return;
    const auto read_limit = [&](const char* name, std::optional<double>& value) {
      if (limit.has(name)) file_.read_leniently(element, [&] { value = limit.number(name).value; });
    };
    read_limit("effort", joint.limits.effort);
    read_limit("velocity", joint.limits.velocity);
    if (joint.type == continuous) return;
    // URDF takes an end that is not given as zero.
    if (!limit.has("lower")) joint.limits.lower = 0;
    if (!limit.has("upper")) joint.limits.upper = 0;
    read_limit("lower", joint.limits.lower);
    read_limit("upper", joint.limits.upper);
  }

  void read_joint(const XmlElement& element) {
    const auto link = [&](const char* role) {
      const std::string name = element.required_child(role).text("link");
      if (const auto found = file_.index_of.find(name); found != file_.index_of.end())
        return found->second;
      if (name != "world")
        element.child(role).fail("there is no link named " + reading::quote(name));
      // Simulators know it without a <link>.
      return file_.add_link({.name = name}, element, {});
    };
    Joint joint{.name = element.text_or("name"), .line = element.line()};
    joint.parent = link("parent");
    joint.child = link("child");
    joint.type = urdf_joint_type(element.text("type"));
    joint.origin = origin_of(element);
    has_parent_.resize(robot_.links.size());
    if (has_parent_[joint.child]) {
      file_.note(element, "closed_loop", "its child has a parent already, so it was left out");
      return;
    }
    has_parent_[joint.child] = true;
    read_motion(element, joint);
    robot_.joints.push_back(std::move(joint));
  }

  RobotFile& file_;
  Robot& robot_;
  std::vector<MeshUse> meshes_;
  std::vector<bool> has_parent_;
};

}  // namespace

RobotFile parse_urdf(const XmlSource& source, RobotInputs& inputs) {
  RobotFile file{RobotFormat::urdf, &source, {.source = source.name()}};
  UrdfParser(file).parse(inputs);
  return file;
}

}  // namespace inertia::robot
