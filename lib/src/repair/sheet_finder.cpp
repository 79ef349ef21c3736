#include "repair/sheet_finder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/predicates.hpp"
#include "rays/winding_number.hpp"
#include "repair/sheets.hpp"

namespace inertia {
namespace {

/// On the faces of a hemisphere the winding number is 1/4, and on a cap of 106° it is this.
constexpr double least_support = 0.1;
/// Two faces at a right angle stay below this, and the three of a channel pass it.
constexpr double sure_support = 0.16;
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
    double area = 0;
    double of_sheets = 0;
    for (Index s = 0; s < members_.size(); ++s) {
      const double drawn = measures[s].area - (is_open_[s] ? 0 : measures[s].area_of_unknown_sense);
      area += drawn;
      of_sheets += is_sheet_[s] ? drawn : 0;
    }
    repairs.sheet_share = of_sheets > 0 ? of_sheets / area : 0;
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
      const std::vector<Index> corners = corners_of(mesh_, faces_of(s));
      const double support =
          support_of(mesh_, faces_of(s), WindingNumber(listed({mesh_.vertices, corners})));
      if (std::abs(support) >= sure_support) continue;
      is_shallow_[s] =
          std::abs(support) >= least_support || std::abs(closed_.measures[s].volume) > warp[s] / 2;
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
    for (const Index s : sheets) {
      // The folds of a cloth pass 1/2 on their own, which a flat sheet never does.
      const double least = is_open_[s] ? least_support / 3 : 1.5 * least_support;
      if (!is_heap && std::abs(support_of(mesh_, faces_of(s), winding)) < least) continue;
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
    if (closed_.measures.size() == members_.size()) return;
    std::vector<bool> is_lost(mesh_.vertices.size());
    for (const Index corner : mesh_.corners) is_lost[corner] = true;
    closed_.shells.remove(is_sheet_);
    for (const Index corner : mesh_.corners) is_lost[corner] = false;
    for (Index v = 0; v < is_lost.size(); ++v) {
      if (is_lost[v]) closed_.sheet_vertices.push_back(v);
    }
  }

  ClosedShells& closed_;
  const TriangleMesh& mesh_;
  Groups members_;
  Index first_cap_;
  std::vector<bool> is_open_;
  std::vector<bool> is_sheet_;
  std::vector<bool> is_shallow_;
};

}  // namespace

void leave_out_sheets(ClosedShells& closed, std::vector<bool> is_flat_sheet,
                      const ModelScale& model, Repairs& repairs) {
  SheetFinder(closed, std::move(is_flat_sheet)).leave_out_sheets(model, repairs);
}

}  // namespace inertia
