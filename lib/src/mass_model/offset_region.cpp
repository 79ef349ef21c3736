#include "mass_model/offset_region.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include <Eigen/Eigenvalues>

#include "core/parallel.hpp"

namespace inertia {
namespace {

/// From the first point that `one` shares with `many` to the last.
Stretch shared_span(const Stretch& one, const std::vector<Stretch>& many) {
  Stretch span = no_stretch;
  for (const Stretch& other : many) {
    const Stretch both = other.within(one);
    if (!both.empty()) span = {std::min(span.from, both.from), both.to};
  }
  return span;
}

void remove_stretch(const Stretch& cut, std::vector<Stretch>& stretches) {
  for (auto it = stretches.begin(); it != stretches.end();) {
    const Stretch before{it->from, cut.from};
    const Stretch after{cut.to, it->to};
    if (it->within(cut).empty()) {
      ++it;
    } else if (before.empty() && after.empty()) {
      it = stretches.erase(it);
    } else {
      *it++ = before.empty() ? after : before;
      if (!before.empty() && !after.empty()) it = stretches.insert(it, after) + 1;
    }
  }
}

double squared_distance_to(const Triangle& triangle, const Vector3& point) {
  const Vector3 normal = normal_of(triangle);
  double nearest = endless;
  for (int i = 0; i < 3; ++i) {
    const Vector3 edge = triangle[(i + 1) % 3] - triangle[i];
    const Vector3 offset = point - triangle[i];
    if (edge.cross(offset).dot(normal) > 0) continue;
    const double along = std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
    nearest = std::min(nearest, (offset - along * edge).squaredNorm());
  }
  if (nearest < endless) return nearest;
  const double height = (point - triangle[0]).dot(normal);
  return height * height / normal.squaredNorm();
}

}  // namespace

class OffsetRegion::Line {
 public:
  Line(Vector3 origin, Vector3 direction)
      : origin_(std::move(origin)), direction_(std::move(direction)) {}

  const Vector3& origin() const { return origin_; }
  const Vector3& direction() const { return direction_; }

  /// Holds all of `open` that the region could reach from the node's box.
  Stretch near(const Node& node, const OffsetRegion& region,
               const std::vector<Stretch>& open) const {
    // Without the margin, each triangle of a flat face would seem to reach a rounding further than
    // the one before it.
    constexpr double margin = 1 - 1e-8;
    const double reach = region.reach() * margin;
    Eigen::Array3d ahead;
    Eigen::Array3d behind;
    for (int axis = 0; axis < 3; ++axis) {
      ahead[axis] = region.reach_along(node.axes_as_rows.row(axis)) * margin;
      behind[axis] = region.reach_along(-node.axes_as_rows.row(axis)) * margin;
    }
    const Eigen::Array3d start = node.axes_as_rows * (origin_ - node.center);
    const Eigen::Array3d slope = node.axes_as_rows * direction_;
    const Eigen::Array3d slowness = (slope.abs() < 1e-100).select(1e-100, slope).inverse();
    const Eigen::Array3d middle = ((ahead - behind) / 2 - start) * slowness;
    const Eigen::Array3d half = (node.half_sizes.array() + (ahead + behind) / 2) * slowness.abs();
    Stretch span = shared_span({(middle - half).maxCoeff(), (middle + half).minCoeff()}, open);
    if (span.empty()) return span;
    // That took the box's corners for sharp. The distance is convex along the line, so its tangent
    // is a limit from below.
    const double at = (span.from + span.to) / 2;
    const Eigen::Array3d point = start + at * slope;
    const Eigen::Array3d outside =
        point - point.min(node.half_sizes.array()).max(-node.half_sizes.array());
    const double squared = outside.square().sum();
    if (squared <= reach * reach) return span;
    const double rise = (outside * slope).sum();
    if (rise == 0) return no_stretch;
    const double end = at - (squared - reach * std::sqrt(squared)) / rise;
    return span.within(rise > 0 ? Stretch{-endless, end} : Stretch{end, endless});
  }

  /// The points near a triangle are a prism, three cylinders and three balls. Together they are
  /// convex, so the line meets them in one stretch.
  Stretch near(const Triangle& triangle, double reach, const std::vector<Stretch>& open) const {
    Stretch result = no_stretch;
    const Vector3 normal = normal_of(triangle).normalized();
    Stretch prism =
        slab_stretch(normal.dot(origin_ - triangle[0]), normal.dot(direction_), -reach, reach);
    if (shared_span(prism, open).empty()) return no_stretch;
    for (int i = 0; i < 3; ++i) {
      const Vector3 start = origin_ - triangle[i];
      const Vector3 edge = triangle[(i + 1) % 3] - triangle[i];
      const double length = edge.norm();
      const Vector3 axis = edge / length;
      const Vector3 inward = normal.cross(axis);
      prism = prism.within(slab_stretch(inward.dot(start), inward.dot(direction_), 0, endless));
      const double along = axis.dot(start);
      const double speed = axis.dot(direction_);
      const Stretch tube = ball_stretch(start - along * axis, direction_ - speed * axis, reach);
      if (!tube.empty()) result.include(tube.within(slab_stretch(along, speed, 0, length)));
      result.include(ball_stretch(start, direction_, reach));
    }
    result.include(prism);
    return result;
  }

