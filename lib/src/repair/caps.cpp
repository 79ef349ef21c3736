#include "repair/caps.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "mesh/outline.hpp"
#include "repair/bridges.hpp"
#include "repair/loops.hpp"
#include "repair/zip.hpp"

namespace inertia {
namespace {

struct Cap {
  std::vector<Index> corners;
  double area = 0;
  /// The loops that it closes.
  std::vector<Index> rims;
  bool is_bridged = false;
};

Cap cap_of(const std::vector<Vector3>& vertices, std::vector<Index> corners) {
  Cap cap{std::move(corners)};
  const TriangleSpan triangles{vertices, cap.corners};
  for (std::size_t t = 0; t < triangles.size(); ++t) cap.area += area_of(triangles[t]);
  return cap;
}

/// The cap as seen across the loop's slab, unless the loops cross in that view.
std::optional<Cap> fill_across(const std::vector<Vector3>& vertices, const std::vector<Loop>& loops,
                               Index outer, std::span<const Index> openings) {
  std::vector<DirectedEdge> edges;
  const auto add = [&](Index l) {
    const std::vector<Index>& ids = loops[l].vertices;
    for (std::size_t i = 0; i < ids.size(); ++i)
      edges.push_back({ids[i], ids[(i + 1) % ids.size()]});
  };
  add(outer);
  std::for_each(openings.begin(), openings.end(), add);
  auto corners = fill_outline(vertices, edges, loops[outer].slab.normal);
  return corners ? std::optional(cap_of(vertices, std::move(*corners))) : std::nullopt;
}

Cap cap_alone(const std::vector<Vector3>& vertices, const std::vector<Loop>& loops, Index l) {
  std::vector<Index> after(loops[l].vertices.size());
  std::iota(after.begin(), after.end() - 1, Index{1});
  Cap zipped = cap_of(vertices, zip_up(vertices, loops[l].vertices, std::move(after)));
  if (loops[l].vertices.size() == 3) return zipped;
  std::optional<Cap> filled = fill_across(vertices, loops, l, {});
  return filled && filled->area <= 1.001 * zipped.area ? std::move(*filled) : std::move(zipped);
}

/// A cap for each loop and its openings, at the number of that loop. The others are empty.
std::vector<Cap> own_caps(const Shells& shells, const std::vector<Loop>& loops,
                          const std::vector<bool>& is_flat_sheet, const ModelScale& model) {
  const std::vector<Vector3>& vertices = shells.mesh.vertices;
  const Groups openings = find_openings(shells, loops, is_flat_sheet, model);
  std::vector<Cap> caps(loops.size());
  std::vector<bool> is_closed(loops.size());
  for (Index l = 0; l < loops.size(); ++l) {
    auto cap = openings[l].empty() ? std::nullopt : fill_across(vertices, loops, l, openings[l]);
    if (!cap) continue;
    caps[l] = std::move(*cap);
    caps[l].rims = {l};
    caps[l].rims.insert(caps[l].rims.end(), openings[l].begin(), openings[l].end());
    for (const Index rim : caps[l].rims) is_closed[rim] = true;
  }
  for_blocks(loops.size(), 256, [&](Index begin, Index end) {
    for (Index l = begin; l < end; ++l) {
      if (is_closed[l]) continue;
      // A sheet is its own cap, and needs none made.
      caps[l] = is_flat_sheet[loops[l].shell] ? Cap{.area = loops[l].vector_area.norm()}
                                              : cap_alone(vertices, loops, l);
      caps[l].rims = {l};
    }
  });
  return caps;
}

/// For each loop, how far it looks for another. The faces of a two-sided shell do not say which way
/// its rim runs, and a small hole is no gap between parts.
std::vector<OwnCap> reach_of_loops(const std::vector<ShellMeasures>& measures,
                                   const std::vector<Loop>& loops, const std::vector<Cap>& caps) {
  std::vector<OwnCap> reach(loops.size());
  for (Index c = 0; c < caps.size(); ++c) {
    double perimeter = 0;
    for (const Index l : caps[c].rims) perimeter += loops[l].perimeter;
    for (const Index l : caps[c].rims) {
      const ShellMeasures& shell = measures[loops[l].shell];
      const bool looks =
          caps[c].area > 1e-3 * shell.area && shell.area_as_given + shell.area_reversed > 0;
      reach[l] = {c, looks ? 2 * caps[c].area / perimeter : 0};
    }
  }
  return reach;
}

/// Puts one cap in the place of several, where that saves enough area.
void bridge_gaps(Shells& shells, const std::vector<ShellMeasures>& measures,
                 const std::vector<Loop>& loops, std::vector<Cap>& caps) {
  if (loops.size() < 2) return;
  const std::vector<OwnCap> reach = reach_of_loops(measures, loops, caps);
  const std::vector<Bridge> bridges = find_bridges(shells.mesh, loops, reach);
  DisjointSets sets(caps.size());
  for (const Bridge& bridge : bridges)
    sets.join(reach[bridge.from.loop].id, reach[bridge.to.loop].id);
  const Labels labels = sets.labels();
  const Groups members = labels.groups();
  const Groups bridges_in(bridges.size(), labels.count,
                          [&](Index b) { return labels.of[reach[bridges[b].from.loop].id]; });
  std::vector<Vector3>& vertices = shells.mesh.vertices;
  for (Index g = 0; g < members.size(); ++g) {
    if (bridges_in[g].empty()) continue;
    std::vector<Index> rims;
    double apart = 0;
    double largest = 0;
    for (const Index c : members[g]) {
      rims.insert(rims.end(), caps[c].rims.begin(), caps[c].rims.end());
      apart += caps[c].area;
      largest = std::max(largest, caps[c].area);
    }
    std::vector<Bridge> own;
    for (const Index b : bridges_in[g]) own.push_back(bridges[b]);
    const std::size_t given_vertices = vertices.size();
    std::vector<Index> corners = close_bridged(vertices, loops, rims, own);
    Cap joint = cap_of(vertices, std::move(corners));
    if (apart - joint.area <= 0.3 * (apart - largest)) {
      vertices.resize(given_vertices);
      continue;
    }
    for (const Index c : members[g]) caps[c] = {};
    caps[members[g].front()] = {std::move(joint.corners), joint.area, std::move(rims), true};
  }
}

}  // namespace

std::vector<CappedHole> cap_holes(Shells& shells, const std::vector<ShellMeasures>& measures,
                                  std::vector<bool>& is_flat_sheet, const ModelScale& model) {
  const std::vector<Loop> loops = find_loops(shells);
  std::vector<Cap> caps = own_caps(shells, loops, is_flat_sheet, model);
  bridge_gaps(shells, measures, loops, caps);

  DisjointSets joined(shells.labels.count);
  for (const Cap& cap : caps) {
    for (const Index l : cap.rims) {
      joined.join(loops[l].shell, loops[cap.rims.front()].shell);
      if (cap.is_bridged) is_flat_sheet[loops[l].shell] = false;
    }
  }
  const Labels merged = joined.labels();
  std::vector<CappedHole> holes;
  for (Cap& cap : caps) {
    if (cap.rims.empty() || is_flat_sheet[loops[cap.rims.front()].shell]) continue;
    if (cap.corners.empty() && !cap.is_bridged)
      cap.corners = cap_alone(shells.mesh.vertices, loops, cap.rims.front()).corners;
    CappedHole& hole =
        holes.emplace_back(describe_hole(shells.mesh, loops, cap.rims, cap.corners, model));
    const std::vector<Index>& c = cap.corners;
    for (std::size_t h = 0; h < c.size(); h += 3) shells.add(c[h], c[h + 1], c[h + 2], hole.shell);
    hole.shell = merged.of[hole.shell];
  }
  std::vector<bool> still_flat(merged.count);
  for (Index s = 0; s < merged.of.size(); ++s) still_flat[merged.of[s]] = is_flat_sheet[s];
  is_flat_sheet = std::move(still_flat);
  for (Index& shell : shells.labels.of) shell = merged.of[shell];
  shells.labels.count = merged.count;
  return holes;
}

}  // namespace inertia
