#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mesh/filling.hpp"
#include "mesh/intersections.hpp"

namespace inertia {

/// The corners of fragments are within this fraction of the largest coordinate of the true points.
inline constexpr double fragment_precision = 0x1p-100;

/// The surface between solid and void, facing outward.
struct Boundary {
  /// For each triangle: +1 if all of it is on the boundary, -1 if so but reversed, else 0.
  std::vector<int> verdicts;
  /// What is on the boundary of the other triangles.
  std::vector<WideTriangle> fragments;
  /// For each of those, the triangle that it is part of.
  std::vector<Index> fragment_of;
  /// A point beside a region that the plain integral would count wrongly, if there is one.
  std::optional<Vector3> overlap_at;
};

/// The work that a BoundaryFinder may do. The defaults take some ten seconds on two cores.
struct WorkLimits {
  std::uint64_t pairs_looked_at = 150'000'000;
  std::uint64_t intersections = 400'000;
  /// For cuts and rays, in boxes looked at.
  std::uint64_t cutting = 700'000'000;
  /// Up to this many triangles, every pair is tested for overlap without being asked.
  std::size_t triangles = 1'000'000;
};

/// Finds the boundary of what a closed mesh fills, exactly, or gives up.
using BoundaryFinder = std::optional<Boundary> (*)(const SearchableMesh& searchable,
                                                   const Filling& filling, const WorkLimits& limits,
                                                   bool shells_are_manifold);

/// The finder of inertia::core. It cuts nothing, so it gives up if any two triangles intersect.
std::optional<Boundary> find_uncut_boundary(const SearchableMesh& searchable,
                                            const Filling& filling, const WorkLimits& limits,
                                            bool shells_are_manifold);

}  // namespace inertia
