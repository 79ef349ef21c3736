#pragma once

#include <cstddef>
#include <vector>

#include <inertia/mesh.hpp>

#include "mesh/triangle_mesh.hpp"

// Meshes for display only. No number is computed from them.
namespace inertia {

/// The bytes of geometry in one page, before Base64 adds a third.
inline constexpr std::size_t geometry_bytes = 4'500'000;

/// As the page stores it: 12 bytes for a vertex, and 12 for a triangle.
std::size_t bytes_of(const TriangleMesh& mesh);

/// The triangles, scaled. If they take over `bytes`, the vertices in each cell of a grid become
/// one.
TriangleMesh decimated(const TriangleSpan& triangles, const Vector3& scale, std::size_t bytes);
TriangleMesh decimated(const Mesh& mesh, const Vector3& scale, std::size_t bytes);

}  // namespace inertia
