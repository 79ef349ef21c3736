#include "repair/close.hpp"

#include <algorithm>
#include <utility>

#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "mesh/predicates.hpp"
#include "mesh/survey.hpp"
#include "repair/assemble.hpp"
#include "repair/caps.hpp"
#include "repair/seams.hpp"
#include "repair/sheets.hpp"

namespace inertia {

bool drop_triangles_without_area(TriangleMesh& mesh) {
  std::vector<std::uint8_t> has_area(mesh.size());
  for_blocks(mesh.size(), 16384, [&](Index begin, Index end) {
    for (Index t = begin; t < end; ++t) has_area[t] = viewing_axis(mesh[t]) >= 0 ? 1 : 0;
  });
  if (std::find(has_area.begin(), has_area.end(), 0) == has_area.end()) return false;
  mesh.keep_if([&](Index t) { return has_area[t] != 0; });
  return true;
}

ClosedShells close_shells(const TriangleSpan& triangles, const Bounds& bounds, Repairs& repairs) {
  TriangleMesh mesh = weld(triangles);
  const ModelScale model = model_scale(mesh.vertices, bounds);
  Edges edges(mesh);
  if (!edges.irregular().empty()) {
    if (drop_triangles_without_area(mesh)) edges = Edges(mesh);
    weld_seams(mesh, edges, model, repairs);
    close_cracks(mesh, edges, model, repairs);
  }
  const bool is_manifold = edges.irregular().empty();
  Shells shells;
  std::vector<CappedHole> holes;
  if (is_manifold) {
    shells.sense.assign(mesh.size(), Sense::as_given);
    shells.labels = patches_of(edges);
    shells.mesh = std::move(mesh);
  } else {
    shells = assemble_shells(std::move(mesh), std::move(edges), repairs);
    remove_flat_sheets(shells, model, repairs);
    holes = cap_holes(shells, model);
    invariant(survey(shells.mesh.span()).edges_cancel, "caps close every shell");
  }

  const Groups members = shells.labels.groups();
  const std::vector<ShellMeasures> all = measure(shells, members);
  const std::vector<bool> empty = find_empty_shells(shells.mesh, members, all, model, repairs);
  std::vector<ShellMeasures> kept;
  double area = 0;
  for (Index s = 0; s < all.size(); ++s) {
    if (empty[s]) continue;
    kept.push_back(all[s]);
    area += all[s].area;
  }
  for (const CappedHole& hole : holes) {
    if (empty[hole.shell]) continue;
    (hole.is_flat ? repairs.flat_holes : repairs.curved_holes).add(hole.bounds, hole.uncertainty);
    repairs.cap_share += hole.area / area;
  }
  shells.remove(empty);
  return {std::move(shells), std::move(kept), is_manifold};
}

}  // namespace inertia
