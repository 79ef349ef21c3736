#include "robot_io/mjcf_body.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "core/principal.hpp"
#include "core/rounded.hpp"
#include "core/tensor.hpp"
#include "dynamics/inertial_sums.hpp"
#include "io/text.hpp"
#include "robot_io/derived_mass.hpp"
#include "robot_io/link_meshes.hpp"

namespace inertia::robot {
namespace {

// MuJoCo takes a smaller mass or volume as none.
constexpr double mjcf_epsilon = 1e-14;

bool may_give_mass(const MjcfBody& body, const LinkElements& parts, const MjcfGeom& geom) {
  const MjcfCompiler& compiler = *body.compiler;
  return (compiler.from_geoms == "true" || (compiler.from_geoms == "auto" && !parts.inertial)) &&
         geom.group >= compiler.groups[0] && geom.group <= compiler.groups[1] &&
         geom.mass.value_or(geom.density) != 0;
}

bool has_meshes_for_show(const MjcfBody& body) {
  return std::ranges::any_of(body.geoms, [](const PlacedGeom& geom) {
    return geom.values.is_mesh() && !geom.values.collides();
  });
}

// MJCF has one kind of geom. Without meshes for show, those count that MuJoCo draws by default.
bool is_visual(const MjcfGeom& geom, bool meshes_for_show) {
  return meshes_for_show ? !geom.collides() : geom.group <= 2;
}

bool is_wanted(const MjcfGeom& geom, bool visual, const RobotInputs& inputs) {
  return (visual && inputs.wants_meshes(true)) ||
         ((geom.collides() || !visual) && inputs.wants_meshes(false));
}

struct GeomShape {
  Pose pose;
  /// MJCF's radii and half lengths.
  Vector3 size;
};

// A primitive that names a mesh is fitted to it.
GeomShape fitted(const MjcfGeom& geom, const MjcfMeshBody& mesh, bool to_bounds) {
  const Vector3 spread = Vector3::Constant(mesh.moments.sum() / 2) - mesh.moments;
  const Vector3 box = to_bounds ? Vector3(mesh.bounds.sizes() / 2)
                                : Vector3((3 * spread / mesh.volume).cwiseMax(0).cwiseSqrt());
  const double radius = to_bounds ? box.head<2>().maxCoeff() : box.head<2>().mean();
  Vector3 size = box;
  if (geom.type == "sphere") size.x() = to_bounds ? box.maxCoeff() : box.mean();
  if (geom.type == "cylinder") size = {radius, box.z(), 0};
  if (geom.type == "capsule")
    size = {radius, std::max(0.0, box.z() - (to_bounds ? radius : radius / 2)), 0};
  return {to_bounds ? mesh.frame * Pose{mesh.bounds.center()} : mesh.frame, geom.fit_scale * size};
}

GeomShape shape_of_geom(const PlacedGeom& placed, const RobotInputs& inputs) {
  const MjcfGeom& geom = placed.values;
  const MjcfCompiler& compiler = placed.model->compiler();
  GeomShape shape{geom.placement.pose(compiler), geom.size};
  if (geom.from_to) {
    const auto& [from, to] = *geom.from_to;
    const double half = (from - to).norm() / 2;
    if (half < mjcf_epsilon) geom.where.fail("the two points of 'fromto' are the same");
    const bool round = geom.type == "capsule" || geom.type == "cylinder";
    shape = {{(from + to) / 2, turn_from_z((from - to).normalized())},
             {geom.size.x(), round ? half : geom.size.x(), half}};
  }
  if (geom.type == "hfield") {
    const auto size =
        placed.model->height_field(geom.height_field, geom.where).numbers("size", 4, 4);
    shape.size = {size[0].value, size[1].value, size[2].value / 4 + size[3].value / 2};
  } else if (!geom.mesh.empty() && !geom.is_mesh()) {
    const GeomShape fit =
        fitted(geom, placed.model->mesh(geom.mesh, geom.where).body(inputs, geom.where),
               compiler.fit_aabb);
    shape = {shape.pose * fit.pose, fit.size};
  }
  shape.pose = placed.frame * shape.pose;
  return shape;
}

std::optional<Primitive> primitive_of_geom(const MjcfGeom& geom, Vector3 size) {
  if (geom.type == "plane") return std::nullopt;
  if (geom.type == "sphere") size.setConstant(size.x());
  if (geom.type == "capsule" || geom.type == "cylinder") size = {size.x(), size.x(), size.y()};
  return primitive_of(geom.type == "hfield" ? "box" : geom.type, 2 * size, geom.where);
}

// A primitive's surface at 1 kg/m².
DeclaredInertial surface_of_geom(const std::string& type, const Vector3& size) {
  constexpr double pi = std::numbers::pi;
  double area = 0;
  Vector3 spread = Vector3::Zero();
  const auto add = [&](double part, const Vector3& mean_squares) {
    area += part;
    spread += part * mean_squares;
  };
  const Vector3 squares = size.cwiseAbs2();
  const double r = size.x();
  const double h = type == "sphere" ? 0 : size.y();
  if (type == "ellipsoid") {
    // MuJoCo has Thomsen's area, and the spread of a layer of 1 µm.
    constexpr double power = 1.6075;
    const Vector3 outer = size.array() + 1e-6;
    const Vector3 pairs = size.prod() / size.array();
    add(4 * pi * std::pow(pairs.array().pow(power).mean(), 1 / power),
        (outer.prod() * outer.cwiseAbs2() - size.prod() * squares) /
            (5 * (outer.prod() - size.prod())));
  } else if (type == "box" || type == "hfield") {
    for (int i = 0; i < 3; ++i)
      add(8 * size[(i + 1) % 3] * size[(i + 2) % 3],
          (squares + 2 * squares[i] * Vector3::Unit(i)) / 3);
  } else {
    add(4 * pi * r * h, {r * r / 2, r * r / 2, h * h / 3});
    if (type == "cylinder") add(2 * pi * r * r, {r * r / 4, r * r / 4, h * h});
    if (type != "cylinder") add(4 * pi * r * r, {r * r / 3, r * r / 3, r * r / 3 + h * h + h * r});
  }
  return {area, Vector3::Zero(), inertia_of_spread(spread.asDiagonal())};
}

DeclaredInertial mass_of_geom(const PlacedGeom& placed, const RobotInputs& inputs, Link& link) {
  const MjcfGeom& geom = placed.values;
  if (geom.mass.value_or(geom.density) < 0) geom.where.fail("the mass or density is negative");
  GeomShape shape = shape_of_geom(placed, inputs);
  DeclaredInertial unit;
  if (geom.is_mesh()) {
    MjcfMesh& asset = placed.model->mesh(geom.mesh, geom.where);
    const MjcfMeshBody& mesh = asset.body(inputs, geom.where);
    unit = {mesh.volume, Vector3::Zero(), mesh.moments.asDiagonal()};
    shape.pose = shape.pose * mesh.frame;
    if (mesh.partial) {
      link.findings.push_back({"first_object_only", "MuJoCo weighs only the first object of " +
                                                        reading::quote(asset.name())});
    }
  } else if (const std::optional<Primitive> primitive = primitive_of_geom(geom, shape.size)) {
    unit = geom.shell ? surface_of_geom(geom.type, shape.size) : at_unit_density(*primitive);
  }
  if (geom.mass && !(unit.mass > mjcf_epsilon)) return {};
  return placed_at(at_density(unit, geom.mass ? *geom.mass / unit.mass : geom.density), shape.pose);
}

std::optional<LinkGeometry> geometry_of_geom(const PlacedGeom& placed, bool wanted,
                                             const RobotInputs& inputs) {
  const MjcfGeom& geom = placed.values;
  if (geom.type == "hfield")
    return LinkGeometry{MeshShape{.fault = "an hfield is not read as a solid"}};
  if (geom.is_mesh() || !geom.mesh.empty()) {
    MjcfMesh& mesh = placed.model->mesh(geom.mesh, geom.where);
    if (!wanted) return LinkGeometry{MeshShape{.name = mesh.name(), .fault = mesh_not_asked_for}};
    if (!mesh.shape(inputs).mesh) return LinkGeometry{mesh.shape(inputs)};
    if (geom.is_mesh()) return LinkGeometry{mesh.shape(inputs), shape_of_geom(placed, inputs).pose};
  }
  const GeomShape shape = shape_of_geom(placed, inputs);
  std::optional<Primitive> primitive = primitive_of_geom(geom, shape.size);
  if (!primitive) return std::nullopt;
  return LinkGeometry{std::move(*primitive), shape.pose};
}

WrittenInertial mjcf_inertial(const XmlElement& element, const MjcfCompiler& compiler) {
  WrittenInertial inertial{.mass = element.number("mass")};
  std::copy_n(element.numbers("pos", 3, 3).begin(), 3, inertial.xyz.begin());
  MjcfPlacement placement;
  placement.apply(element);
  const bool full = element.has("fullinertia");
  if (full && (placement.turned_by || element.has("diaginertia")))
    element.fail("'fullinertia' goes with neither a rotation nor 'diaginertia'");
  if (!full) inertial.rpy = rpy_of(placement.pose(compiler).rotation);
  if (!full && !element.has("diaginertia")) return inertial;
  const std::vector<Number> entries =
      full ? element.numbers("fullinertia", 6, 6) : element.numbers("diaginertia", 3, 3);
  for (std::size_t i = 0; i < entries.size(); ++i)
    inertial.entries.at(mjcf_tensor_order.at(i)) = entries[i];
  return inertial;
}

// A negative value, which MuJoCo takes as zero, stays for the audit to see unless a bound is set.
void apply_bounds(const MjcfBody& body, const LinkElements& parts, Link& link) {
  const MjcfCompiler& compiler = *body.compiler;
  if (compiler.least_mass <= 0 && compiler.least_moment <= 0 && !compiler.balance) return;
  // Without an inertial, MuJoCo takes the body's own pose for that of its mass.
  DeclaredInertial values = link.inertial.value_or(DeclaredInertial{0, body.pose.position});
  const bool stated = link.inertial && link.inertial_source == InertialSource::stated;
  const auto [given, axes] = stated ? principal_inertia(parts.stated.tensor(), parts.stated.axes())
                                    : principal_inertia(values.inertia_about_center);
  Vector3 moments = compiler.least_moment > 0 ? given.cwiseMax(compiler.least_moment) : given;
  const bool light = compiler.least_mass > 0 && values.mass < compiler.least_mass;
  if (light || moments != given) {
    link.findings.push_back(
        {"raised_to_bound", fmt::format("MuJoCo raises its {} to the compiler's bound",
                                        light ? "mass" : "smallest moment")});
  }
  if (light) values.mass = compiler.least_mass;
  if (compiler.balance && moments[0] + moments[1] < moments[2]) {
    link.findings.push_back(
        {"balanced",
         fmt::format("the moments {}, {} and {} break the triangle inequality, so "
                     "MuJoCo takes their mean for each",
                     rounded(moments[0], 4), rounded(moments[1], 4), rounded(moments[2], 4))});
    moments.setConstant(moments.mean());
  }
  if (moments != given) values.inertia_about_center = tensor_from_axes(moments, axes);
  if (light || moments != given) link.inertial = values;
}

}  // namespace

std::vector<std::filesystem::path> mesh_files_of(const MjcfBody& body, const LinkElements& parts,
                                                 const RobotInputs& inputs) {
  const bool for_show = has_meshes_for_show(body);
  std::vector<std::filesystem::path> files;
  for (const auto& [geom, frame, model] : body.geoms) {
    if (geom.mesh.empty()) continue;
    const MjcfMesh& mesh = model->mesh(geom.mesh, geom.where);
    if (!mesh.file().empty() &&
        (may_give_mass(body, parts, geom) || is_wanted(geom, is_visual(geom, for_show), inputs)))
      files.push_back(mesh.file());
  }
  return files;
}

void shape_body(const MjcfBody& body, LinkElements& parts, const RobotInputs& inputs, Link& link) {
  const bool for_show = has_meshes_for_show(body);
  std::vector<DeclaredInertial> masses;
  for (const PlacedGeom& placed : body.geoms) {
    const MjcfGeom& geom = placed.values;
    if (may_give_mass(body, parts, geom)) {
      masses.push_back(mass_of_geom(placed, inputs, link));
      if (masses.back().mass <= mjcf_epsilon) masses.pop_back();
    }
    const bool visual = is_visual(geom, for_show);
    const auto geometry = geometry_of_geom(placed, is_wanted(geom, visual, inputs), inputs);
    if (geometry && visual) link.visuals.push_back(*geometry);
    if (geometry && (geom.collides() || !visual)) link.collisions.push_back(*geometry);
  }
  if (parts.inertial) parts.stated = mjcf_inertial(parts.inertial, *body.compiler);
  if (parts.inertial && masses.empty()) {
    set_inertial(link, parts.stated);
  } else {
    link.inertial_source = InertialSource::derived;
    if (!masses.empty()) link.inertial = sum_of(masses);
  }
  if (!masses.empty() && body.compiler->from_geoms == "true") {
    link.locked = "with inertiafromgeom=\"true\", MuJoCo takes its geoms and no <inertial>";
    if (parts.inertial) link.findings.push_back({"ignored_inertial", link.locked});
  }
  apply_bounds(body, parts, link);
}

}  // namespace inertia::robot
