#include "repair/close.hpp"

#include <algorithm>
#include <utility>

#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "mesh/predicates.hpp"
#include "mesh/survey.hpp"
#include "rays/winding_number.hpp"
#include "repair/assemble.hpp"
#include "repair/caps.hpp"
#include "repair/seams.hpp"
#include "repair/sheets.hpp"

namespace inertia {
namespace {

/// On the faces of a hemisphere the winding number is 1/4, and on a cap of 106° it is this.
constexpr double least_support = 0.1;
/// Looking at more sheets than this tells nothing more of a heap.
constexpr std::size_t most_judged_sheets = 5000;

/// Sorts capped shells into solids and sheets.
class SheetFinder {
 public:
  SheetFinder(ClosedShells& closed, std::vector<bool> is_flat_sheet)
      : closed_(closed),
        mesh_(closed.shells.mesh),
        members_(closed.shells.labels.groups()),
        first_cap_(closed.first_cap()),
        is_open_(is_flat_sheet),
        is_sheet_(std::move(is_flat_sheet)),
        is_shallow_(is_sheet_.size()) {
    closed.measures = measure(closed.shells, members_, is_open_);
  }

  void leave_out_sheets(const ModelScale& model, Repairs& repairs) && {
    const std::vector<ShellMeasures>& measures = closed_.measures;
    for (Index s = 0; s < members_.size(); ++s) {
      const ShellMeasures& shell = measures[s];
      // A sliver as thin as rounding noise is a face without area, and no defect.
      const bool has_area = is_open_[s]
                                ? shell.area > 1e-14 * model.size * shell.bounds.diagonal().norm()
                                : std::any_of(members_[s].begin(), members_[s].end(),
                                              [&](Index t) { return viewing_axis(mesh_[t]) >= 0; });
      is_sheet_[s] = is_open_[s] || !has_area || encloses_nothing(mesh_, members_[s], shell, model);
      if (is_sheet_[s] && has_area)
        repairs.sheets.add(shell.bounds, UncertainVolume(std::abs(shell.volume), shell.bounds));
    }
    find_curved_sheets(repairs);
    find_loose_faces();
    remove_sheets();
  }

 private:
  std::span<const Index> faces_of(Index shell) const {
    const auto all = members_[shell];
    return all.first(std::lower_bound(all.begin(), all.end(), first_cap_) - all.begin());
  }

  void add_caps_of(Index shell, std::vector<Triangle>& triangles) const {
    for (const Index t : members_[shell].subspan(faces_of(shell).size()))
      triangles.push_back(mesh_[t]);
  }

  /// A shell with a flat rim has one right cap. Any other needs a core, in which its winding number
  /// is near 1, or else has to stand well clear of its cap, as a dome does and a folded cloth does
  /// not.
  void find_curved_sheets(Repairs& repairs) {
    std::vector<double> warp(members_.size());
    for (const CappedHole& hole : closed_.holes) {
      if (hole.has_area && !hole.is_flat) warp[hole.shell] += hole.area * hole.warp;
    }
    const std::vector<double> cap_shares = closed_.cap_shares();
    for (Index s = 0; s < members_.size(); ++s) {
      if (is_sheet_[s] || warp[s] == 0 || cap_shares[s] < 0.3) continue;
      std::vector<Triangle> caps;
      add_caps_of(s, caps);
      const WindingNumber of_caps(std::move(caps));
      // Faces and caps together give a whole number and a half on the faces.
      const double support =
          support_of(mesh_, faces_of(s), [&](const Vector3& p) { return 0.5 - of_caps.at(p); });
      if (std::abs(support) >= least_support) continue;
      is_shallow_[s] = std::abs(closed_.measures[s].volume) > warp[s] / 2;
      is_sheet_[s] = !is_shallow_[s];
      if (is_sheet_[s]) repairs.curved_sheets.add(closed_.measures[s].bounds);
    }
  }

  void find_loose_faces() {
    const auto count = std::count(is_sheet_.begin(), is_sheet_.end(), true);
    if (count == 0) return;
    // With the caps that stay turned over, these wind as the faces do, but for whole numbers.
    std::vector<Triangle> open;
    std::vector<Index> sheets;
    for (Index s = 0; s < members_.size(); ++s) {
      const ShellMeasures& shell = closed_.measures[s];
      if (!is_sheet_[s]) add_caps_of(s, open);
      if (is_sheet_[s] && shell.area_as_given + shell.area_reversed > 0) sheets.push_back(s);
    }
    for (Triangle& cap : open) std::swap(cap[1], cap[2]);
    for (const Index s : sheets) {
      for (const Index t : faces_of(s)) open.push_back(mesh_[t]);
    }
    const bool is_heap = sheets.size() > most_judged_sheets;
    const WindingNumber winding(is_heap ? std::vector<Triangle>() : std::move(open));
    const auto at = [&](const Vector3& p) { return winding.at(p); };
    for (const Index s : sheets) {
      if (!is_heap && std::abs(support_of(mesh_, faces_of(s), at)) < 2 * least_support) continue;
      for (const Index t : faces_of(s)) closed_.loose_faces.push_back(mesh_[t]);
    }
  }

  void remove_sheets() {
    std::vector<Index> renamed(members_.size(), no_index);
    std::vector<ShellMeasures> kept;
    for (Index s = 0; s < members_.size(); ++s) {
      if (is_sheet_[s]) continue;
      renamed[s] = static_cast<Index>(kept.size());
      kept.push_back(closed_.measures[s]);
      if (is_shallow_[s]) closed_.shallow.push_back(renamed[s]);
    }
    closed_.measures = std::move(kept);
    for (CappedHole& hole : closed_.holes) hole.shell = renamed[hole.shell];
    std::erase_if(closed_.holes, [](const CappedHole& hole) { return hole.shell == no_index; });
    closed_.shells.remove(is_sheet_);
  }

  ClosedShells& closed_;
  const TriangleMesh& mesh_;
  Groups members_;
  Index first_cap_;
  std::vector<bool> is_open_;
  std::vector<bool> is_sheet_;
  std::vector<bool> is_shallow_;
};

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
    is_flat_sheet = find_flat_sheets(shells, model);
    closed.holes = cap_holes(shells, is_flat_sheet, model);
  }
  SheetFinder(closed, std::move(is_flat_sheet)).leave_out_sheets(model, repairs);
  invariant(
      closed.is_manifold || shells.mesh.size() == 0 || survey(shells.mesh.span()).edges_cancel,
      "caps close every shell");
  note_holes(closed, repairs);
  return closed;
}

}  // namespace inertia
