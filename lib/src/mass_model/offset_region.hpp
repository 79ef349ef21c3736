#pragma once

#include <optional>
#include <vector>

#include "core/triangles.hpp"
#include "mass_model/layer_reach.hpp"
#include "mass_model/stretch.hpp"

namespace inertia {

/// The points within a fixed distance of some triangles, or within their reach in layers.
class OffsetRegion {
 public:
  /// There is at least one triangle, and each has an area.
  OffsetRegion(std::vector<Triangle> triangles, double reach);
  OffsetRegion(std::vector<Triangle> triangles, const LayerReach& layers);

  const std::vector<Triangle>& triangles() const { return triangles_; }
  /// The farthest that it reaches from a triangle, and how far it does in every direction.
  double reach() const { return reach_; }
  double least_reach() const { return layers_ ? 0 : reach_; }
  /// For a unit vector.
  double reach_along(const Vector3& direction) const {
    return layers_ ? layers_->along(direction) : reach_;
  }

  bool contains(const Vector3& point) const { return contains(point, 0); }

  /// Takes the neighbourhood out of `stretches`, which are disjoint, ascending, and measured from
  /// `origin` along the unit vector `direction`. It shares no formula with contains().
  void remove_from(const Vector3& origin, const Vector3& direction,
                   std::vector<Stretch>& stretches) const;

 private:
  /// Triangles within a turned box. It is thin on a smooth surface, where a box along the axes
  /// would reach far into the ball that touches the surface.
  struct Node {
    Vector3 center;
    Matrix3 axes_as_rows;
    Vector3 half_sizes;
    Index begin;
    Index end;
  };
  class Line;

  bool is_leaf(Index node) const { return node >= nodes_.size() / 2; }
  void build(Index node, Index begin, Index end);
  bool contains(const Vector3& point, Index node) const;
  void remove_from(const Line& line, const Triangle& triangle,
                   std::vector<Stretch>& stretches) const;
  void remove_from(const Line& line, Index node, std::vector<Stretch>& stretches) const;

  std::vector<Triangle> triangles_;
  double reach_;
  std::optional<LayerReach> layers_;
  /// Node n has the children 2n + 1 and 2n + 2; all leaves are equally deep.
  std::vector<Node> nodes_;
};

}  // namespace inertia
