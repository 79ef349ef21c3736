#pragma once

#include <vector>

#include "repair/shells.hpp"
#include "repair/slab.hpp"

namespace inertia {

/// The outline of a hole, running the way that its cap must. It meets no vertex twice.
struct Loop {
  Index shell;
  std::vector<Index> vertices;
  /// For the edge from each vertex to the next, a triangle of the shell along it.
  std::vector<Index> beside;
  Vector3 vector_area = Vector3::Zero();
  double perimeter = 0;
  Slab slab;
};

/// Loops whose caps close every shell.
std::vector<Loop> find_loops(const Shells& shells);

/// For each loop, the loops that are openings in its cap: they lie inside it, in its plane, and run
/// the other way, like the bore at the end of a pipe.
Groups find_openings(const Shells& shells, const std::vector<Loop>& loops,
                     const std::vector<bool>& is_flat_sheet, const ModelScale& model);

}  // namespace inertia
