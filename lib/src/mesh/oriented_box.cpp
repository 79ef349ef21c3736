#include "mesh/oriented_box.hpp"

#include <array>
#include <cmath>

namespace inertia {
namespace {

/// Of the lengths in a test: far above its rounding, and above how far the axes are from square.
constexpr double box_slack = 1e-12;

/// Along the longest edge of a few of the triangles, and towards their corner farthest from it.
Matrix3 axes_along(const TriangleSpan& triangles, std::span<const Index> ids) {
  const std::array few{triangles[ids.front()], triangles[ids[ids.size() / 3]],
                       triangles[ids[2 * ids.size() / 3]], triangles[ids.back()]};
  Vector3 along = Vector3::Zero();
  Vector3 start = few[0][0];
  for (const Triangle& t : few) {
    for (int i = 0; i < 3; ++i) {
      const Vector3 edge = t[(i + 1) % 3] - t[i];
      if (edge.squaredNorm() <= along.squaredNorm()) continue;
      along = edge;
      start = t[i];
    }
  }
  along.normalize();
  Vector3 normal = Vector3::Zero();
  for (const Triangle& t : few) {
    for (const Vector3& corner : t) {
      const Vector3 across = along.cross(corner - start);
      if (across.squaredNorm() > normal.squaredNorm()) normal = across;
    }
  }
  Matrix3 axes;
  axes.row(0) = along;
  axes.row(1) = normal.cross(along).normalized();
  axes.row(2) = axes.row(0).cross(axes.row(1));
  return axes.isUnitary(box_slack / 100) ? axes : Matrix3::Identity();
}

}  // namespace

OrientedBox::OrientedBox(const TriangleSpan& triangles, std::span<const Index> ids)
    : axes_(axes_along(triangles, ids)) {
  const Vector3& origin = triangles.point(ids.front(), 0);
  Bounds turned;
  for (const Index t : ids) {
    for (int corner = 0; corner < 3; ++corner)
      turned.extend(Vector3(axes_ * (triangles.point(t, corner) - origin)));
  }
  center_ = origin + axes_.transpose() * turned.center();
  half_sizes_ =
      turned.sizes().array() / 2 + box_slack * turned.sizes().sum() + 0x1p-50 * center_.lpNorm<1>();
}

bool OrientedBox::misses(const OrientedBox& other) const {
  const Vector3& a = half_sizes_;
  const Vector3& b = other.half_sizes_;
  const Matrix3 turn = axes_ * other.axes_.transpose();
  const Matrix3 reach = turn.cwiseAbs().array() + box_slack;
  const Vector3 shift = axes_ * (other.center_ - center_);
  const double slack = box_slack * shift.lpNorm<1>();
  if (((shift.cwiseAbs() - a - reach * b).array() > slack).any() ||
      (((turn.transpose() * shift).cwiseAbs() - b - reach.transpose() * a).array() > slack).any())
    return true;
  // Of the nine axes across two edges, slivers are mostly parted by that across their lengths.
  return std::abs(shift[2] * turn(1, 0) - shift[1] * turn(2, 0)) >
         a[1] * reach(2, 0) + a[2] * reach(1, 0) + b[1] * reach(0, 2) + b[2] * reach(0, 1) + slack;
}

bool OrientedBox::misses(const Triangle& triangle) const {
  const auto turned = [&](int i) -> Vector3 { return axes_ * (triangle[i] - center_); };
  const Bounds box = bounds_of({turned(0), turned(1), turned(2)});
  const double slack = box_slack * (box.min().lpNorm<1>() + box.max().lpNorm<1>());
  return (box.min().cwiseMax(-box.max()) - half_sizes_).maxCoeff() > slack;
}

}  // namespace inertia
