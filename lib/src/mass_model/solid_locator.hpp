#pragma once

#include <cstddef>
#include <optional>

#include "core/triangles.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/filling.hpp"

namespace inertia {

/// For a single point. One on the surface may count either way.
bool is_in_solid(const Vector3& point, const TriangleSpan& triangles, const Filling& filling);

/// The same for many points, and for boxes. Each call adds the boxes that it looks at to `work`.
class SolidLocator {
 public:
  /// Both have to outlive this.
  SolidLocator(const TriangleSpan& triangles, const Filling& filling)
      : triangles_(triangles), filling_(filling) {}

  bool is_solid(const Vector3& point, std::size_t& work);
  bool meets_surface(const Bounds& box, std::size_t& work);

 private:
  const BoxTree& tree();

  TriangleSpan triangles_;
  const Filling& filling_;
  std::optional<BoxTree> tree_;
};

}  // namespace inertia
