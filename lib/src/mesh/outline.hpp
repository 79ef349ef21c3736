#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// From one vertex to another.
using DirectedEdge = std::array<Index, 2>;

/// The corners of triangles that fill closed loops of edges, as seen along `normal`, and whose
/// border runs the same way as the loops. A loop that runs the other way inside another leaves an
/// opening. Empty if the loops cross in that view.
std::optional<std::vector<Index>> fill_outline(std::span<const Vector3> vertices,
                                               std::span<const DirectedEdge> edges,
                                               const Vector3& normal);

}  // namespace inertia
