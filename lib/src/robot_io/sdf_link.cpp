#include "robot_io/sdf_link.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "dynamics/inertial_sums.hpp"
#include "robot/robot_model.hpp"
#include "robot_io/derived_mass.hpp"

namespace inertia::robot {
namespace {

Number sdf_number(const XmlElement& parent, const char* name, const char* otherwise) {
  const XmlElement element = parent.child(name);
  return element.has(own_text) ? element.number(own_text)
                               : parse_number(otherwise).value_or(Number{});
}

Vector3 sdf_vector(const XmlElement& parent, const char* name) {
  const XmlElement element = parent.child(name);
  return element.has(own_text) ? element.vector(own_text) : Vector3::Ones();
}

WrittenInertial sdf_inertial(const XmlElement& element) {
  const SdfPose pose(element.child("pose"));
  WrittenInertial inertial{sdf_number(element, "mass", "1"), pose.xyz, pose.rpy};
  for (std::size_t i = 0; i < tensor_names.size(); ++i) {
    const char* name = tensor_names.at(i);
    inertial.entries.at(i) =
        sdf_number(element.child("inertia"), name, name[1] == name[2] ? "1" : "0");
  }
  return inertial;
}

void note_defaults(const XmlElement& inertial, Link& link) {
  std::string missing = inertial.child("mass").has(own_text) ? "" : "<mass>";
  for (const char* name : {"ixx", "iyy", "izz"}) {
    if (!inertial.child("inertia").child(name).has(own_text))
      missing += fmt::format("{}<{}>", missing.empty() ? "" : ", ", name);
  }
  if (missing.empty()) return;
  link.findings.push_back(
      {"default_values",
       inertial ? "the inertial lacks " + missing + ", and SDF takes 1 for what is left out"
                : "the link has no <inertial>, so SDF gives it 1 kg and moments of 1 kg·m²"});
}

// As primitive_of() takes it. Empty for any other shape.
std::optional<Vector3> sdf_size(const XmlElement& shape) {
  const std::string_view kind = shape.name();
  if (kind == "box") return sdf_vector(shape, "size");
  if (kind == "ellipsoid") return 2 * sdf_vector(shape, "radii");
  if (kind != "sphere" && kind != "cylinder" && kind != "capsule" && kind != "cone")
    return std::nullopt;
  const double width =
      2 * sdf_number(shape, "radius", kind == "capsule" || kind == "cone" ? "0.5" : "1").value;
  return Vector3(width, width, kind == "sphere" ? width : sdf_number(shape, "length", "1").value);
}

}  // namespace

std::size_t SdfLinks::add(const XmlElement& element, const std::string& name, bool is_static) {
  const XmlElement inertial = element.child("inertial");
  const LinkElements parts{element, inertial, sdf_inertial(inertial)};
  Link link{.name = name};
  set_inertial(link, parts.stated);
  if (sdf_flag(inertial, "auto")) {
    link.inertial_source = InertialSource::derived;
    link.locked = "its inertial is auto=\"true\", and follows its collisions";
  } else if (is_static && !inertial.child("inertia")) {
    link.inertial_source = InertialSource::unused;
  } else {
    if (!inertial.child("mass").has(own_text)) link.inertial_source = InertialSource::assumed;
    note_defaults(inertial, link);
  }
  if (!SdfPose(inertial.child("pose")).relative_to.empty()) {
    link.findings.push_back({"ignored_frame",
                             "the inertial's <pose> names a frame, but SDF always takes it in "
                             "the link's"});
  }
  return file_.add_link(std::move(link), element, parts);
}

MeshShape SdfLinks::mesh_of(const XmlElement& shape, MeshUse use) {
  // <filename> is its name in SDF 1.2 and 1.3.
  const XmlElement uri = shape.child("filename") && !shape.child("uri")
                             ? shape.child("filename")
                             : shape.required_child("uri");
  MeshShape mesh{.scale = sdf_vector(shape, "scale"), .name = uri.text(own_text)};
  use.part = shape.child("submesh").child("name").text_or(own_text);
  use.centered = sdf_flag(shape.child("submesh").child("center"));
  meshes_.push_back(std::move(use));
  return mesh;
}

void SdfLinks::read_geometry(std::size_t index, FrameGraph& frames) {
  Link& link = file_.robot.links[index];
  for (const bool visual : {true, false}) {
    std::vector<LinkGeometry>& kind = visual ? link.visuals : link.collisions;
    for (const XmlElement& part :
         file_.elements[index].link.children(visual ? "visual" : "collision")) {
      const std::vector<XmlElement> shapes = part.child("geometry").children();
      if (shapes.empty() || shapes.front().name() == "empty") continue;
      const XmlElement& shape = shapes.front();
      const SdfPose given(part.child("pose"));
      Pose origin = given.pose();
      if (!given.relative_to.empty()) {
        origin = link.root_pose.inverse() * frames.pose_of(given.relative_to, part.child("pose")) *
                 origin;
      }
      if (shape.name() == "mesh") {
        kind.push_back({mesh_of(shape, {index, visual, kind.size()}), origin});
      } else if (const std::optional<Vector3> size = sdf_size(shape)) {
        std::optional<Primitive> primitive = primitive_of(shape.name(), *size, shape);
        if (!primitive) continue;
        kind.push_back({std::move(*primitive), origin});
      } else {
        kind.push_back(
            {MeshShape{.fault = fmt::format("a <{}> is not read as a solid", shape.name())},
             origin});
      }
      if (!visual && link.inertial_source == InertialSource::derived)
        weighed_.push_back({index, kind.size() - 1, part});
    }
  }
}

void SdfLinks::finish() {
  load_link_meshes(file_, meshes_, inputs_);
  std::map<std::size_t, std::vector<DeclaredInertial>> parts;
  for (const auto& [link, index, element] : weighed_) {
    const LinkGeometry& geometry = file_.robot.links[link].collisions[index];
    DeclaredInertial solid;
    if (const auto* primitive = std::get_if<Primitive>(&geometry.shape)) {
      solid = at_unit_density(*primitive);
    } else if (const auto& shape = std::get<MeshShape>(geometry.shape); shape.mesh) {
      const double unit = metres_per(shape.mesh->units.value_or(Unit::metre));
      solid = at_unit_density(scaled_by(*shape.mesh, unit * shape.scale), MeshRule::exact);
      if (!(solid.mass > 0)) element.fail("an auto inertial needs a mesh with a volume");
    } else {
      element.fail("an auto inertial needs this collision: " + shape.name +
                       (shape.name.empty() ? "" : ": ") + shape.fault,
                   ErrorCode::cannot_read);
    }
    const double of_link = sdf_number(file_.elements[link].inertial, "density", "1000").value;
    const double density = element.child("density").number_or(own_text, of_link);
    if (density < 0) element.fail("the density is negative");
    parts[link].push_back(placed_at(at_density(solid, density), geometry.origin));
  }
  for (std::size_t i = 0; i < file_.elements.size(); ++i) {
    Link& link = file_.robot.links[i];
    if (link.inertial_source != InertialSource::derived) continue;
    const XmlElement& inertial = file_.elements[i].inertial;
    const DeclaredInertial sum = sum_of(parts[i]);
    if (!(sum.mass > 0)) inertial.fail("an auto inertial needs a <collision> with mass");
    link.inertial =
        at_density(sum, inertial.child("mass").number_or(own_text, sum.mass) / sum.mass);
    link.written.reset();
  }
}

}  // namespace inertia::robot
