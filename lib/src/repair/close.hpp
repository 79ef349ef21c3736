#pragma once

#include <vector>

#include "repair/repairs.hpp"
#include "repair/shells.hpp"

namespace inertia {

struct ClosedShells {
  Shells shells;
  std::vector<ShellMeasures> measures;
  /// Whether each shell is connected, and each of its edges has two triangles.
  bool is_manifold = false;
};

/// Returns whether there were any.
bool drop_triangles_without_area(TriangleMesh& mesh);

/// Makes closed, consistently wound shells of any triangles, and leaves out what encloses nothing.
/// The shells may still overlap and face either way. `bounds` is that of survey().
ClosedShells close_shells(const TriangleSpan& triangles, const Bounds& bounds, Repairs& repairs);

}  // namespace inertia
