#pragma once

#include <optional>
#include <vector>

#include "solid/solid.hpp"

namespace inertia {

/// The faces that carry a thin shell's mass, in the mesh's units. Of a closed mesh they are the
/// solid's surface. Of an open one they are the faces as drawn, each once, and no hole is capped.
struct ThinShell {
  std::vector<Triangle> triangles;
  /// How many triangles the mesh's faces make.
  std::size_t given_triangles = 0;
  /// Only the repeated and the warped faces matter to a sheet.
  Repairs repairs;
  bool tested_exactly = true;
  /// A point where parts overlap, if any do.
  std::optional<Vector3> overlap_at;
  /// The share of a closed mesh's area that lies within the solid, and was left out.
  double hidden_share = 0;
  /// The share of the area that closing seams moved, or that rays could not sort.
  double uncertain_share = 0;
};

/// `mesh` is valid. Throws Error if it has no area.
ThinShell thin_shell_of(const Mesh& mesh, const SolidOptions& options);

/// The sets of triangles that share corners, in the order of their first.
std::vector<std::vector<Triangle>> connected_sheets(const std::vector<Triangle>& triangles);

}  // namespace inertia
