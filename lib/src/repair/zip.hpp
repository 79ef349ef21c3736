#pragma once

#include <span>
#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// The corners of triangles that close loops, whatever their shape. `ids` are the vertices at the
/// loops' nodes, and `after` gives each node the next.
///
/// It cuts off one corner after the other, the smallest first, and so runs along a slit.
std::vector<Index> zip_up(std::span<const Vector3> vertices, std::span<const Index> ids,
                          std::vector<Index> after);

}  // namespace inertia
