#pragma once

#include <set>
#include <utility>
#include <vector>

#include "mesh/predicates.hpp"
#include "mesh/triangle_mesh.hpp"

namespace inertia {

/// A constrained Delaunay triangulation in the plane. Its vertices 0, 1 and 2 are those of a
/// triangle far around all the others. Half-edges are numbered as in TriangleMesh.
class Delaunay {
 public:
  /// No coordinate of a point to come is larger than `reach`, which is from 1e-290 to 1e70.
  explicit Delaunay(double reach);

  /// Returns the vertex at `point`, new or not. The search for it starts at the vertex `near`. All
  /// points come before the first constraint.
  Index insert(const Vector2& point, Index near);

  /// Makes this an edge that stays. False if it would cross such an edge or pass through a vertex.
  bool constrain(Index a, Index b);

  /// To be called after the last constraint.
  void restore_delaunay();

  Index triangle_count() const { return static_cast<Index>(corners_.size() / 3); }
  Index from(Index half) const { return corners_[half]; }
  Index to(Index half) const { return corners_[TriangleMesh::next(half)]; }

  /// The same edge in the next triangle, or no_index.
  Index twin(Index half) const { return twins_[half]; }

  /// Some half-edge that starts at the vertex.
  Index leaving(Index vertex) const { return leaving_[vertex]; }

 private:
  using Edge = std::pair<Index, Index>;

  static Index previous(Index half) { return half % 3 == 0 ? half + 2 : half - 1; }
  Index apex(Index half) const { return corners_[previous(half)]; }
  int turn(Index a, Index b, Index c) const {
    return orientation(points_[a], points_[b], points_[c]);
  }
  bool is_constraint(Index half) const;

  /// The half-edge along an edge that is there, and has a vertex other than the first three.
  Index half_edge(Index a, Index b) const;

  void set(Index half, Index start, Index twin);
  bool is_locally_delaunay(Index half) const;
  void flip(Index half);
  void flip_until_delaunay(std::vector<Index> pending);
  bool find_crossed(Index a, Index b, std::vector<Edge>& crossed) const;

  std::vector<Vector2> points_;
  std::vector<Index> leaving_{0, 1, 2};
  std::vector<Index> corners_{0, 1, 2};
  std::vector<Index> twins_{no_index, no_index, no_index};
  std::set<Edge> constraints_;
};

}  // namespace inertia
