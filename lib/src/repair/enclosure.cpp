#include "repair/enclosure.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "core/random.hpp"
#include "mesh/ray_triangle.hpp"
#include "mesh/surface_points.hpp"

namespace inertia {
namespace {

/// Points on the triangles, spread evenly over their shadows along the axis that shows most of
/// them.
std::pair<int, std::vector<Vector3>> aim_lines(const TriangleMesh& mesh,
                                               std::span<const Index> triangles, int count) {
  Vector3 shadows = Vector3::Zero();
  for (const Index t : triangles) shadows += normal_of(mesh[t]).cwiseAbs();
  const int axis = main_axis(shadows);
  Random random(count);
  const auto shadow = [axis](const Triangle& p) { return std::abs(normal_of(p)[axis]); };
  return {axis, points_on(mesh, triangles, count, shadow, random)};
}

}  // namespace

EnclosureGauge::EnclosureGauge(const TriangleMesh& mesh, const Filling& filling,
                               const std::vector<Index>& rank)
    : mesh_(mesh), filling_(filling), rank_(rank), larger_(filling), windings_(rank.size()) {}

struct EnclosureGauge::Lengths {
  double total = 0;
  double inside = 0;
  double in_solid = 0;
  std::map<Index, double> within;
  bool is_flush = false;
};

void EnclosureGauge::follow(std::span<const LineHit> hits, Index own, Lengths& lengths) {
  // A line is as likely to be drawn as it has crossings with the shell.
  const auto own_hits = std::count_if(hits.begin(), hits.end(), [&](const LineHit& hit) {
    return filling_.shell_of[hit.triangle] == own;
  });
  std::map<Index, Index> parts_around;  // By rank.
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const Index shell = filling_.shell_of[hits[i].triangle];
    windings_[shell] += hits[i].step;
    if (shell != own) larger_.cross(hits[i].triangle, hits[i].step);
    if (shell != own && !filling_.is_cavity[shell]) parts_around[rank_[shell]] = shell;
    if (windings_[shell] == 0) parts_around.erase(rank_[shell]);
    if (i + 1 == hits.size()) continue;
    if ((shell == own) != (filling_.shell_of[hits[i + 1].triangle] == own) &&
        hits[i + 1].depth - hits[i].depth < 1e-5 * (hits.back().depth - hits.front().depth)) {
      lengths.is_flush = true;
    }
    if (windings_[own] == 0) continue;
    const double length = (hits[i + 1].depth - hits[i].depth) / static_cast<double>(own_hits);
    lengths.total += length;
    if (parts_around.empty()) continue;
    lengths.inside += length;
    lengths.in_solid += larger_.in_solid() ? length : 0;
    lengths.within[parts_around.rbegin()->second] += length;
  }
  // Rounding at a vertex could leave the counts off for the next line.
  for (const LineHit& hit : hits) {
    const Index shell = filling_.shell_of[hit.triangle];
    windings_[shell] = 0;
    if (shell != own) larger_.cross(hit.triangle, -hit.step);
  }
}

Enclosure EnclosureGauge::measure(const TriangleTree& tree, std::span<const Index> triangles,
                                  int lines, Budget& budget) {
  const Index own = filling_.shell_of[triangles.front()];
  const auto [axis, points] = aim_lines(mesh_, triangles, lines);
  Lengths lengths;
  for (const Vector3& point : points) {
    Bounds line(point);
    line.min()[axis] = -std::numeric_limits<double>::max() / 2;
    line.max()[axis] = std::numeric_limits<double>::max() / 2;
    std::vector<LineHit> hits;
    std::size_t tested = 0;
    const std::size_t work = tree.for_each_meeting(line, [&, along = axis](Index t) {
      ++tested;
      if (rank_[filling_.shell_of[t]] > rank_[own]) return;
      if (const auto hit = line_crossing(mesh_[t], point, along))
        hits.push_back({hit->depth, t, -hit->facing});
    });
    std::sort(hits.begin(), hits.end(), [](const LineHit& a, const LineHit& b) {
      return std::pair(a.depth, a.triangle) < std::pair(b.depth, b.triangle);
    });
    follow(hits, own, lengths);
    if (!budget.spend(work + 8 * tested + 20 * hits.size())) break;
  }
  if (lengths.inside == 0) return {};
  const auto most =
      std::max_element(lengths.within.begin(), lengths.within.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  return {lengths.inside / lengths.total, lengths.in_solid / lengths.total, most->first,
          lengths.is_flush};
}

}  // namespace inertia
