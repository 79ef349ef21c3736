#pragma once

#include <vector>

#include "solid/cell_grid.hpp"

namespace inertia {

/// The triangles within a cell that may have more in common with another than a corner or an edge.
/// The edges of the mesh cancel.
///
/// The cell is seen along an axis. Away from the triangles that straddle its walls or do not face
/// the viewer, the number of layers cannot change. Where it is one, nothing can intersect.
std::vector<Index> not_in_lone_layers(const TriangleSpan& triangles, const CellGrid& grid,
                                      Index cell);

}  // namespace inertia
