#include "mesh_io/cad_model.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace inertia {
namespace {

/// In a fixed order of operations, so that it comes out the same each time.
Vector3 placed_point(const CadPlacement& placement, const Vector3& point) {
  const auto& m = placement.matrix();
  return m.col(0).head<3>() * point.x() + m.col(1).head<3>() * point.y() +
         m.col(2).head<3>() * point.z() + m.col(3).head<3>();
}

}  // namespace

Mesh mesh_of_bodies(const CadModel& model, std::span<const Index> nodes,
                    const std::vector<CadBody>& bodies) {
  constexpr std::uint64_t most_triangles = 100'000'000;
  std::uint64_t triangles = 0;
  for (const Index node : nodes) triangles += bodies[model.nodes[node].body].faces.size();
  if (triangles > most_triangles) {
    throw Error(ErrorCode::out_of_range,
                "with every use of a part counted, the tessellation has "
                "more triangles than the limit of 100 million");
  }
  Mesh mesh;
  std::map<Index, NamedFaces> named;
  for (const Index node : nodes) {
    const TriangleMesh& faces = bodies[model.nodes[node].body].faces;
    const auto first_vertex = static_cast<Index>(mesh.vertices.size());
    const auto first_face = static_cast<Index>(mesh.face_count());
    for (const Vector3& vertex : faces.vertices)
      mesh.vertices.push_back(placed_point(model.nodes[node].placement, vertex));
    for (const Index corner : faces.corners) mesh.corners.push_back(first_vertex + corner);
    for (Index above = node; above != no_index; above = model.nodes[above].parent) {
      const std::string& name = model.nodes[above].name;
      if (name.empty()) continue;
      named.try_emplace(above, NamedFaces{name, first_face}).first->second.end =
          first_face + faces.size();
    }
  }
  for (auto& [node, faces] : named) mesh.names.push_back(std::move(faces));
  return mesh;
}

std::vector<CadUse> bodies_in(const Mesh& mesh) {
  if (!mesh.face_ends.empty() || !mesh.negative_volumes.empty()) return {};
  std::vector<CadUse> uses;
  std::size_t next = 0;
  for (Index n = 0; n < mesh.cad->nodes.size(); ++n) {
    const CadNode& node = mesh.cad->nodes[n];
    if (node.body == no_index) continue;
    const TriangleMesh& faces = (*mesh.cad->bodies)[node.body].faces;
    bool is_next = next + faces.corners.size() <= mesh.corners.size();
    for (std::size_t c = 0; is_next && c < faces.corners.size(); ++c) {
      is_next = mesh.vertices[mesh.corners[next + c]] ==
                placed_point(node.placement, faces.vertices[faces.corners[c]]);
    }
    if (!is_next) continue;
    uses.push_back({n, static_cast<Index>(next / 3)});
    next += faces.corners.size();
  }
  if (next != mesh.corners.size()) uses.clear();
  return uses;
}

bool states_densities(const Mesh& mesh) {
  return mesh.cad && std::ranges::any_of(mesh.cad->nodes, [](const CadNode& node) {
           return node.density.has_value();
         });
}

Cloud mapped_volume(const Cloud& volume, const CadPlacement& map) {
  const Matrix3 linear = map.linear();
  const double growth = std::abs(linear.determinant());
  return {growth * volume.weight, placed_point(map, volume.mean),
          growth * linear * volume.scatter * linear.transpose()};
}

std::string some_names(const NameSet& names) {
  return names.size() == 1 && names.contains("") ? "a part without a name" : quoted_names(names, 4);
}

}  // namespace inertia
