#pragma once

#include <cstddef>
#include <vector>

#include <inertia/mesh.hpp>

#include "core/triangles.hpp"
#include "repair/repairs.hpp"

namespace inertia {

struct Triangulation {
  std::vector<Index> corners;
  /// The faces that are not flat, with the volume between the ways to split them.
  Defects warped;
};

/// Splits each face into a fan from its first corner, or inside its outline where it is concave.
Triangulation triangulate(const Mesh& mesh);

/// Triangulation::warped for the faces that have no corner at any of these points.
Defects warp_without(const Mesh& mesh, std::span<const Vector3> points);

}  // namespace inertia
