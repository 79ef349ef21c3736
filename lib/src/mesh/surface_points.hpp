#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "mesh/triangle_mesh.hpp"

namespace inertia {

/// About `count` random points on some triangles, shared among them by `weight(triangle)`.
template <class Weight>
std::vector<Vector3> points_on(const TriangleMesh& mesh, std::span<const Index> triangles,
                               int count, const Weight& weight, Random& random) {
  double total = 0;
  for (const Index t : triangles) total += weight(mesh[t]);
  std::vector<Vector3> points;
  double due = random.uniform();
  for (const Index t : triangles) {
    const Triangle p = mesh[t];
    for (due += weight(p) / total * count; due >= 1; due -= 1) {
      // The triangle's width grows with the distance from a corner, so that goes as a square root.
      const double along = std::sqrt(random.uniform());
      points.emplace_back(p[0] + along * ((p[1] - p[0]) + random.uniform() * (p[2] - p[1])));
    }
  }
  return points;
}

}  // namespace inertia
