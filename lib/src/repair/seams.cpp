#include "repair/seams.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "repair/rim.hpp"
#include "repair/slab.hpp"

namespace inertia {
namespace {

std::vector<Index> unpaired_halves(const TriangleMesh& mesh, const Edges& edges) {
  Rim rim = find_rim(mesh, edges);
  rim.open.insert(rim.open.end(), rim.odd.begin(), rim.odd.end());
  return rim.open;
}

/// A limit on the volume that a triangle sweeps as its corners move by up to `distance`.
/// It is the area at its largest times that distance: each side grows by at most twice as much.
UncertainVolume swept(const Triangle& triangle, double distance) {
  const Bounds box = bounds_of(triangle);
  const double size = box.diagonal().norm();
  const double area = area_of(triangle) + 1e-15 * size * size;
  return {distance * (area + 3 * distance * (size + 2 * distance)),
          {box.min().array() - distance, box.max().array() + distance}};
}

/// Merges the nearest of the ends that are within `tolerance`. The rest wait for the next call, by
/// when they may be closed: a plate can be thinner than the tolerance and have noise as well.
bool weld_nearest_ends(TriangleMesh& mesh, std::span<const Index> halves, double tolerance,
                       UncertainVolume& uncertainty) {
  struct Gap {
    Index a;
    Index b;
    double width;
  };
  const std::vector<Index> ends = ends_of(mesh, halves);
  const std::vector<Vector3> points = positions_of(mesh, ends);
  const BoxTree tree = tree_of_points(points);
  const auto gaps = search_rim<Gap>(points, [&](Index i, std::vector<Gap>& found) {
    return tree.for_each_meeting(around(points[i], tolerance), [&](Index j) {
      const double width = (points[j] - points[i]).norm();
      if (j < i && width <= tolerance) found.push_back({ends[i], ends[j], width});
    });
  });
  if (gaps.empty()) return false;

  const double fine = 1e-4 * tolerance;
  const bool any_fine =
      std::any_of(gaps.begin(), gaps.end(), [&](const Gap& gap) { return gap.width <= fine; });
  DisjointSets sets(mesh.vertices.size());
  for (const Gap& gap : gaps) {
    if (!any_fine || gap.width <= fine) sets.join(gap.a, gap.b);
  }
  // Any of a set's positions could be the true one.
  std::vector<double> spread(mesh.vertices.size());
  for (const Index v : ends) {
    const Index first = sets.find(v);
    spread[first] = std::max(spread[first], (mesh.vertices[v] - mesh.vertices[first]).norm());
  }
  merge_vertices(mesh, sets);
  for (Index t = 0; t < mesh.size(); ++t) {
    const Index h = 3 * t;
    const double distance =
        std::max({spread[mesh.from(h)], spread[mesh.to(h)], spread[mesh.opposite(h)]});
    if (distance > 0) uncertainty += swept(mesh[t], distance);
  }
  return true;
}

bool split_t_junctions(TriangleMesh& mesh, std::span<const Index> halves, double tolerance,
                       UncertainVolume& uncertainty) {
  const std::vector<Index> ends = ends_of(mesh, halves);
  const BoxTree tree = tree_of_edges(mesh, halves);
  const Groups ends_at = ends_by_vertex(mesh, halves);
  const auto is_t_junction = [&](const Foot& foot) {
    // Very near an end, the vertex is more likely the far side of a crack.
    const Vector3 edge = mesh.vector_of(foot.half);
    const double to_end = std::min(foot.along, 1 - foot.along);
    if (foot.distance > tolerance || to_end <= std::min(1e4 * foot.distance / edge.norm(), 0.01))
      return false;
    // Open parts that overlap can have their rims in line too, but with one face on the other.
    return std::any_of(ends_at[foot.vertex].begin(), ends_at[foot.vertex].end(), [&](Index end) {
      const Index own = halves[end / 2];
      return std::abs(mesh.vector_of(own).normalized().dot(edge.normalized())) > 0.9 &&
             !lie_on_each_other(mesh, own, foot.half);
    });
  };
  const auto feet =
      search_rim<Foot>(positions_of(mesh, ends), [&](std::size_t i, std::vector<Foot>& found) {
        const Index vertex = ends[i];
        Foot nearest{.distance = std::numeric_limits<double>::infinity()};
        const std::size_t work =
            tree.for_each_meeting(around(mesh.vertices[vertex], tolerance), [&](Index half) {
              if (mesh.opposite(half) == vertex || mesh.to(half) == vertex) return;
              const Foot foot = foot_on(mesh, half, vertex);
              if (foot.distance < nearest.distance && is_t_junction(foot)) nearest = foot;
            });
        if (nearest.distance <= tolerance) found.push_back(nearest);
        return work;
      });
  if (feet.empty()) return false;
  for (const Foot& foot : feet) {
    const Triangle triangle = mesh[foot.half / 3];
    uncertainty += swept(triangle, foot.distance + 1e-15 * bounds_of(triangle).diagonal().norm());
  }
  split_edges(mesh, feet);
  return true;
}

}  // namespace

void weld_seams(TriangleMesh& mesh, Edges& edges, const ModelScale& model, Repairs& repairs) {
  std::vector<Index> halves = unpaired_halves(mesh, edges);
  for (const auto step : {weld_nearest_ends, split_t_junctions}) {
    std::size_t before = std::numeric_limits<std::size_t>::max();
    for (int pass = 0; pass < 2; ++pass) {
      if (halves.empty()) return;
      if (!worth_another_pass(std::exchange(before, halves.size()), halves.size()) ||
          !step(mesh, halves, noise_fraction * model.size, repairs.welding))
        break;
      edges = Edges(mesh);
      halves = unpaired_halves(mesh, edges);
    }
  }
}

}  // namespace inertia
