#include "overlaps/boundary.hpp"

#include <algorithm>

#include "core/groups.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "geometry/cut.hpp"
#include "geometry/probe.hpp"
#include "mesh/edges.hpp"
#include "mesh/intersections.hpp"
#include "overlaps/burial.hpp"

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

/// The pairs that intersect, by triangle.
class Partners {
 public:
  Partners(std::vector<TrianglePair> pairs, Index triangles)
      : pairs_(std::move(pairs)),
        ends_(2 * pairs_.size(), pairs_.empty() ? 0 : triangles,
              [&](Index end) { return triangle_at(end); }) {}

  bool empty() const { return pairs_.empty(); }
  std::size_t count(Index triangle) const { return empty() ? 0 : ends_[triangle].size(); }

  std::vector<Index> of(Index triangle) const {
    std::vector<Index> others;
    for (const Index own : ends_[triangle]) others.push_back(triangle_at(own ^ 1U));
    return others;
  }

 private:
  /// Pair c has the ends 2c and 2c + 1.
  Index triangle_at(Index end) const {
    return end % 2 == 0 ? pairs_[end / 2].first : pairs_[end / 2].second;
  }

  std::vector<TrianglePair> pairs_;
  Groups ends_;
};

/// Counting the points of the cuts takes far less than making them, only to give up at the end.
bool has_too_many_crossings(const SearchableMesh& searchable, const Partners& partners,
                            std::size_t most) {
  std::vector<Index> crowded;
  std::size_t possible = 0;
  for (Index t = 0; !partners.empty() && t < searchable.mesh.size(); ++t) {
    const std::size_t count = partners.count(t);
    if (count < 8) continue;
    crowded.push_back(t);
    possible += count * (count - 1) / 2;
  }
  if (possible <= most) return false;
  Budget crossings(most);
  for_blocks(crowded.size(), 16, [&](Index begin, Index end) {
    for (Index i = begin; i < end && !crossings.exhausted(); ++i)
      crossings.spend(count_crossings(searchable, crowded[i], partners.of(crowded[i]), most));
  });
  return crossings.exhausted();
}

std::optional<std::vector<TrianglePair>> pairs_to_cut(const SearchableMesh& searchable,
                                                      const std::optional<Burial>& burial,
                                                      const WorkLimits& limits) {
  Budget searching(limits.pairs_looked_at);
  if (!burial) return find_intersecting_pairs(searchable, limits.intersections, searching);
  const Burial& buried = *burial;
  const PairFilter filter{[&](Index t) { return buried.hides(t); },
                          [&](Index a, Index b) { return buried.hides_meeting(a, b); }};
  return find_intersecting_pairs(searchable, limits.intersections, searching, &filter);
}

}  // namespace

std::optional<Boundary> find_boundary(const SearchableMesh& searchable, const Filling& filling,
                                      const WorkLimits& limits, bool shells_are_manifold) {
  const TriangleMesh& mesh = searchable.mesh;
  invariant(filling.shell_of.empty() || filling.shell_of.size() == mesh.size(),
            "each triangle belongs to a shell");
  const std::optional<Burial> burial = Burial::find(searchable, filling);
  auto intersections = pairs_to_cut(searchable, burial, limits);
  if (!intersections) return std::nullopt;
  const Partners partners(std::move(*intersections), mesh.size());
  if (has_too_many_crossings(searchable, partners, limits.cutting / work_per_vertex))
    return std::nullopt;
  Hidden is_hidden;
  if (burial) is_hidden = [&buried = *burial](const Vector3& p) { return buried.hides(p); };
  const bool shells_are_free =
      shells_are_manifold && partners.empty() &&
      std::find(searchable.axes.begin(), searchable.axes.end(), -1) == searchable.axes.end();
  const auto is_free = [&](Index t) { return searchable.has_area(t) && partners.count(t) == 0; };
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
      if (partners.count(t) > 0) {
        outcomes[p].cut = cut_triangle(searchable, t, partners.of(t), judge, cutting, is_hidden);
      } else if (searchable.has_area(t) && !(burial && burial->hides(t))) {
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
  if (burial && !boundary.overlap_at) boundary.overlap_at = burial->some_point();
  return boundary;
}

}  // namespace inertia
