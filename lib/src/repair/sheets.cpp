#include "repair/sheets.hpp"

#include <algorithm>
#include <cmath>

#include "mesh/predicates.hpp"
#include "repair/slab.hpp"

namespace inertia {
namespace {

/// Several sheets that face all ways may be the faces of a part that did not hold together. What
/// they could enclose is then uncertain.
void note_surrounded_space(const std::vector<ShellMeasures>& sheets, Repairs& repairs) {
  ShellMeasures all;
  for (const ShellMeasures& sheet : sheets) {
    all.bounds.extend(sheet.bounds);
    all.area += sheet.area;
    all.vector_area += sheet.vector_area;
  }
  if (sheets.size() < 4 || all.vector_area.norm() > all.area / 2) return;
  for (const ShellMeasures& sheet : sheets) {
    all.volume += std::abs(sheet.vector_area.dot(sheet.bounds.center() - all.bounds.center())) / 3;
  }
  // No surface encloses more than a sphere of its area A, which holds A^1.5 / (6 √π).
  const double volume = std::min(all.volume, 0.0941 * all.area * std::sqrt(all.area));
  if (volume <= noise_fraction * all.area * all.bounds.diagonal().norm()) return;
  repairs.sheets.uncertainty += UncertainVolume(volume, all.bounds);
  repairs.sheets_surround_space = true;
}

/// Whether a closed shell is the two sides of one sheet. Rounding can leave that a little volume,
/// so it takes faces across the plane to tell a thin plate from it.
bool is_empty(const TriangleMesh& mesh, std::span<const Index> triangles,
              const ShellMeasures& shell, const ModelScale& model) {
  if (triangles.size() < 4) return true;
  const double size = shell.bounds.diagonal().norm();
  const bool half_is_caps = shell.area_of_unknown_sense > 0.45 * shell.area;
  const double noise = half_is_caps ? std::min(model.flatness, 1e-3 * size) : 1e-14 * size;
  if (std::abs(shell.volume) > noise * shell.area) return false;
  // The lobes of a figure of eight cancel too, but are not flat.
  const Slab slab = slab_around(mesh.vertices, corners_of(mesh, triangles));
  if (!slab.is_flat({})) return half_is_caps;
  return half_is_caps || shell.volume == 0 ||
         std::all_of(triangles.begin(), triangles.end(), [&](Index t) {
           return normal_of(mesh[t]).normalized().cross(slab.normal).norm() < 1e-6;
         });
}

}  // namespace

void remove_flat_sheets(Shells& shells, const ModelScale& model, Repairs& repairs) {
  const Groups members = shells.labels.groups();
  std::vector<bool> is_sheet(members.size());
  std::vector<ShellMeasures> sheets;
  for (Index s = 0; s < members.size(); ++s) {
    ShellMeasures shell = measure_faces(shells, members[s]);
    if (shell.vector_area.norm() < shell.area / 2) continue;
    const Slab slab =
        slab_around(shells.mesh.vertices, corners_of(shells.mesh, members[s]), shell.vector_area);
    if (members[s].size() > 1 && !slab.is_flat(model)) continue;
    is_sheet[s] = true;
    // A sliver as thin as rounding noise is a face without area, and no defect.
    if (shell.area <= 1e-14 * model.size * slab.bounds.diagonal().norm()) continue;
    repairs.sheets.add(slab.bounds);
    sheets.push_back(shell);
  }
  note_surrounded_space(sheets, repairs);
  shells.remove(is_sheet);
}

std::vector<bool> find_empty_shells(const TriangleMesh& mesh, const Groups& members,
                                    const std::vector<ShellMeasures>& measures,
                                    const ModelScale& model, Repairs& repairs) {
  std::vector<bool> empty(members.size());
  for (Index s = 0; s < members.size(); ++s) {
    const ShellMeasures& shell = measures[s];
    const bool has_area = std::any_of(members[s].begin(), members[s].end(),
                                      [&](Index t) { return viewing_axis(mesh[t]) >= 0; });
    empty[s] = !has_area || is_empty(mesh, members[s], shell, model);
    if (empty[s] && has_area)
      repairs.sheets.add(shell.bounds, UncertainVolume(std::abs(shell.volume), shell.bounds));
  }
  return empty;
}

}  // namespace inertia
