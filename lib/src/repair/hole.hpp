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
  /// Whether its rims were closed to each other.
  bool is_bridged;
  Bounds bounds;
  double area;
  /// The thickness of the slab that holds its rims.
  double warp;
  /// How far the lost surface may have been in front of the cap, and behind it, on average.
  double rise;
  double sag;
};

/// `rims` are the numbers of its loops, and `cap` has their vertices.
CappedHole describe_hole(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                         std::span<const Index> rims, std::span<const Index> cap,
                         const ModelScale& model);

}  // namespace inertia
