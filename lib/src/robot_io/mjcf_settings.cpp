#include "robot_io/mjcf_settings.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "io/text.hpp"
#include "robot_io/robot_file.hpp"

namespace inertia::robot {
namespace {

void take_keyword(const XmlElement& element, const char* attribute,
                  std::initializer_list<std::string_view> allowed, std::string& value) {
  if (!element.has(attribute)) return;
  value = element.text(attribute);
  if (std::ranges::count(allowed, value) > 0) return;
  std::string expected;
  for (const std::string_view word : allowed)
    expected.append(expected.empty() ? "one of " : ", ").append(word);
  element.refuse(attribute, expected);
}

void take_flag(const XmlElement& element, const char* attribute, bool& value) {
  std::string word = value ? "true" : "false";
  take_keyword(element, attribute, {"true", "false"}, word);
  value = word == "true";
}

void take_number(const XmlElement& element, const char* attribute, double& value) {
  value = element.number_or(attribute, value);
}

void take_vector(const XmlElement& element, const char* attribute, Vector3& value) {
  if (element.has(attribute)) value = element.vector(attribute);
}

std::array<Vector3, 2> two_vectors(const XmlElement& element, const char* attribute) {
  const std::vector<Number> n = element.numbers(attribute, 6, 6);
  return {Vector3(n[0].value, n[1].value, n[2].value), Vector3(n[3].value, n[4].value, n[5].value)};
}

Vector3 unit_axis(const Vector3& axis, const XmlElement& element, const char* attribute) {
  if (axis.norm() < 1e-14) element.refuse(attribute, "made of distinct directions");
  return axis.normalized();
}

}  // namespace

void MjcfCompiler::apply(const XmlElement& element) {
  if (element.text_or("coordinate", "local") != "local")
    element.refuse("coordinate", "local, as in MuJoCo", ErrorCode::unsupported_format);
  std::string unit;
  take_keyword(element, "angle", {"degree", "radian"}, unit);
  if (!unit.empty()) radians_per_unit = unit == "degree" ? std::numbers::pi / 180 : 1;
  euler_sequence = element.text_or("eulerseq", euler_sequence);
  if (euler_sequence.size() != 3 || euler_sequence.find_first_not_of("xyzXYZ") != std::string::npos)
    element.refuse("eulerseq", "three of the letters xyzXYZ");
  for (const char* attribute : {"assetdir", "meshdir"}) {
    if (element.value_span(attribute)) mesh_folder = element.text(attribute);
  }
  for (const char* attribute : {"assetdir", "texturedir"}) {
    if (element.value_span(attribute)) texture_folder = element.text(attribute);
  }
  take_flag(element, "strippath", strip_path);
  take_flag(element, "fitaabb", fit_aabb);
  take_flag(element, "balanceinertia", balance);
  take_flag(element, "exactmeshinertia", exact_meshes);
  take_keyword(element, "inertiafromgeom", {"true", "false", "auto"}, from_geoms);
  if (element.has("inertiagrouprange")) {
    const std::vector<Number> range = element.numbers("inertiagrouprange", 2, 2);
    groups = {range[0].value, range[1].value};
  }
  take_number(element, "boundmass", least_mass);
  take_number(element, "boundinertia", least_moment);
  if (element.has("settotalmass"))
    total_mass = element.number("settotalmass").value > 0 ? element : XmlElement();
}

// A small letter turns about a moving axis, and a capital about a fixed one.
Quaternion MjcfCompiler::rotation_of_euler(const Vector3& angles) const {
  Quaternion rotation = Quaternion::Identity();
  for (int i = 0; i < 3; ++i) {
    const char letter = euler_sequence[i];
    const Quaternion turn(Eigen::AngleAxisd(radians_per_unit * angles[i],
                                            Vector3::Unit(reading::to_lower(letter) - 'x')));
    rotation = letter >= 'x' ? rotation * turn : turn * rotation;
  }
  return rotation;
}

void MjcfPlacement::apply(const XmlElement& element) {
  take_vector(element, "pos", given.position);
  int count = 0;
  for (const char* attribute : mjcf_rotations) {
    if (!element.has(attribute)) continue;
    if (++count > 1) element.fail("<" + std::string(element.name()) + "> has two rotations");
    if (std::string_view(attribute) == "quat") {
      given.rotation = element.quaternion(attribute, true);
    } else {
      turned_by = element;
      turn = attribute;
    }
  }
}

Pose MjcfPlacement::pose(const MjcfCompiler& compiler) const {
  Pose pose = given;
  if (turn == "euler") {
    pose.rotation = compiler.rotation_of_euler(turned_by.vector("euler"));
  } else if (turn == "zaxis") {
    pose.rotation = turn_from_z(direction_of(turned_by, "zaxis"));
  } else if (turn == "axisangle") {
    const std::vector<Number> n = turned_by.numbers("axisangle", 4, 4);
    pose.rotation =
        Eigen::AngleAxisd(compiler.radians_per_unit * n[3].value,
                          unit_axis({n[0].value, n[1].value, n[2].value}, turned_by, "axisangle"));
  } else if (turn == "xyaxes") {
    const auto [x, y] = two_vectors(turned_by, "xyaxes");
    Matrix3 axes;
    axes.col(0) = unit_axis(x, turned_by, "xyaxes");
    axes.col(2) = unit_axis(axes.col(0).cross(y), turned_by, "xyaxes");
    axes.col(1) = axes.col(2).cross(axes.col(0));
    pose.rotation = Quaternion(axes).normalized();
  }
  return pose;
}

void MjcfGeom::apply(const XmlElement& element) {
  where = element;
  take_keyword(
      element, "type",
      {"plane", "hfield", "sphere", "capsule", "ellipsoid", "cylinder", "box", "mesh", "sdf"},
      type);
  if (element.has("size")) {
    // The numbers that are left out stay.
    int i = 0;
    for (const Number& number : element.numbers("size", 0, 3)) size[i++] = number.value;
  }
  placement.apply(element);
  if (element.has("fromto")) from_to = two_vectors(element, "fromto");
  if (element.has("mass")) mass = element.number("mass").value;
  take_number(element, "density", density);
  take_flag(element, "shellinertia", shell);
  take_number(element, "group", group);
  take_number(element, "contype", contact_type);
  take_number(element, "conaffinity", contact_affinity);
  take_number(element, "fitscale", fit_scale);
  mesh = element.text_or("mesh", mesh);
  height_field = element.text_or("hfield", height_field);
}

void MjcfJoint::apply(const XmlElement& element) {
  take_keyword(element, "type", {"hinge", "slide", "ball", "free"}, type);
  take_vector(element, "pos", position);
  take_vector(element, "axis", axis);
  take_number(element, "ref", reference);
  take_keyword(element, "limited", {"true", "false", "auto"}, limited);
  const std::vector<std::string_view> ends = element.words("range");
  for (std::size_t i = 0; i < std::min(ends.size(), range.size()); ++i) {
    const std::optional<Number> end = parse_number(ends[i]);
    if (!end && !reading::mentions(ends[i], "inf")) element.refuse("range", "2 numbers");
    range.at(i) = end ? end->value : (i == 0 ? -HUGE_VAL : HUGE_VAL);
  }
}

void MjcfMeshSettings::apply(const XmlElement& element) {
  take_vector(element, "scale", scale);
  take_vector(element, "refpos", reference.position);
  if (element.has("refquat")) reference.rotation = element.quaternion("refquat", true);
  take_keyword(element, "inertia", {"legacy", "exact", "convex", "shell"}, inertia);
  if (element.has("maxhullvert")) coarse_hull = element.number("maxhullvert").value > 0;
}

Quaternion turn_from_z(const Vector3& direction) {
  const Vector3 axis = Vector3::UnitZ().cross(direction);
  return Quaternion(Eigen::AngleAxisd(std::atan2(axis.norm(), direction.z()),
                                      axis.norm() < 1e-10 ? Vector3::UnitX() : axis.normalized()));
}

}  // namespace inertia::robot
