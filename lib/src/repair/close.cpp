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
#include "repair/sheet_finder.hpp"
#include "repair/sheets.hpp"

namespace inertia {
namespace {

void note_holes(const ClosedShells& closed, Repairs& repairs) {
  double area = 0;
  for (const ShellMeasures& shell : closed.measures) area += shell.area;
  for (const CappedHole& hole : closed.holes) {
    if (!hole.has_area) continue;
    const UncertainVolume uncertain(hole.area * std::max(hole.rise, hole.sag), hole.bounds);
    (hole.is_flat ? repairs.flat_holes : repairs.curved_holes).add(hole.bounds, uncertain);
    repairs.cap_share += hole.area / area;
  }
}

}  // namespace

Index ClosedShells::first_cap() const {
  Index first = shells.mesh.size();
  for (const CappedHole& hole : holes) first -= hole.triangles;
  return first;
}

std::vector<double> ClosedShells::cap_shares() const {
  std::vector<double> shares(measures.size());
  for (const CappedHole& hole : holes) {
    if (hole.has_area) shares[hole.shell] += hole.area / measures[hole.shell].area;
  }
  return shares;
}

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
  ClosedShells closed{.is_manifold = edges.irregular().empty()};
  Shells& shells = closed.shells;
  std::vector<bool> is_flat_sheet;
  if (closed.is_manifold) {
    shells.sense.assign(mesh.size(), Sense::as_given);
    shells.labels = patches_of(edges);
    shells.mesh = std::move(mesh);
    is_flat_sheet.resize(shells.labels.count);
  } else {
    shells = assemble_shells(std::move(mesh), std::move(edges), repairs);
    const Groups members = shells.labels.groups();
    const auto open = measure(shells, members, std::vector<bool>(members.size(), true));
    is_flat_sheet = find_flat_sheets(shells, members, open, model);
    closed.holes = cap_holes(shells, open, is_flat_sheet, model);
  }
  leave_out_sheets(closed, std::move(is_flat_sheet), model, repairs);
  invariant(
      closed.is_manifold || shells.mesh.size() == 0 || survey(shells.mesh.span()).edges_cancel,
      "caps close every shell");
  note_holes(closed, repairs);
  return closed;
}

}  // namespace inertia
