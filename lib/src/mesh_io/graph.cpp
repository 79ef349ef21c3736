#include "mesh_io/graph.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/invariant.hpp"
#include "mesh_io/faces.hpp"

namespace inertia::reading {
namespace {

constexpr std::size_t deepest_nesting = 256;
constexpr std::size_t longest_node_name = 256;
constexpr std::uint64_t most_nodes = 2'000'000;
constexpr std::uint64_t most_placed_vertices = 50'000'000;
constexpr std::uint64_t most_placed_corners = 150'000'000;

void check_limit(std::uint64_t count, std::uint64_t limit, const char* what) {
  if (count <= limit) return;
  throw Error(ErrorCode::out_of_range,
              fmt::format("with its instances, the scene is past the limit of {} million {}",
                          limit / 1'000'000, what));
}

void place_node(const Node& node, const Placement& outer, Mesh& mesh) {
  const Placement placement = node.is_in_world ? node.placement : outer * node.placement;
  const auto begin = static_cast<std::uint32_t>(mesh.face_count());
  // A scale of zero is how exporters hide a node.
  if (!placement.linear().isZero(0)) place_faces(node.mesh, placement, mesh);
  for (const NodePtr& child : node.children) {
    if (!child->is_negative) {
      place_node(*child, placement, mesh);
      continue;
    }
    Mesh volume;
    place_node(*child, placement, volume);
    mesh.negative_volumes.push_back({std::move(volume.vertices), std::move(volume.corners), begin,
                                     static_cast<std::uint32_t>(mesh.face_count())});
  }
  const auto end = static_cast<std::uint32_t>(mesh.face_count());
  if (!node.name.empty() && begin < end)
    mesh.names.push_back({node.name, begin, end, node.kind, node.is_shared});
}

void keep_used_points(std::span<const Vector3> points, Mesh& faces) {
  if (faces.corners.size() >= points.size()) {
    std::vector<std::uint32_t> numbers(points.size(), most_elements);
    for (std::uint32_t& corner : faces.corners) {
      if (numbers[corner] == most_elements) {
        numbers[corner] = static_cast<std::uint32_t>(faces.vertices.size());
        faces.vertices.push_back(points[corner]);
      }
      corner = numbers[corner];
    }
    return;
  }
  // Many small primitives may share one long list, so the work must not grow with it.
  std::vector<std::uint32_t> used = faces.corners;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (const std::uint32_t index : used) faces.vertices.push_back(points[index]);
  for (std::uint32_t& corner : faces.corners) {
    corner = std::lower_bound(used.begin(), used.end(), corner) - used.begin();
  }
}

}  // namespace

void place_faces(const Mesh& faces, const Placement& placement, Mesh& mesh) {
  const auto first_vertex = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto first_face = static_cast<std::uint32_t>(mesh.face_count());
  for (const Vector3& vertex : faces.vertices) {
    mesh.vertices.emplace_back(placement * vertex);
    if (!mesh.vertices.back().allFinite()) {
      throw Error(ErrorCode::malformed, "a vertex, or the transform that places it, is not finite");
    }
  }
  // A map multiplies signed volumes by its determinant.
  const bool mirrored = placement.linear().determinant() < 0;
  for (std::size_t i = 0; i < faces.face_count(); ++i) {
    const auto face = faces.face(i);
    for (const std::uint32_t corner : face) mesh.corners.push_back(first_vertex + corner);
    // The first corner stays, so that a warped polygon is split as in the original.
    if (mirrored) std::reverse(mesh.corners.end() - std::ssize(face) + 1, mesh.corners.end());
    close_face(mesh, face.size());
  }
  for (const NamedFaces& named : faces.names) {
    mesh.names.push_back({named.name.substr(0, longest_node_name), first_face + named.begin,
                          first_face + named.end, named.kind, named.is_shared});
  }
}

NodePtr share(Node node) {
  std::erase(node.children, nullptr);
  if (node.children.empty() && node.mesh.corners.empty()) return nullptr;
  if (node.name.size() > longest_node_name) node.name.resize(longest_node_name);
  Node::Size& size = node.size;
  size = {1 + node.mesh.names.size(), node.mesh.vertices.size(), node.mesh.corners.size(), 0};
  for (const NodePtr& child : node.children) {
    size.nodes += child->size.nodes;
    size.vertices += child->size.vertices;
    size.corners += child->size.corners;
    size.bodies += child->size.bodies;
    size.depth = std::max(size.depth, child->size.depth + 1);
  }
  check_depth(size.depth);
  check_limit(size.nodes, most_nodes, "nodes");
  if (node.is_body) size.bodies = node.is_whole ? 1 : size.bodies + 1;
  return std::make_shared<const Node>(std::move(node));
}

NodePtr share_faces(std::span<const Vector3> points, Mesh faces) {
  for (const std::uint32_t corner : faces.corners) {
    if (corner < points.size()) continue;
    throw Error(ErrorCode::malformed,
                fmt::format("a face uses vertex {}, but there are only {}, counted from 0", corner,
                            points.size()));
  }
  keep_used_points(points, faces);
  return share({.mesh = std::move(faces)});
}

void check_depth(std::size_t depth) {
  if (depth <= deepest_nesting) return;
  throw Error(ErrorCode::out_of_range,
              fmt::format("a node contains itself, or nodes are nested past the limit of {} levels",
                          deepest_nesting));
}

void flatten(const NodePtr& root, Mesh& mesh) {
  if (!root) return;
  check_limit(root->size.vertices, most_placed_vertices, "vertices");
  check_limit(root->size.corners, most_placed_corners, "corners");
  mesh.vertices.reserve(root->size.vertices);
  mesh.corners.reserve(root->size.corners);
  const std::size_t before = mesh.corners.size();
  place_node(*root, Placement::Identity(), mesh);
  invariant(mesh.corners.size() - before <= root->size.corners,
            "a graph yields no more corners than were checked against the limit");
}

double take_unit(Mesh& mesh, double metres, double slack) {
  using enum Unit;
  for (const Unit unit : {metre, centimetre, millimetre, micrometre, inch, foot}) {
    // Exporters that hold the unit as a float write 0.01 as 0.009999999776.
    const float gap = static_cast<float>(metres_per(unit)) - static_cast<float>(metres);
    if (std::abs(gap) > slack * metres_per(unit)) continue;
    mesh.units = unit;
    return 1;
  }
  mesh.units = metre;
  note_once(mesh, "unit_converted",
            fmt::format("the file's unit is {} m; coordinates were converted to metres", metres));
  return metres;
}

void note_once(Mesh& mesh, const std::string& code, const std::string& message) {
  const auto same = [&](const Finding& finding) { return finding.code == code; };
  if (std::none_of(mesh.findings.begin(), mesh.findings.end(), same)) {
    mesh.findings.push_back({code, message});
  }
}

void note_incomplete(Mesh& mesh, const std::string& code, const std::string& message) {
  note_once(mesh, code, message);
  mesh.incomplete = true;
}

void Allowance::spend(std::uint64_t numbers) {
  if (numbers > left_) {
    throw Error(ErrorCode::out_of_range,
                "the file's arrays are past the limit of 16 numbers for each of its bytes");
  }
  left_ -= numbers;
}

}  // namespace inertia::reading
