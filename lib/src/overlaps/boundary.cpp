#include "overlaps/boundary.hpp"

#include <algorithm>

#include "core/groups.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "geometry/cut.hpp"
#include "geometry/probe.hpp"
#include "mesh/edges.hpp"
#include "mesh/intersections.hpp"

namespace inertia {
namespace {

/// What became of one patch: triangles that lie alike towards the solid, or one that was cut.
struct Outcome {
  CutTriangle cut;
  std::optional<Vector3> overlap_at;
};

/// Leaves `winding` as it was.
int judge_probe(const Probe& probe, Index triangle, Winding& winding, Outcome& outcome) {
  const auto pass = [&](const std::vector<Probe::Hit>& hits, int way) {
    for (const Probe::Hit& hit : hits) winding.cross(hit.triangle, way * hit.step);
    if (!winding.counted_rightly()) outcome.overlap_at = probe.point;
    return winding.in_solid() ? 1 : 0;
  };
  const int in_front = pass(probe.before, 1);
  const int behind = pass(probe.at, 1);
  pass(probe.at, -1);
  pass(probe.before, -1);
  // Where triangles lie on each other, the first stands for all.
  const bool first = std::none_of(probe.at.begin(), probe.at.end(),
                                  [&](const Probe::Hit& hit) { return hit.triangle < triangle; });
  return first ? behind - in_front : 0;
}

/// The winding numbers beside a surface change only where another surface meets it.
template <class IsFree>
Groups free_patches(const TriangleMesh& mesh, const IsFree& is_free) {
  return patches_of(Edges(mesh), [&](Index a, Index b) { return is_free(a) && is_free(b); })
      .groups();
}

}  // namespace

std::optional<Boundary> find_boundary(const SearchableMesh& searchable, const Filling& filling,
                                      const WorkLimits& limits, bool shells_are_manifold) {
  const TriangleMesh& mesh = searchable.mesh;
  invariant(filling.shell_of.empty() || filling.shell_of.size() == mesh.size(),
            "each triangle belongs to a shell");
  Budget searching(limits.pairs_looked_at);
  const auto intersections = find_intersecting_pairs(searchable, limits.intersections, searching);
  if (!intersections) return std::nullopt;
  // Pair c has the ends 2c and 2c + 1.
  const auto triangle_at = [&](Index end) {
    return end % 2 == 0 ? (*intersections)[end / 2].first : (*intersections)[end / 2].second;
  };
  const Groups ends(2 * intersections->size(), mesh.size(), triangle_at);
  const bool shells_are_free =
      shells_are_manifold && intersections->empty() &&
      std::find(searchable.axes.begin(), searchable.axes.end(), -1) == searchable.axes.end();
  const auto is_free = [&](Index t) { return searchable.has_area(t) && ends[t].empty(); };
  const Groups patches = shells_are_free ? Groups(mesh.size(), filling.is_cavity.size(),
                                                  [&](Index t) { return filling.shell_of[t]; })
                                         : free_patches(mesh, is_free);

  Budget cutting(limits.cutting);
  std::vector<Outcome> outcomes(patches.size());
  for_blocks(patches.size(), 16, [&](Index begin, Index end) {
    Winding winding(filling);
    for (Index p = begin; p < end && !cutting.exhausted(); ++p) {
      const Index t = patches[p].front();
      const Judge judge = [&](const Probe& probe) {
        return judge_probe(probe, t, winding, outcomes[p]);
      };
      if (!ends[t].empty()) {
        std::vector<Index> others;
        for (const Index own : ends[t]) others.push_back(triangle_at(own ^ 1U));
        outcomes[p].cut = cut_triangle(searchable, t, others, judge, cutting);
      } else if (searchable.has_area(t)) {
        outcomes[p].cut.whole = judge(probe_triangle(searchable, t, cutting));
      }
    }
  });
  if (cutting.exhausted()) return std::nullopt;

  Boundary boundary{.verdicts = std::vector<int>(mesh.size())};
  for (Index p = 0; p < patches.size(); ++p) {
    const auto& [cut, overlap_at] = outcomes[p];
    for (const Index t : patches[p]) boundary.verdicts[t] = cut.whole;
    boundary.fragments.insert(boundary.fragments.end(), cut.fragments.begin(), cut.fragments.end());
    boundary.fragment_of.resize(boundary.fragments.size(), patches[p].front());
    if (!boundary.overlap_at) boundary.overlap_at = overlap_at;
  }
  return boundary;
}

}  // namespace inertia
