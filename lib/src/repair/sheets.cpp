#include "repair/sheets.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "mesh/surface_points.hpp"
#include "repair/slab.hpp"

namespace inertia {

// Rounding can leave a sheet a little volume, so it takes faces across the plane to tell a thin
// plate from it.
bool encloses_nothing(const TriangleMesh& mesh, std::span<const Index> triangles,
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

std::vector<bool> find_flat_sheets(const Shells& shells, const Groups& members,
                                   const std::vector<ShellMeasures>& measures,
                                   const ModelScale& model) {
  std::vector<bool> is_sheet(members.size());
  for (Index s = 0; s < members.size(); ++s) {
    const ShellMeasures& shell = measures[s];
    if (shell.vector_area.norm() < shell.area / 2) continue;
    is_sheet[s] =
        members[s].size() == 1 ||
        slab_around(shells.mesh.vertices, corners_of(shells.mesh, members[s]), shell.vector_area)
            .is_flat(model);
  }
  return is_sheet;
}

double support_of(const TriangleMesh& mesh, std::span<const Index> faces,
                  const WindingNumber& winding_number) {
  // Values that differ by whole numbers are the same angle, so this is a mean of directions.
  std::complex<double> sum;
  Random random(1);
  const int count = std::clamp(8 * static_cast<int>(faces.size()), 16, 64);
  const auto area = [](const Triangle& triangle) { return area_of(triangle); };
  for (const Vector3& point : points_on(mesh, faces, count, area, random))
    sum += std::polar(1.0, 2 * std::numbers::pi * winding_number.at(point));
  return std::arg(sum) / (2 * std::numbers::pi);
}

}  // namespace inertia
