#include "repair/copies.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace inertia {
namespace {

/// Whether any edge has more faces than a plain surface, or two that are folded onto each other.
bool may_have_copies(const TriangleMesh& mesh, const Edges& edges) {
  return std::any_of(edges.irregular().begin(), edges.irregular().end(), [&](Index e) {
    const auto halves = edges[e];
    return halves.size() > 2 ||
           (halves.size() == 2 && mesh.opposite(halves[0]) == mesh.opposite(halves[1]));
  });
}

}  // namespace

void split_copies_alike(TriangleMesh& mesh, Edges& edges, Repairs& repairs) {
  if (!may_have_copies(mesh, edges)) return;
  const Groups polygons = patches_of(edges, [&](Index a, Index b) {
                            return normal_of(mesh[a]).dot(normal_of(mesh[b])) > 0;
                          }).groups();
  struct Polygon {
    Index id;
    Vector3 normal;
    double six_volume;  ///< Of the cone from its lowest vertex.
  };
  std::map<std::vector<Index>, Polygon> by_vertices;
  const std::vector<Index> old_corners = mesh.corners;
  for (Index p = 0; p < polygons.size(); ++p) {
    if (polygons[p].size() < 2) continue;
    std::vector<Index> ids;
    for (const Index t : polygons[p])
      ids.insert(ids.end(), &mesh.corners[3 * t], &mesh.corners[3 * t] + 3);
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    Polygon polygon{p, Vector3::Zero(), 0};
    double twice_area = 0;
    Bounds box;
    for (const Index t : polygons[p]) {
      const Vector3 normal = normal_of(mesh[t]);
      polygon.normal += normal;
      polygon.six_volume += normal.dot(mesh[t][0] - mesh.vertices[ids.front()]);
      twice_area += normal.norm();
      box.extend(bounds_of(mesh[t]));
    }
    if (polygon.normal.norm() < 0.9 * twice_area) continue;
    const auto [entry, is_new] = by_vertices.emplace(std::move(ids), polygon);
    const Polygon& first = entry->second;
    const double way = first.normal.dot(polygon.normal) < 0 ? -1 : 1;
    if (is_new || polygons[first.id].size() != polygons[p].size() ||
        (first.normal - way * polygon.normal).norm() > 1e-12 * twice_area) {
      continue;
    }
    for (std::size_t i = 0; i < polygons[p].size(); ++i) {
      std::copy_n(&mesh.corners[3 * polygons[first.id][i]], 3, &mesh.corners[3 * polygons[p][i]]);
      if (way < 0) mesh.flip(polygons[p][i]);
    }
    if (first.six_volume == way * polygon.six_volume) continue;
    repairs.duplicate_faces.uncertainty +=
        UncertainVolume(std::abs(first.six_volume - way * polygon.six_volume) / 6, box);
  }
  if (mesh.corners != old_corners) edges = Edges(mesh);
}

std::vector<Copies> merge_copies(TriangleMesh& mesh, Edges& edges) {
  std::vector<Copies> copies(mesh.size());
  if (!may_have_copies(mesh, edges)) return copies;
  std::vector<bool> is_repeat(mesh.size());
  std::vector<std::pair<Index, Index>> by_apex;
  for (Index e = 0; e < edges.size(); ++e) {
    by_apex.clear();
    for (const Index half : edges[e]) {
      // Each triangle is looked at once: on the edge that faces its lowest vertex.
      const Index apex = mesh.opposite(half);
      if (apex < std::min(mesh.from(half), mesh.to(half))) by_apex.emplace_back(apex, half);
    }
    std::sort(by_apex.begin(), by_apex.end());
    for (std::size_t first = 0, i = 1; i < by_apex.size(); ++i) {
      if (by_apex[i].first != by_apex[first].first) {
        first = i;
        continue;
      }
      Copies& count = copies[by_apex[first].second / 3];
      ++(mesh.from(by_apex[i].second) == mesh.from(by_apex[first].second) ? count.along
                                                                          : count.against);
      is_repeat[by_apex[i].second / 3] = true;
    }
  }
  std::vector<Copies> kept;
  mesh.keep_if([&](Index t) {
    if (!is_repeat[t]) kept.push_back(copies[t]);
    return !is_repeat[t];
  });
  if (kept.size() != copies.size()) edges = Edges(mesh);
  return kept;
}

}  // namespace inertia
