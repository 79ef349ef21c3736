#pragma once

#include <optional>
#include <vector>

#include "overlaps/cores.hpp"

namespace inertia {

/// What lies within the cores of other parts. Of n parts that all overlap, n³ triples of faces
/// cross, but nearly all of them there, where there is no boundary to find.
class Burial {
 public:
  /// Empty unless several cores overlap.
  static std::optional<Burial> find(const SearchableMesh& searchable, const Filling& filling);

  bool hides(Index triangle) const { return states_[triangle] == buried; }
  bool hides(const Vector3& point) const;
  /// Whether all that the two triangles may have in common is hidden.
  bool hides_meeting(Index a, Index b) const;
  /// A point of one part that is within another.
  const Vector3& some_point() const { return some_point_; }

 private:
  using Polygon = std::vector<Vector3>;
  /// Convex pieces that cover all of a triangle that is not hidden.
  struct Exposed {
    Bounds bounds;
    std::vector<Polygon> pieces;
  };
  class Digger;

  static constexpr Index untouched = no_index;
  static constexpr Index buried = no_index - 1;

  Burial(const TriangleMesh& mesh, std::vector<Core> cores, double slack);
  bool cores_overlap() const;
  /// Returns whether anything is hidden, and that could be found with little work.
  bool dig(const SearchableMesh& searchable, const Filling& filling);
  void expose(Index triangle, std::vector<Polygon> pieces);
  bool is_exposed_to(Index triangle, Index other) const;

  const TriangleMesh* mesh_;
  std::vector<Core> cores_;
  BoxTree tree_;
  /// Far above what rounding does to the pieces.
  double slack_;
  /// For each triangle, one of the two states or its place in `exposed_`.
  std::vector<Index> states_;
  std::vector<Exposed> exposed_;
  Vector3 some_point_;
};

}  // namespace inertia
