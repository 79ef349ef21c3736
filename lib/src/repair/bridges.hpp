#pragma once

#include <span>
#include <vector>

#include "repair/loops.hpp"

// Rims that run side by side are the two banks of one gap: the walls of a cup without its lip, or
// patches that share no edges. They are closed to each other, and not each on its own. Compare
// Barequet and Sharir 1995, "Filling gaps in the boundary of a polyhedron".

namespace inertia {

/// A point of a loop: `along` the edge that starts at its vertex number `edge`.
struct RimPoint {
  Index loop;
  Index edge;
  double along;
};

/// The narrowest place of a stretch in which two loops run side by side, opposite ways.
struct Bridge {
  RimPoint from;
  RimPoint to;
};

/// What a loop would be closed with on its own.
struct OwnCap {
  /// The same for a loop and its openings.
  Index id;
  /// Twice its area over its perimeter. A gap that is narrower takes less area to close. It is 0
  /// for a loop that looks for no partner.
  double width;
};

std::vector<Bridge> find_bridges(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                                 std::span<const OwnCap> own_caps);

/// The corners of triangles that close the loops `members`, which `bridges` join. The ends of the
/// bridges are added to the vertices.
std::vector<Index> close_bridged(std::vector<Vector3>& vertices, const std::vector<Loop>& loops,
                                 std::span<const Index> members, std::span<const Bridge> bridges);

}  // namespace inertia
