#pragma once

#include <span>
#include <vector>

#include "repair/loops.hpp"

namespace inertia {

/// One opening, with one rim or several, and what closes it.
struct CappedHole {
  Index shell;
  /// How many triangles its cap has.
  Index triangles;
  /// A gap without area is a T-junction, and no hole.
  bool has_area;
  bool is_flat;
  Bounds bounds;
  double area;
  /// The thickness of the slab that holds its rims.
  double warp;
  /// How far the lost surface may have been in front of the cap, and behind it, on average.
  double rise;
  double sag;
  /// Of a slit whose banks are out of line: the volume by which the patches may be out of place.
  double displaced;
};

/// `rims` are the numbers of its loops, and `cap` has their vertices.
CappedHole describe_hole(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                         std::span<const Index> rims, std::span<const Index> cap,
                         const ModelScale& model);

}  // namespace inertia
