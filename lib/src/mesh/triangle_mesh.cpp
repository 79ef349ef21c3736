#include "mesh/triangle_mesh.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "core/parallel.hpp"
#include "core/position_hash.hpp"

namespace inertia {
namespace {

/// For each vertex, one that stands for all at its position. Which one depends on the threads.
std::vector<Index> stand_ins_of(std::span<const Vector3> vertices) {
  // A slot holds one more than its vertex, or 0.
  std::vector<std::atomic<Index>> table(std::bit_ceil(vertices.size() + vertices.size() / 2 + 1));
  const std::size_t mask = table.size() - 1;
  std::vector<Index> found(vertices.size());
  for_blocks(vertices.size(), 65536, [&](Index begin, Index end) {
    for (Index v = begin; v < end; ++v) found[v] = position_hash(vertices[v]) & mask;
    for (Index v = begin; v < end; ++v) {
      // Waiting for the table is most of the time.
      __builtin_prefetch(&table[found[std::min(v + 16, end - 1)]]);
      for (std::size_t slot = found[v];; slot = (slot + 1) & mask) {
        Index held = table[slot].load(std::memory_order_relaxed);
        if (held == 0 && table[slot].compare_exchange_strong(held, v + 1)) held = v + 1;
        if (vertices[held - 1] != vertices[v] && held != v + 1) continue;
        found[v] = held - 1;
        break;
      }
    }
  });
  return found;
}

}  // namespace

void TriangleMesh::drop_collapsed() {
  keep_if([&](Index t) {
    const Index h = 3 * t;
    return from(h) != to(h) && to(h) != opposite(h) && opposite(h) != from(h);
  });
}

TriangleMesh weld(const TriangleSpan& triangles) {
  const std::vector<Index> stand_ins = stand_ins_of(triangles.vertices);
  std::vector<Index> welded(triangles.vertices.size(), no_index);
  TriangleMesh mesh;
  mesh.vertices.reserve(std::min(triangles.vertices.size(), triangles.size() * 9 / 16 + 16));
  // With room for the caps of some holes.
  mesh.corners.reserve(triangles.corners.size() + triangles.corners.size() / 16);
  const auto vertex_of = [&](Index corner) {
    Index& vertex = welded[stand_ins[corner]];
    if (vertex == no_index) {
      vertex = static_cast<Index>(mesh.vertices.size());
      mesh.vertices.push_back(triangles.vertices[corner]);
    }
    return vertex;
  };
  for (std::size_t h = 0; h < triangles.corners.size(); h += 3) {
    const Index a = vertex_of(triangles.corners[h]);
    const Index b = vertex_of(triangles.corners[h + 1]);
    const Index c = vertex_of(triangles.corners[h + 2]);
    if (a != b && b != c && c != a) mesh.add(a, b, c);
  }
  return mesh;
}

TriangleMesh loose_mesh(const std::vector<Triangle>& triangles) {
  TriangleMesh mesh;
  for (const Triangle& triangle : triangles) {
    const auto first = static_cast<Index>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), triangle.begin(), triangle.end());
    mesh.add(first, first + 1, first + 2);
  }
  return mesh;
}

std::vector<Triangle> listed(const TriangleSpan& span) {
  std::vector<Triangle> triangles(span.size());
  for (std::size_t t = 0; t < span.size(); ++t) triangles[t] = span[t];
  return triangles;
}

}  // namespace inertia
