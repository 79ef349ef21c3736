#pragma once

#include <vector>

#include "repair/hole.hpp"
#include "repair/repairs.hpp"
#include "repair/shells.hpp"

namespace inertia {

struct ClosedShells {
  Shells shells;
  std::vector<ShellMeasures> measures;
  /// Whether each shell is connected, and each of its edges has two triangles.
  bool is_manifold = false;
  /// Their caps are the last triangles, in this order.
  std::vector<CappedHole> holes;
  /// Faces that were left out, although the winding number says that they bound a solid.
  std::vector<Triangle> loose_faces;
  /// Shells that were kept although they have no core: they may as well be sheets.
  std::vector<Index> shallow;
  /// Shells that lie in the air of a larger hollow, which takes them away. They may as well stand
  /// in it, like the bars of a grate in a pit.
  std::vector<Index> islands;
  /// The vertices that only sheets had.
  std::vector<Index> sheet_vertices;

  Index first_cap() const;

  /// For each shell, the share of its area that is caps.
  std::vector<double> cap_shares() const;
};

/// Returns whether there were any.
bool drop_triangles_without_area(TriangleMesh& mesh);

/// Makes closed, consistently wound shells of any triangles, and leaves out what encloses nothing.
/// The shells may still overlap and face either way. `bounds` is that of survey().
ClosedShells close_shells(const TriangleSpan& triangles, const Bounds& bounds, Repairs& repairs);

}  // namespace inertia
