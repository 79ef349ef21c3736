#include "robot_io/link_meshes.hpp"

#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "io/text.hpp"

namespace inertia::robot {
namespace {

void use_mesh(const std::filesystem::path& file, MeshShape& shape) {
  const std::string extension = file.extension();
  shape.may_be_y_up =
      reading::is_keyword(extension, ".glb") || reading::is_keyword(extension, ".gltf");
  if (!(reading::is_keyword(extension, ".3mf") || shape.mesh->cad) || !shape.mesh->units) return;
  // ROS ignores the unit of a 3MF or STEP file, so a scale that is nearer to that unit than to 1 is
  // the same conversion, and not a second one.
  const double unit = metres_per(*shape.mesh->units);
  const double scale = std::cbrt(std::abs(shape.scale.prod()));
  if (std::abs(std::log(scale / unit)) < std::abs(std::log(scale))) shape.scale /= unit;
}

LoadedMesh submesh_of(const Mesh& whole, const MeshUse& use) {
  Mesh part{.vertices = whole.vertices, .units = whole.units, .source = whole.source};
  std::vector<bool> taken(whole.face_count());
  for (const NamedFaces& faces : whole.names) {
    if (faces.name != use.part || faces.kind == NamedFaces::Kind::material) continue;
    for (std::size_t i = faces.begin; i < faces.end; ++i) {
      if (!taken[i]) part.add_face(whole.face(i));
      taken[i] = true;
    }
  }
  if (part.corners.empty()) return {.fault = "it has no submesh " + reading::quote(use.part)};
  if (use.centered) {
    Bounds bounds;
    for (const std::uint32_t corner : part.corners) bounds.extend(part.vertices[corner]);
    for (Vector3& vertex : part.vertices) vertex -= bounds.center();
  }
  return {std::make_shared<const Mesh>(std::move(part))};
}

}  // namespace

void load_link_meshes(RobotFile& file, const std::vector<MeshUse>& uses, RobotInputs& inputs) {
  std::vector<std::pair<const MeshUse*, MeshShape*>> found;
  std::vector<std::filesystem::path> paths;
  for (const MeshUse& use : uses) {
    Link& link = file.robot.links[use.link];
    auto& shape =
        std::get<MeshShape>((use.visual ? link.visuals : link.collisions)[use.index].shape);
    const bool gives_mass = !use.visual && link.inertial_source == InertialSource::derived;
    if (!gives_mass && !inputs.wants_meshes(use.visual)) {
      shape.fault = mesh_not_asked_for;
      continue;
    }
    try {
      const std::filesystem::path& folder = file.elements[use.link].link.source().folder();
      paths.push_back(inputs.finder_in(folder).find(shape.name));
      found.emplace_back(&use, &shape);
    } catch (const Error& error) {
      shape.fault = error.cause();
    }
  }
  inputs.load_meshes(paths);
  std::map<std::tuple<const Mesh*, std::string, bool>, LoadedMesh> parts;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& [use, shape] = found[i];
    const LoadedMesh* loaded = &inputs.mesh(paths[i]);
    if (loaded->mesh && !use->part.empty()) {
      const auto [entry, is_new] =
          parts.try_emplace({loaded->mesh.get(), use->part, use->centered});
      if (is_new) entry->second = submesh_of(*loaded->mesh, *use);
      loaded = &entry->second;
    }
    shape->mesh = loaded->mesh;
    shape->fault = loaded->fault;
    if (shape->mesh) use_mesh(paths[i], *shape);
  }
}

}  // namespace inertia::robot
