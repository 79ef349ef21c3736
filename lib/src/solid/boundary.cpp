#include "solid/boundary.hpp"

#include <algorithm>
#include <limits>

#include "core/groups.hpp"
#include "mesh/edges.hpp"
#include "mesh/ray_triangle.hpp"

namespace inertia {
namespace {

/// A ray from far in front of a triangle to just behind its middle.
struct PlainProbe {
  Vector3 point;
  /// The triangles that it passes before, each with its step for Winding::cross().
  std::vector<std::pair<Index, int>> before;
};

/// Exact, or empty where doubles have no point that is surely between the triangle and the others.
std::optional<PlainProbe> plain_probe(const SearchableMesh& searchable, Index triangle,
                                      Budget& budget) {
  const Triangle own = searchable.mesh[triangle];
  const int axis = searchable.axis(triangle);
  const int outward = facing(own, axis);
  PlainProbe probe{centroid_of(own)};
  const Bounds box = bounds_of(own);
  const double largest = box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs()).maxCoeff();
  const Vector3 step = outward * 0x1p-48 * largest * Vector3::Unit(axis);
  const Vector3 front = probe.point + step;
  const Vector3 back = probe.point - step;
  bool is_sure =
      line_crossing(own, front, axis) && side_of(own, front) > 0 && side_of(own, back) < 0;

  Bounds ray(back);
  (outward > 0 ? ray.max() : ray.min())[axis] = outward * std::numeric_limits<double>::max() / 2;
  budget.spend(searchable.tree.for_each_meeting(ray, [&](Index other) {
    const Triangle t = searchable.mesh[other];
    const std::optional<LineCrossing> hit = line_crossing(t, front, axis);
    if (other == triangle || !hit) return;
    const int side = side_of(t, front);
    is_sure = is_sure && side * side_of(t, back) > 0;
    if (side != hit->facing * outward) probe.before.emplace_back(other, hit->facing * outward);
  }));
  return is_sure ? std::optional(probe) : std::nullopt;
}

}  // namespace

std::optional<Boundary> find_uncut_boundary(const SearchableMesh& searchable,
                                            const Filling& filling, const WorkLimits& limits,
                                            bool /*shells_are_manifold*/) {
  Budget searching(limits.pairs_looked_at);
  if (!find_intersecting_pairs(searchable, 0, searching)) return std::nullopt;

  // The winding numbers beside a patch are the same all over it.
  const TriangleMesh& mesh = searchable.mesh;
  const Groups patches = patches_of(Edges(mesh), [&](Index a, Index b) {
                           return searchable.has_area(a) && searchable.has_area(b);
                         }).groups();
  Boundary boundary{.verdicts = std::vector<int>(mesh.size())};
  Budget probing(limits.cutting);
  Winding winding(filling);
  for (Index p = 0; p < patches.size(); ++p) {
    const Index largest =
        *std::max_element(patches[p].begin(), patches[p].end(),
                          [&](Index a, Index b) { return area_of(mesh[a]) < area_of(mesh[b]); });
    if (!searchable.has_area(largest)) continue;
    const std::optional<PlainProbe> probe = plain_probe(searchable, largest, probing);
    if (!probe || probing.exhausted()) return std::nullopt;
    const auto look = [&] {
      if (!winding.counted_rightly() && !boundary.overlap_at) boundary.overlap_at = probe->point;
      return winding.in_solid() ? 1 : 0;
    };
    for (const auto& [triangle, step] : probe->before) winding.cross(triangle, step);
    const int in_front = look();
    winding.cross(largest, 1);
    const int verdict = look() - in_front;
    winding.cross(largest, -1);
    for (const auto& [triangle, step] : probe->before) winding.cross(triangle, -step);
    for (const Index t : patches[p]) boundary.verdicts[t] = verdict;
  }
  return boundary;
}

}  // namespace inertia
