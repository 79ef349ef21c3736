#include "mass_model/layer_reach.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace inertia {
namespace {

using Upright = LayerReach::Cylinder;

/// A piece that is flatter than this has no volume, and rounding would decide where it lies.
constexpr double flattest_piece = 1e-9;

Vector3 level_part(const Vector3& v) { return {v.x(), v.y(), 0}; }

/// A point of the cylinder that lies farthest along `direction`.
Vector3 outermost(const Upright& cylinder, const Vector3& direction) {
  return cylinder.radius * level_part(direction).normalized() +
         Vector3(0, 0, direction.z() > 0 ? cylinder.high : cylinder.low);
}

enum class CellBase { parallelogram, triangle };

/// Where s `direction` = `corner` + u a + v b + w c with u, v and w from 0 to 1, and over a
/// triangle also u + v. By Cramer's rule, each of them is linear in s.
Stretch cell_stretch(const Vector3& direction, const Vector3& corner, const Vector3& a,
                     const Vector3& b, const Vector3& c, CellBase base) {
  const double volume = a.cross(b).dot(c);
  if (volume * volume <=
      flattest_piece * flattest_piece * a.squaredNorm() * b.squaredNorm() * c.squaredNorm()) {
    return no_stretch;
  }
  const auto slab = [&](const Vector3& row) {
    return slab_stretch(-row.dot(corner) / volume, row.dot(direction) / volume, 0, 1);
  };
  const Stretch all = slab(b.cross(c)).within(slab(c.cross(a))).within(slab(a.cross(b)));
  return base == CellBase::triangle ? all.within(slab((b - a).cross(c))) : all;
}

/// Where s `direction` is in a level disc whose centre runs from `start` along `edge`. At each
/// height there is one such disc, and the offset from its centre is linear in s.
Stretch swept_disc_stretch(const Vector3& direction, const Vector3& start, const Vector3& edge,
                           double radius) {
  if (edge.z() * edge.z() <= flattest_piece * flattest_piece * edge.squaredNorm())
    return no_stretch;
  const double at_origin = -start.z() / edge.z();
  const double rate = direction.z() / edge.z();
  return slab_stretch(at_origin, rate, 0, 1)
      .within(ball_stretch(-start - at_origin * edge, direction - rate * edge, radius));
}

/// The Minkowski sum of a triangle and a cylinder is convex, so the line meets it in one stretch.
/// The pieces lie within it and cover its surface, so together they give that stretch's ends.
Stretch sum_stretch(const Triangle& p, const Upright& cylinder, const Vector3& direction) {
  const auto [radius, low, high] = cylinder;
  const Vector3 normal = normal_of(p);
  const Vector3 back = outermost(cylinder, -normal);
  Stretch result = no_stretch;
  result.include(cell_stretch(direction, p[0] + back, p[1] - p[0], p[2] - p[0],
                              outermost(cylinder, normal) - back, CellBase::triangle));
  const Vector3 axis(0, 0, high - low);
  for (int i = 0; i < 3 && radius > 0; ++i) {
    const Vector3 foot = p[i] + Vector3(0, 0, low);
    const Vector3 edge = p[(i + 1) % 3] - p[i];
    result.include(swept_disc_stretch(direction, foot, edge, radius));
    if (high == low) continue;
    result.include(swept_disc_stretch(direction, foot + axis, edge, radius));
    result.include(swept_disc_stretch(direction, foot, axis, radius));
    const Vector3 aside = radius * Vector3(-edge.y(), edge.x(), 0).normalized();
    result.include(
        cell_stretch(direction, foot - aside, edge, axis, 2 * aside, CellBase::parallelogram));
  }
  return result;
}

/// What of a convex polygon lies at `height` or beyond it, on the `side` of +1 or -1.
std::vector<Vector3> clipped_at(const std::vector<Vector3>& polygon, double height, double side) {
  std::vector<Vector3> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector3& a = polygon[i];
    const Vector3& b = polygon[(i + 1) % polygon.size()];
    const bool keeps_a = side * (a.z() - height) >= 0;
    if (keeps_a) kept.push_back(a);
    if (keeps_a == (side * (b.z() - height) >= 0)) continue;
    kept.emplace_back(a + (height - a.z()) / (b.z() - a.z()) * (b - a));
    kept.back().z() = height;
  }
  return kept;
}

/// Whether the polygon surrounds the z axis, or comes within `radius` of it.
bool comes_near_axis(const std::vector<Vector3>& polygon, double radius) {
  bool surrounds = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector3 a = level_part(polygon[i]);
    const Vector3 b = level_part(polygon[(i + 1) % polygon.size()]);
    const Vector3 edge = b - a;
    const double along = a == b ? 0 : std::clamp(-a.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
    if ((a + along * edge).norm() <= radius) return true;
    if ((a.y() > 0) != (b.y() > 0) && a.x() > a.y() * edge.x() / edge.y()) surrounds = !surrounds;
  }
  return surrounds;
}

}  // namespace

LayerReach::LayerReach(double wall, const SkinThickness& skin, const Vector3& up)
    : cylinders_{{{wall, 0, 0}, {wall * *skin.overlap, -skin.top, skin.bottom}}} {
  const Vector3 z = up.stableNormalized();
  const Vector3 x = z.unitOrthogonal();
  layers_from_mesh_ << x.transpose(), z.cross(x).transpose(), z.transpose();
}

double LayerReach::along(const Vector3& direction) const {
  const Vector3 turned = layers_from_mesh_ * direction;
  const double level = level_part(turned).norm();
  const auto& [wall, skin] = cylinders_;
  return std::max(wall.radius * level,
                  skin.radius * level + std::max(skin.low * turned.z(), skin.high * turned.z()));
}

double LayerReach::farthest() const {
  const auto& [wall, skin] = cylinders_;
  return std::max(wall.radius, std::hypot(skin.radius, std::max(-skin.low, skin.high)));
}

Triangle LayerReach::seen_from(const Vector3& point, const Triangle& triangle) const {
  Triangle seen = triangle;
  for (Vector3& corner : seen) corner = layers_from_mesh_ * (corner - point);
  return seen;
}

std::array<Stretch, 2> LayerReach::on_line(const Triangle& triangle, const Vector3& origin,
                                           const Vector3& direction) const {
  const Triangle seen = seen_from(origin, triangle);
  const Vector3 turned = layers_from_mesh_ * direction;
  return {sum_stretch(seen, cylinders_[0], turned), sum_stretch(seen, cylinders_[1], turned)};
}

bool LayerReach::reaches(const Triangle& triangle, const Vector3& point) const {
  const Triangle seen = seen_from(point, triangle);
  return std::any_of(cylinders_.begin(), cylinders_.end(), [&](const Cylinder& cylinder) {
    const std::vector<Vector3> above = clipped_at({seen.begin(), seen.end()}, -cylinder.high, 1);
    return comes_near_axis(clipped_at(above, -cylinder.low, -1), cylinder.radius);
  });
}

}  // namespace inertia
