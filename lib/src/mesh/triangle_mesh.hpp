#pragma once

#include <utility>
#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// Triangles with their own vertices. Corner h also names the half-edge from it to the next corner.
struct TriangleMesh {
  std::vector<Vector3> vertices;
  std::vector<Index> corners;

  Index size() const { return static_cast<Index>(corners.size() / 3); }
  TriangleSpan span() const { return {vertices, corners}; }
  Triangle operator[](Index triangle) const { return span()[triangle]; }

  static Index next(Index half) { return half % 3 == 2 ? half - 2 : half + 1; }
  Index from(Index half) const { return corners[half]; }
  Index to(Index half) const { return corners[next(half)]; }
  /// The corner of its triangle that is not on it.
  Index opposite(Index half) const { return corners[next(next(half))]; }
  Vector3 vector_of(Index half) const { return vertices[to(half)] - vertices[from(half)]; }

  void add(Index a, Index b, Index c) {
    for (const Index corner : {a, b, c}) corners.push_back(corner);
  }
  void flip(Index triangle) { std::swap(corners[3 * triangle + 1], corners[3 * triangle + 2]); }

  /// Keeps the triangles for which `keep(triangle)` holds, in their order.
  template <class Keep>
  void keep_if(const Keep& keep) {
    Index kept = 0;
    for (Index t = 0; t < size(); ++t) {
      if (!keep(t)) continue;
      for (Index i = 0; i < 3; ++i) corners[kept++] = corners[3 * t + i];
    }
    corners.resize(kept);
  }

  /// Removes the triangles that use one vertex twice.
  void drop_collapsed();
};

/// The same surface with one vertex for each position in use, and no collapsed triangle.
TriangleMesh weld(const TriangleSpan& triangles);

/// With three vertices of its own for each triangle.
TriangleMesh loose_mesh(const std::vector<Triangle>& triangles);

std::vector<Triangle> listed(const TriangleSpan& span);

}  // namespace inertia
