#include "repair/caps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>

#include "core/parallel.hpp"
#include "mesh/outline.hpp"
#include "repair/loops.hpp"

namespace inertia {
namespace {

struct Cap {
  std::vector<Index> corners;
  double area = 0;
};

Cap cap_of(const std::vector<Vector3>& vertices, std::vector<Index> corners) {
  Cap cap{std::move(corners)};
  const TriangleSpan triangles{vertices, cap.corners};
  for (std::size_t t = 0; t < triangles.size(); ++t) cap.area += area_of(triangles[t]);
  return cap;
}

/// Cuts off corners, always along the shortest line. It closes any loop, and runs along a slit.
Cap zip_up(const std::vector<Vector3>& vertices, const std::vector<Index>& loop) {
  const auto count = static_cast<Index>(loop.size());
  std::vector<Index> before(count);
  std::vector<Index> after(count);
  using Ear = std::tuple<double, Index, Index, Index>;  // The line's length; three corners.
  std::priority_queue<Ear, std::vector<Ear>, std::greater<>> ears;
  const auto offer = [&](Index i) {
    ears.emplace((vertices[loop[before[i]]] - vertices[loop[after[i]]]).squaredNorm(), before[i], i,
                 after[i]);
  };
  for (Index i = 0; i < count; ++i) {
    before[i] = (i + count - 1) % count;
    after[i] = (i + 1) % count;
    offer(i);
  }
  std::vector<Index> corners;
  while (corners.size() < 3 * (loop.size() - 2)) {
    const auto [length, a, b, c] = ears.top();
    ears.pop();
    if (before[b] != a || after[b] != c) continue;
    corners.insert(corners.end(), {loop[a], loop[b], loop[c]});
    after[a] = c;
    before[c] = a;
    after[b] = no_index;
    offer(a);
    offer(c);
  }
  return cap_of(vertices, std::move(corners));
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
  Cap zipped = zip_up(vertices, loops[l].vertices);
  if (loops[l].vertices.size() == 3) return zipped;
  std::optional<Cap> filled = fill_across(vertices, loops, l, {});
  return filled && filled->area <= 1.001 * zipped.area ? std::move(*filled) : std::move(zipped);
}

/// How far the lost surface may have been from the cap of a hole that is not flat, on average.
double uncertain_depth(const TriangleMesh& mesh, const Loop& loop, const Cap& cap) {
  // The mean angle between the cap and the faces around it.
  double slope = 0;
  for (std::size_t i = 0; i < loop.vertices.size(); ++i) {
    const Vector3 normal = normal_of(mesh[loop.beside[i]]);
    const Vector3 edge = mesh.vertices[loop.vertices[(i + 1) % loop.vertices.size()]] -
                         mesh.vertices[loop.vertices[i]];
    slope += edge.norm() / loop.perimeter *
             std::atan2(normal.cross(loop.vector_area).norm(), normal.dot(loop.vector_area));
  }
  const double radius = 2 * cap.area / loop.perimeter;
  const double warp = loop.slab.thickness;
  // Another cap across the same outline stays within its slab. A surface that carries on at the
  // rim's slope bulges by a quarter of radius × slope if shallow, and by 0.42 of it as a
  // hemisphere. But the flatter the outline, the surer that it is a flat face that is missing.
  return std::min(warp / 3, radius) + std::min(0.45 * radius * slope, 30 * warp);
}

CappedHole describe_hole(const TriangleMesh& mesh, const Loop& loop, const Cap& cap,
                         const ModelScale& model) {
  const bool is_flat = loop.slab.is_flat(model);
  // The cap has the corners of its openings too.
  const double depth = is_flat ? slab_around(mesh.vertices, cap.corners, loop.slab.normal).thickness
                               : uncertain_depth(mesh, loop, cap);
  return {loop.shell, is_flat, loop.slab.bounds, cap.area,
          UncertainVolume(cap.area * depth, loop.slab.bounds)};
}

}  // namespace

std::vector<CappedHole> cap_holes(Shells& shells, const ModelScale& model) {
  const std::vector<Loop> loops = find_loops(shells);
  const std::vector<Vector3>& vertices = shells.mesh.vertices;
  const Groups openings = find_openings(shells, loops, model);
  std::vector<std::optional<Cap>> caps(loops.size());
  std::vector<bool> is_opening(loops.size());
  DisjointSets joined(shells.labels.count);
  for (Index l = 0; l < loops.size(); ++l) {
    if (!openings[l].empty()) caps[l] = fill_across(vertices, loops, l, openings[l]);
    if (!caps[l]) continue;
    for (const Index opening : openings[l]) {
      is_opening[opening] = true;
      joined.join(loops[l].shell, loops[opening].shell);
    }
  }
  for_blocks(loops.size(), 256, [&](Index begin, Index end) {
    for (Index l = begin; l < end; ++l) {
      if (!caps[l] && !is_opening[l]) caps[l] = cap_alone(vertices, loops, l);
    }
  });

  const Labels merged = joined.labels();
  std::vector<CappedHole> holes;
  for (Index l = 0; l < loops.size(); ++l) {
    if (!caps[l]) continue;
    // A gap without area is a T-junction, and no hole.
    if (caps[l]->area > 1e-15 * model.size * loops[l].perimeter) {
      holes.push_back(describe_hole(shells.mesh, loops[l], *caps[l], model));
      holes.back().shell = merged.of[loops[l].shell];
    }
    const std::vector<Index>& c = caps[l]->corners;
    for (std::size_t h = 0; h < c.size(); h += 3)
      shells.add(c[h], c[h + 1], c[h + 2], loops[l].shell);
  }
  for (Index& shell : shells.labels.of) shell = merged.of[shell];
  shells.labels.count = merged.count;
  return holes;
}

}  // namespace inertia
