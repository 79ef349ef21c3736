#include "geometry/intersections.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "core/groups.hpp"
#include "core/parallel.hpp"
#include "mesh/predicates.hpp"
#include "mesh/sliver_frame.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// Far above the relative rounding error of the short sums below, and above underflow.
constexpr double sure_margin = 1e-13;
constexpr double sure_floor = 1e-280;

/// Whether, seen along some direction, the triangles around a vertex all face the viewer and go
/// round it once. They then cover each point of that view once, so they cannot intersect. This
/// settles most pairs of a mesh without looking at them. `halves` start at the vertex.
bool is_plain_star(const TriangleMesh& mesh, std::span<const Index> halves) {
  if (halves.empty()) return false;
  const Vector3& centre = mesh.vertices[mesh.from(halves[0])];
  const auto spokes = [&](Index half) {
    const Index* corners = &mesh.corners[half - half % 3];
    constexpr std::array<Index, 4> following{1, 2, 0, 1};
    return std::pair(from_to(centre, mesh.vertices[corners[following[half % 3]]]),
                     from_to(centre, mesh.vertices[corners[following[half % 3 + 1]]]));
  };
  Xyz view;
  for (const Index half : halves) {
    const auto [a, b] = spokes(half);
    const Xyz normal = a.cross(b);
    view = view + normal * (1 / (normal.norm() + sure_floor));
  }
  if (!(view.dot(view) > 1e-6)) return false;
  view = view * (1 / view.norm());
  // Arbitrary, so that spokes seldom lie along it.
  const Xyz across = view.cross({0.4813, 0.7319, -0.5507});
  int rounds = 0;
  for (const Index half : halves) {
    const auto [a, b] = spokes(half);
    const double margin = sure_margin * a.sum_of_sizes();
    if (view.dot(a.cross(b)) <= margin * b.sum_of_sizes() + sure_floor) return false;
    if (std::abs(across.dot(a)) <= margin + sure_floor) return false;
    rounds += static_cast<int>(across.dot(a) < 0) & static_cast<int>(across.dot(b) > 0);
  }
  return rounds == 1;
}

/// Whether, seen along `axis`, an edge of `a` surely has all of `b` on its outer side.
bool edge_separates(const Triangle& a, int axis, const Triangle& b) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const auto sure_turn = [&](const Vector3& p, const Vector3& q, const Vector3& r) {
    const double left = (q[u] - p[u]) * (r[v] - p[v]);
    const double right = (q[v] - p[v]) * (r[u] - p[u]);
    const double margin = sure_margin * (std::abs(left) + std::abs(right)) + sure_floor;
    return static_cast<int>(left - right > margin) - static_cast<int>(right - left > margin);
  };
  const int inner = sure_turn(a[0], a[1], a[2]);
  for (int i = 0; i < 3 && inner != 0; ++i) {
    const auto turn = [&](const Vector3& p) { return sure_turn(a[i], a[(i + 1) % 3], p); };
    if (turn(b[0]) + turn(b[1]) + turn(b[2]) == -3 * inner) return true;
  }
  return false;
}

using Filtered = CGAL::Exact_predicates_inexact_constructions_kernel;

Filtered::Point_3 filtered(const Vector3& p) { return {p.x(), p.y(), p.z()}; }

Filtered::Triangle_3 filtered(const Triangle& t) {
  return {filtered(t[0]), filtered(t[1]), filtered(t[2])};
}

/// Touching counts.
bool segment_meets(const Vector3& from, const Vector3& to, const Triangle& triangle) {
  return CGAL::do_intersect(filtered(triangle), Filtered::Segment_3(filtered(from), filtered(to)));
}

