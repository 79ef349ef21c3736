#include "mass_model/solid_locator.hpp"

#include <limits>
#include <utility>
#include <vector>

#include "mesh/ray_triangle.hpp"

namespace inertia {
namespace {

/// Crosses triangle `t` if the ray that comes along x from far above meets it before `point`.
void cross_on_way_to(const Vector3& point, const TriangleSpan& triangles, Index t,
                     Winding& winding) {
  const auto hit = line_crossing(triangles[t], point, 0);
  if (hit && hit->depth > 0) winding.cross(t, hit->facing);
}

/// By the separating axes, given that the triangle's bounds meet the box.
bool triangle_enters_box(Triangle p, const Bounds& box) {
  for (Vector3& corner : p) corner -= box.center();
  const auto separates = [&](const Vector3& axis) {
    const Vector3 along(axis.dot(p[0]), axis.dot(p[1]), axis.dot(p[2]));
    const double radius = axis.cwiseAbs().dot(box.sizes()) / 2;
    return along.minCoeff() > radius || along.maxCoeff() < -radius;
  };
  for (int n = 0; n < 9; ++n) {
    if (separates(Vector3::Unit(n / 3).cross(p[(n + 1) % 3] - p[n % 3]))) return false;
  }
  return !separates(normal_of(p));
}

}  // namespace

bool is_in_solid(const Vector3& point, const TriangleSpan& triangles, const Filling& filling) {
  Winding winding(filling);
  for (Index t = 0; t < triangles.size(); ++t) cross_on_way_to(point, triangles, t, winding);
  return winding.in_solid();
}

bool SolidLocator::is_solid(const Vector3& point, std::size_t& work) {
  Winding winding(filling_);
  const Bounds ray(point, Vector3(std::numeric_limits<double>::max(), point.y(), point.z()));
  work += tree().for_each_meeting(ray,
                                  [&](Index t) { cross_on_way_to(point, triangles_, t, winding); });
  return winding.in_solid();
}

bool SolidLocator::meets_surface(const Bounds& box, std::size_t& work) {
  bool meets = false;
  work += tree().for_each_meeting(
      box, [&](Index t) { meets = meets || triangle_enters_box(triangles_[t], box); });
  return meets;
}

const BoxTree& SolidLocator::tree() {
  if (tree_) return *tree_;
  std::vector<BoxTree::Item> items;
  items.reserve(triangles_.size());
  for (Index t = 0; t < triangles_.size(); ++t) items.push_back({bounds_of(triangles_[t]), t});
  return tree_.emplace(std::move(items));
}

}  // namespace inertia
