#include "robot/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "analyze/cad_tessellated.hpp"
#include "analyze/preview.hpp"
#include "assembly/placed_sum.hpp"
#include "core/parallel.hpp"
#include "core/rounded.hpp"
#include "core/triangles.hpp"
#include "core/validate.hpp"
#include "geometry/hull.hpp"
#include "integrate/signed_volume.hpp"
#include "robot/robot_model.hpp"
#include "robot/y_up.hpp"

namespace inertia::robot {
namespace {

// A limit on what 64 segments to a circle change.
constexpr double faceting_error = 1e-2;

Mesh in_metres(const Mesh& given, const Vector3& scale) {
  const Vector3 factors = scale * metres_per(given.units.value_or(Unit::metre));
  Mesh mesh{.face_ends = given.face_ends, .units = Unit::metre, .findings = given.findings};
  std::vector<Index> renumbered(given.vertices.size(), no_index);
  for (const Index corner : given.corners) {
    if (renumbered[corner] == no_index) {
      renumbered[corner] = static_cast<Index>(mesh.vertices.size());
      mesh.vertices.push_back(given.vertices[corner]);
    }
    mesh.corners.push_back(renumbered[corner]);
  }
  mesh = scaled_by(std::move(mesh), factors);
  validate(mesh);
  return mesh;
}

// Empty where the mesh encloses nothing.
std::optional<Analysis> solid_of(const Mesh& mesh, std::optional<double> shell = std::nullopt) {
  try {
    return analyze(mesh, {.cross_check = false, .shell = shell});
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Like all geometry of a link, it is taken to be uniform.
std::optional<Analysis> solid_of_cad(const MeshShape& given) {
  try {
    Analysis solid = analyze(
        *given.mesh, {.material = default_density, .scale = given.scale, .cross_check = false});
    for (Finding& finding : solid.findings) {
      if (finding.code == "densities_overridden")
        finding.message = "the file states densities, but a link's geometry is taken as uniform";
    }
    solid.components.clear();
    solid.units = Unit::metre;
    solid.density_assumed = true;
    return solid;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// A shared shape while it is being measured.
struct ShapeJob {
  std::shared_ptr<SharedShape> shape = std::make_shared<SharedShape>();
  std::shared_ptr<ShapePreview> preview;
  std::string fault;
  bool measured = false;
  std::optional<Analysis> solid;
  /// That of the mesh, which for a curved primitive is a little less than the solid's.
  double mesh_volume = 0;
  /// Null unless it is a CAD model, for which the mesh is only a stand-in.
  const MeshShape* cad = nullptr;

  void prepare(const LinkGeometry& geometry) {
    if (const auto* primitive = std::get_if<Primitive>(&geometry.shape)) {
      *shape = {in_metres(primitive->mesh(), Vector3::Ones()), *primitive};
      return;
    }
    const auto& given = std::get<MeshShape>(geometry.shape);
    try {
      validate(*given.mesh);
      if (given.mesh->cad) cad = &given;
      shape->mesh = cad != nullptr ? in_metres(finely_tessellated(*given.mesh, false), given.scale)
                                   : in_metres(*given.mesh, given.scale);
      shape->mesh.source = given.mesh->source;
    } catch (const Error& error) {
      fault = error.what();
    }
  }

  void measure() {
    solid = solid_of(shape->mesh);
    if (!solid) return;
    mesh_volume = solid->volume;
    if (cad != nullptr) solid = solid_of_cad(*cad);
    if (const auto& primitive = shape->primitive; primitive && primitive->volume() > 0) {
      solid->properties = primitive->mass_properties();
      solid->volume = primitive->volume();
      solid->surface_area = primitive->surface_area();
      solid->triangles = 0;
    }
  }
};

struct ShapeUse {
  const LinkGeometry* geometry;
  bool visual;
  ShapeJob* job;

  // For many points, a matrix is cheaper than a quaternion.
  Eigen::Isometry3d link_from_shape() const {
    return Eigen::Translation3d(geometry->origin.position) * geometry->origin.rotation;
  }
};

Bounds placed_bounds(const ShapeUse& use) {
  const Eigen::Isometry3d placed = use.link_from_shape();
  Bounds bounds;
  for (const Vector3& vertex : use.job->shape->mesh.vertices) bounds.extend(placed * vertex);
  return bounds;
}

Mesh merged(const std::vector<ShapeUse>& uses) {
  Mesh whole{.units = Unit::metre};
  std::vector<Index> face;
  for (const ShapeUse& use : uses) {
    const Mesh& mesh = use.job->shape->mesh;
    const Eigen::Isometry3d placed = use.link_from_shape();
    const auto first = static_cast<Index>(whole.vertices.size());
    for (const Vector3& vertex : mesh.vertices) whole.vertices.push_back(placed * vertex);
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
      face.clear();
      for (const Index corner : mesh.face(i)) face.push_back(first + corner);
      whole.add_face(face);
    }
  }
  return whole;
}

std::optional<Analysis> sum_of_solids(const std::vector<PlacedAnalysis>& solids) {
  if (solids.empty()) return std::nullopt;
  // A sum widens the error limit, which a lone solid can mostly keep.
  const auto& [first, pose] = solids.front();
  const bool turned = !pose.rotation.vec().isZero(0);
  if (solids.size() == 1 && pose.position.isZero(0) && !turned) return *first;
  Analysis sum = sum_of_placed(solids);
  // A wide limit dwarfs the rounding of a move. A turn mixes three entries' errors into each.
  if (solids.size() == 1 && first->relative_error > 1e-6) {
    const Vector3& moments = first->properties.principal().moments;
    const double factor = turned ? 3 * moments[2] / moments[0] : 1.001;
    sum.relative_error = std::min(sum.relative_error, factor * first->relative_error);
  }
  return sum;
}

// The sum of the elements where they are apart, which keeps closed forms exact; else their union.
std::optional<Analysis> union_of(const std::vector<ShapeUse>& uses) {
  std::vector<PlacedAnalysis> solids;
  std::vector<Bounds> boxes;
  Bounds whole;
  double mesh_volume = 0;
  bool apart = true;
  bool curved = false;
  for (const ShapeUse& use : uses) {
    const Bounds box = placed_bounds(use);
    apart = apart && std::none_of(boxes.begin(), boxes.end(),
                                  [&](const Bounds& other) { return other.intersects(box); });
    boxes.push_back(box);
    whole.extend(box);
    if (use.job->solid) solids.push_back({&*use.job->solid, use.geometry->origin});
    mesh_volume += use.job->mesh_volume;
    const std::optional<Primitive>& primitive = use.job->shape->primitive;
    curved = curved || use.job->cad != nullptr || (primitive && primitive->shape() != "box");
  }
  std::optional<Analysis> sum = sum_of_solids(solids);
  if (!apart) {
    std::optional<Analysis> joined = solid_of(merged(uses));
    if (joined && std::abs(joined->volume - mesh_volume) > 1e-9 * mesh_volume) {
      sum = std::move(joined);
      if (curved) {
        sum->status = Status::estimated;
        sum->relative_error += faceting_error;
      }
    }
  }
  if (sum) sum->bounds = whole;
  return sum;
}

class ShapeMeasurer {
 public:
  ShapeMeasurer(const std::vector<Link>& links, RobotGeometry kinds)
      : uses_(links.size()), shapes_(links.size()) {
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (kinds != RobotGeometry::collision) add_uses(i, links[i].visuals, true);
      if (kinds != RobotGeometry::visual) add_uses(i, links[i].collisions, false);
    }
  }

  std::vector<LinkShape> run(bool preview) {
    parallel_for(first_uses_.size(),
                 [&](std::size_t i) { first_uses_[i].job->prepare(*first_uses_[i].geometry); });
    for (const bool visual : {true, false}) shape_links(visual);
    parallel_for(shapes_.size(), [&](std::size_t i) { finish(i); });
    for (std::size_t i = 0; preview && i < shapes_.size(); ++i) shapes_[i].preview = preview_of(i);
    return std::move(shapes_);
  }

 private:
  // A mesh with its scale, or a primitive with its dimensions, or a fault.
  using Key = std::tuple<const Mesh*, std::string, std::vector<double>>;

  static Key key_of(const LinkGeometry& geometry) {
    if (const auto* given = std::get_if<MeshShape>(&geometry.shape)) {
      // NaN would upset the order of the keys, and infinity fails as well.
      const Vector3 scale = given->scale.array().isNaN().select(HUGE_VAL, given->scale);
      return {given->mesh.get(), given->fault, {scale.x(), scale.y(), scale.z()}};
    }
    const auto& primitive = std::get<Primitive>(geometry.shape);
    std::vector<double> sizes;
    for (const auto& dimension : primitive.dimensions())
      sizes.insert(sizes.end(), dimension.second.begin(), dimension.second.end());
    return {nullptr, primitive.shape(), sizes};
  }

  void add_uses(std::size_t link, const std::vector<LinkGeometry>& kind, bool visual) {
    for (const LinkGeometry& geometry : kind) {
      const auto [entry, is_new] = jobs_.try_emplace(key_of(geometry));
      const ShapeUse& use = uses_[link].emplace_back(ShapeUse{&geometry, visual, &entry->second});
      const auto* given = std::get_if<MeshShape>(&geometry.shape);
      if (given != nullptr && !given->mesh) {
        use.job->fault = given->fault.empty() ? "there is no mesh" : given->fault;
      } else if (is_new) {
        first_uses_.push_back(use);
      }
    }
  }

  // Empty unless all of that kind were read.
  std::vector<ShapeUse> complete_kind(std::size_t link, bool visual) const {
    std::vector<ShapeUse> kind;
    for (const ShapeUse& use : uses_[link]) {
      if (use.visual != visual) continue;
      if (!use.job->fault.empty()) return {};
      kind.push_back(use);
    }
    return kind;
  }

  // Gives the links that have no solid yet that of one kind of geometry.
  void shape_links(bool visual) {
    std::vector<ShapeJob*> needed;
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
      if (shapes_[i].solid) continue;
      for (const ShapeUse& use : complete_kind(i, visual)) {
        if (!std::exchange(use.job->measured, true)) needed.push_back(use.job);
      }
    }
    parallel_for(needed.size(), [&](std::size_t i) { needed[i]->measure(); });
    parallel_for(shapes_.size(), [&](std::size_t i) {
      if (!shapes_[i].solid) shapes_[i].solid = union_of(complete_kind(i, visual));
    });
  }

  void finish(std::size_t link) {
    LinkShape& shape = shapes_[link];
    for (const ShapeUse& use : uses_[link]) {
      if (use.job->fault.empty()) {
        shape.elements.push_back({use.job->shape, use.geometry->origin, use.visual});
        shape.bounds.extend(placed_bounds(use));
        continue;
      }
      const std::string& name = std::get<MeshShape>(use.geometry->shape).name;
      const std::string message = name + (name.empty() ? "" : ": ") + use.job->fault;
      const auto known =
          std::find_if(shape.missing.begin(), shape.missing.end(),
                       [&](const Finding& other) { return other.message == message; });
      if (known == shape.missing.end()) {
        shape.missing.push_back({.code = "missing_mesh", .message = message, .count = 1});
      } else {
        ++known->count;
      }
    }
    for (const bool visual : {true, false}) {
      const std::vector<ShapeUse> sheets = complete_kind(link, visual);
      if (shape.solid || sheets.empty()) continue;
      shape.solid = solid_of(merged(sheets), 1e-3 * shape.bounds.diagonal().norm());
      if (!shape.solid) continue;
      shape.solid->status = Status::estimated;
      shape.solid->findings.push_back(
          {"sheets", "the geometry encloses nothing, so the mass was put in its surface"});
    }
  }

  std::shared_ptr<const Preview> preview_of(std::size_t link) const {
    const std::vector<PlacedShape>& elements = shapes_[link].elements;
    const bool visual = !elements.empty() && elements.front().visual;
    auto preview = std::make_shared<Preview>();
    for (const ShapeUse& use : uses_[link]) {
      ShapeJob& job = *use.job;
      if (use.visual != visual || !job.fault.empty()) continue;
      if (!job.preview) {
        job.preview = std::make_shared<ShapePreview>();
        job.preview->add_faces(job.shape->mesh, Vector3::Ones(), job.shape->mesh.face_count());
      }
      preview->instances.push_back({.shape = job.preview, .pose = use.geometry->origin});
    }
    return preview;
  }

  std::map<Key, ShapeJob> jobs_;
  std::vector<ShapeUse> first_uses_;
  std::vector<std::vector<ShapeUse>> uses_;
  std::vector<LinkShape> shapes_;
};

}  // namespace

std::vector<LinkShape> measure_shapes(const Robot& robot, const RobotOptions& options) {
  // Second readings go behind the links, and so share their meshes' integrals.
  std::vector<Link> readings = robot.links;
  std::vector<TurnedShape> turned;
  for (std::size_t i = 0; i < robot.links.size(); ++i) {
    if (auto link = turned_from_y_up(robot.links[i])) {
      readings.push_back(std::move(*link));
      turned.push_back({i});
    }
  }
  std::vector<LinkShape> shapes = ShapeMeasurer(readings, options.geometry).run(options.preview);
  for (std::size_t i = 0; i < turned.size(); ++i) {
    turned[i].shape = std::move(shapes[robot.links.size() + i]);
    turned[i].shape.turned = true;
  }
  shapes.resize(robot.links.size());
  choose_up_axes(robot, std::move(turned), shapes);
  return shapes;
}

std::optional<Analysis> solid_of_collisions(const Link& link, const LinkShape& shape) {
  const std::vector<Link> alone{shape.turned ? turned_from_y_up(link).value_or(link) : link};
  return ShapeMeasurer(alone, RobotGeometry::collision).run(false).front().solid;
}

std::optional<Analysis> at_mass(std::optional<Analysis> solid, double mass) {
  if (!solid || mass <= 0) return solid;
  try {
    solid->properties = solid->properties.with_mass(mass);
  } catch (const Error&) {
    return std::nullopt;
  }
  solid->density = mass / solid->volume;
  solid->density_assumed = false;
  return solid;
}

std::string uncertainty_in_words(const Analysis& solid) {
  if (solid.relative_error > 1) return "may be off by over 100%";
  return "may be off by " + rounded(100 * solid.relative_error, 2) + '%';
}

double room_in(const LinkShape& shape) {
  double room = 0;
  for (const auto* solid : {&shape.solid, &shape.collision_solid}) {
    if (*solid) room = std::max(room, (*solid)->volume * (1 + (*solid)->relative_error));
  }
  TriangleMesh points;
  for (const PlacedShape& element : shape.elements) {
    const auto first = static_cast<Index>(points.vertices.size());
    const Mesh& mesh = element.shape->mesh;
    for (const Vector3& vertex : mesh.vertices) points.vertices.push_back(element.origin * vertex);
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
      const auto face = mesh.face(i);
      for (std::size_t j = 2; j < face.size(); ++j)
        points.add(first + face[0], first + face[j - 1], first + face[j]);
    }
  }
  if (points.size() == 0) return room;
  const double hull = std::abs(signed_volume(convex_hull(points.span()).span(), shape.bounds));
  return room < hull / 3 ? hull : room;
}

}  // namespace inertia::robot