bool intersect(const SearchableMesh& searchable, Index first, Index second) {
  const TriangleMesh& mesh = searchable.mesh;
  int shared = 0;
  int sum_in_a = 0;  // Of the places of the shared corners.
  int sum_in_b = 0;
  for (int i = 0; i < 3; ++i) {
    const Index vertex = mesh.corners[3 * first + i];
    for (int j = 0; j < 3; ++j) {
      if (vertex != mesh.corners[3 * second + j]) continue;
      ++shared;
      sum_in_a += i;
      sum_in_b += j;
    }
  }
  const Triangle a = mesh[first];
  const Triangle b = mesh[second];
  const int axis = searchable.axis(first);
  if (shared == 0) {
    return !edge_separates(a, axis, b) && !edge_separates(b, searchable.axis(second), a) &&
           CGAL::do_intersect(filtered(a), filtered(b));
  }
  if (shared == 1) {
    return segment_meets(a[(sum_in_a + 1) % 3], a[(sum_in_a + 2) % 3], b) ||
           segment_meets(b[(sum_in_b + 1) % 3], b[(sum_in_b + 2) % 3], a);
  }
  if (shared == 3) return true;
  // Two triangles on one edge meet elsewhere only if they are folded flat onto each other.
  Triangle swapped = a;
  swapped[3 - sum_in_a] = b[3 - sum_in_b];
  return facing(swapped, axis) == facing(a, axis) && side_of(a, b[3 - sum_in_b]) == 0;
}

std::vector<std::int8_t> viewing_axes(const TriangleMesh& mesh) {
  std::vector<std::int8_t> axes(mesh.size());
  for_blocks(mesh.size(), 8192, [&](Index begin, Index end) {
    for (Index t = begin; t < end; ++t) axes[t] = static_cast<std::int8_t>(viewing_axis(mesh[t]));
  });
  return axes;
}

/// Of the triangles that have an area, with the mesh's vertices `placed` to within `margin`.
TriangleTree searchable_tree(const TriangleMesh& mesh, std::span<const std::int8_t> axes,
                             std::span<const Vector3> placed, double margin) {
  const Groups stars(mesh.corners.size(), mesh.vertices.size(),
                     [&](Index half) { return mesh.from(half); });
  std::vector<Index> fan_size(stars.size());
  for_blocks(stars.size(), 4096, [&](Index begin, Index end) {
    for (Index v = begin; v < end; ++v)
      fan_size[v] = is_plain_star(mesh, stars[v]) ? static_cast<Index>(stars[v].size()) : 0;
  });
  std::vector<Index> ids;
  ids.reserve(mesh.size());
  for (Index t = 0; t < mesh.size(); ++t) {
    if (axes[t] >= 0) ids.push_back(t);
  }
  return {{placed, mesh.corners}, std::move(ids), fan_size, margin};
}

std::optional<std::vector<TrianglePair>> intersections_in(const TriangleTree& tree,
                                                          const SearchableMesh& searchable,
                                                          std::size_t most, Budget& budget) {
  Budget room(most);
  const std::vector<TriangleTree::Job> jobs = tree.pair_jobs();
  const auto found = map_blocks(jobs.size(), 1, [&](std::size_t job, std::size_t /*end*/) {
    std::vector<TrianglePair> pairs;
    if (budget.exhausted() || room.exhausted()) return pairs;
    const auto test = [&](std::span<const TrianglePair> candidates, std::size_t looked_at) {
      const std::size_t before = pairs.size();
      for (const auto& [a, b] : candidates) {
        if (intersect(searchable, a, b)) pairs.emplace_back(std::minmax(a, b));
      }
      return room.spend(pairs.size() - before) && budget.spend(looked_at);
    };
    tree.find_pairs(jobs[job], test);
    return pairs;
  });
  if (budget.exhausted() || room.exhausted()) return std::nullopt;
  std::vector<TrianglePair> all;
  for (const auto& pairs : found) all.insert(all.end(), pairs.begin(), pairs.end());
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace

SearchableMesh::SearchableMesh(const TriangleMesh& closed)
    : mesh(closed),
      axes(viewing_axes(closed)),
      tree(searchable_tree(closed, axes, closed.vertices, 0)) {}

std::optional<std::vector<TrianglePair>> find_intersecting_pairs(const SearchableMesh& searchable,
                                                                 std::size_t most, Budget& budget) {
  const std::optional<TurnedVertices> turned = turned_along_slivers(searchable.mesh.span());
  if (!turned) return intersections_in(searchable.tree, searchable, most, budget);
  return intersections_in(
      searchable_tree(searchable.mesh, searchable.axes, turned->vertices, turned->margin),
      searchable, most, budget);
}

}  // namespace inertia