 private:
  Vector3 origin_;
  Vector3 direction_;
};

OffsetRegion::OffsetRegion(std::vector<Triangle> triangles, double reach)
    : triangles_(std::move(triangles)), reach_(reach) {
  constexpr std::size_t largest_leaf = 2;
  nodes_.resize(2 * std::bit_ceil((triangles_.size() + largest_leaf - 1) / largest_leaf) - 1);
  build(0, 0, static_cast<Index>(triangles_.size()));
}

OffsetRegion::OffsetRegion(std::vector<Triangle> triangles, const LayerReach& layers)
    : OffsetRegion(std::move(triangles), layers.farthest()) {
  layers_ = layers;
}

void OffsetRegion::build(Index node, Index begin, Index end) {
  const auto first = triangles_.begin() + begin;
  const auto last = triangles_.begin() + end;
  const Vector3 anchor = (*first)[0];
  Vector3 sum = Vector3::Zero();
  Matrix3 squares = Matrix3::Zero();
  Bounds centroids;
  double count = 0;
  for (Index t = begin; t < end; t += 1 + (end - begin) / 64, count += 3) {
    centroids.extend(centroid_of(triangles_[t]));
    for (const Vector3& corner : triangles_[t]) {
      sum += corner - anchor;
      squares.noalias() += (corner - anchor) * (corner - anchor).transpose();
    }
  }
  Eigen::SelfAdjointEigenSolver<Matrix3> solver;
  solver.computeDirect(squares - sum * sum.transpose() / count);
  Matrix3 axes = solver.eigenvectors().transpose();
  if (!axes.isUnitary(1e-10)) axes.setIdentity();

  Bounds box;
  for (auto t = first; t != last; ++t) {
    for (const Vector3& corner : *t) box.extend(axes * (corner - anchor));
  }
  const Vector3 center = anchor + axes.transpose() * box.center();
  nodes_[node] = {center, axes, box.sizes() / 2, begin, end};
  if (is_leaf(node)) return;

  const int axis = main_axis(centroids.sizes());
  const Index middle = begin + (end - begin) / 2;
  std::nth_element(
      first, triangles_.begin() + middle, last, [axis](const Triangle& a, const Triangle& b) {
        return a[0][axis] + a[1][axis] + a[2][axis] < b[0][axis] + b[1][axis] + b[2][axis];
      });
  for_blocks(2, end - begin > 4096 ? 1 : 2, [&](std::size_t side, std::size_t sides_end) {
    if (side == 0) build(2 * node + 1, begin, middle);
    if (sides_end == 2) build(2 * node + 2, middle, end);
  });
}

bool OffsetRegion::contains(const Vector3& point, Index node) const {
  const Node& here = nodes_[node];
  const Vector3 outside = (here.axes_as_rows * (point - here.center)).cwiseAbs() - here.half_sizes;
  if (outside.cwiseMax(0).squaredNorm() > reach_ * reach_) return false;
  if (is_leaf(node)) {
    return std::any_of(triangles_.begin() + here.begin, triangles_.begin() + here.end,
                       [&](const Triangle& t) {
                         return squared_distance_to(t, point) <= reach_ * reach_ &&
                                (!layers_ || layers_->reaches(t, point));
                       });
  }
  const auto distance = [&](Index child) { return (nodes_[child].center - point).squaredNorm(); };
  const Index nearer = distance(2 * node + 1) < distance(2 * node + 2) ? 1 : 2;
  return contains(point, 2 * node + nearer) || contains(point, 2 * node + 3 - nearer);
}

void OffsetRegion::remove_from(const Vector3& origin, const Vector3& direction,
                               std::vector<Stretch>& stretches) const {
  if (!stretches.empty()) remove_from(Line(origin, direction), 0, stretches);
}

void OffsetRegion::remove_from(const Line& line, const Triangle& triangle,
                               std::vector<Stretch>& stretches) const {
  if (!layers_) return remove_stretch(line.near(triangle, reach_, stretches), stretches);
  for (const Stretch& cut : layers_->on_line(triangle, line.origin(), line.direction()))
    remove_stretch(cut, stretches);
}

void OffsetRegion::remove_from(const Line& line, Index node,
                               std::vector<Stretch>& stretches) const {
  if (is_leaf(node)) {
    for (Index t = nodes_[node].begin; t < nodes_[node].end; ++t)
      remove_from(line, triangles_[t], stretches);
    return;
  }
  std::pair first{2 * node + 1, line.near(nodes_[2 * node + 1], *this, stretches)};
  std::pair second{2 * node + 2, line.near(nodes_[2 * node + 2], *this, stretches)};
  if (second.second.to - second.second.from > first.second.to - first.second.from)
    std::swap(first, second);
  if (first.second.empty()) return;
  remove_from(line, first.first, stretches);
  if (!shared_span(second.second, stretches).empty()) remove_from(line, second.first, stretches);
}

}  // namespace inertia
