#include "analyze/decimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>

#include "repair/triangulate.hpp"

namespace inertia {
namespace {

constexpr std::size_t bytes_per_element = 12;
constexpr unsigned bits_per_axis = 21;
/// Only merges what no screen could show apart.
constexpr double finest_grid = 1U << 20U;
constexpr double first_coarse_grid = 768;

/// The cell of each vertex in use, with the vertex, ascending. Each axis of the bounds has `cells`
/// of them, so a thin rod keeps its section.
std::vector<std::pair<std::uint64_t, Index>> cells_of(const TriangleSpan& triangles, double cells) {
  std::vector<bool> used(triangles.vertices.size());
  Bounds bounds;
  for (const Index corner : triangles.corners) {
    if (!used[corner]) bounds.extend(triangles.vertices[corner]);
    used[corner] = true;
  }
  const Vector3 sizes = bounds.sizes();
  std::vector<std::pair<std::uint64_t, Index>> entries;
  for (Index v = 0; v < used.size(); ++v) {
    if (!used[v]) continue;
    std::uint64_t key = 0;
    for (int i = 0; i < 3; ++i) {
      const double along =
          sizes[i] > 0 ? (triangles.vertices[v][i] - bounds.min()[i]) / sizes[i] : 0;
      key = key << bits_per_axis | static_cast<std::uint64_t>(std::lround(along * cells));
    }
    entries.emplace_back(key, v);
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

TriangleMesh clustered(const TriangleSpan& triangles, double cells) {
  const auto entries = cells_of(triangles, cells);
  TriangleMesh mesh;
  std::vector<Index> merged(triangles.vertices.size());
  double members = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Vector3& point = triangles.vertices[entries[i].second];
    if (i == 0 || entries[i].first != entries[i - 1].first) {
      mesh.vertices.push_back(point);
      members = 0;
    }
    mesh.vertices.back() += (point - mesh.vertices.back()) / ++members;
    merged[entries[i].second] = static_cast<Index>(mesh.vertices.size() - 1);
  }
  // The page draws both sides of a face, so the order of its corners does not matter.
  std::vector<std::array<Index, 3>> faces;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    std::array<Index, 3> face{};
    for (int i = 0; i < 3; ++i) face[i] = merged[triangles.corners[3 * t + i]];
    std::sort(face.begin(), face.end());
    if (face[0] != face[1] && face[1] != face[2]) faces.push_back(face);
  }
  std::sort(faces.begin(), faces.end());
  faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
  for (const auto& [a, b, c] : faces) mesh.add(a, b, c);
  return mesh;
}

/// Evenly chosen triangles, for specks that a grid would swallow.
TriangleMesh thinned(const TriangleSpan& triangles, std::size_t bytes) {
  const std::size_t stride = 1 + 4 * bytes_per_element * triangles.size() / (bytes + 1);
  std::vector<Index> corners;
  for (std::size_t t = 0; t < triangles.size(); t += stride) {
    for (int i = 0; i < 3; ++i) corners.push_back(triangles.corners[3 * t + i]);
  }
  return clustered({triangles.vertices, corners}, finest_grid);
}

}  // namespace

std::size_t bytes_of(const TriangleMesh& mesh) {
  return bytes_per_element * (mesh.vertices.size() + mesh.size());
}

TriangleMesh decimated(const TriangleSpan& triangles, const Vector3& scale, std::size_t bytes) {
  const bool may_fit = bytes_per_element * triangles.size() <= bytes;
  double cells = may_fit ? finest_grid : first_coarse_grid;
  TriangleMesh mesh = clustered(triangles, cells);
  while (bytes_of(mesh) > bytes && cells > 1) {
    const double share = static_cast<double>(bytes) / static_cast<double>(bytes_of(mesh));
    cells =
        std::clamp(std::floor(cells * std::min(0.85, std::sqrt(share))), 1.0, first_coarse_grid);
    mesh = clustered(mesh.span(), cells);
  }
  if (mesh.size() < mesh.vertices.size() / 2 && cells < finest_grid)
    mesh = thinned(triangles, bytes);
  for (Vector3& vertex : mesh.vertices) vertex = vertex.cwiseProduct(scale);
  return mesh;
}

TriangleMesh decimated(const Mesh& mesh, const Vector3& scale, std::size_t bytes) {
  if (mesh.face_ends.empty())
    return decimated(TriangleSpan{mesh.vertices, mesh.corners}, scale, bytes);
  return decimated(TriangleSpan{mesh.vertices, triangulate(mesh).corners}, scale, bytes);
}

}  // namespace inertia
