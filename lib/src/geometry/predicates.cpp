#include "mesh/predicates.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "mesh/xyz.hpp"

namespace inertia {
namespace {

using Filtered = CGAL::Exact_predicates_inexact_constructions_kernel;

Filtered::Point_3 filtered(const Vector3& p) { return {p.x(), p.y(), p.z()}; }

Filtered::Triangle_3 filtered(const Triangle& t) {
  return {filtered(t[0]), filtered(t[1]), filtered(t[2])};
}

}  // namespace

int side_of(const Triangle& triangle, const Vector3& point) {
  return CGAL::orientation(filtered(triangle[0]), filtered(triangle[1]), filtered(triangle[2]),
                           filtered(point));
}

int facing(const Triangle& triangle, int axis) {
  const auto seen = [&](int corner) {
    return Filtered::Point_2(triangle[corner][(axis + 1) % 3], triangle[corner][(axis + 2) % 3]);
  };
  return CGAL::orientation(seen(0), seen(1), seen(2));
}

int viewing_axis(const Triangle& triangle) {
  const Xyz u = from_to(triangle[0], triangle[1]);
  const Xyz v = from_to(triangle[0], triangle[2]);
  const Xyz normal = u.cross(v);
  const double x_or_y = std::max(std::abs(normal.x), std::abs(normal.y));
  const double largest = std::max(x_or_y, std::abs(normal.z));
  const int best = largest > x_or_y ? 2 : static_cast<int>(x_or_y > std::abs(normal.x));
  // Far above what rounding and underflow can make of no area.
  if (largest > 1e-13 * u.sum_of_sizes() * v.sum_of_sizes() + 1e-280) return best;
  for (const int axis : {best, (best + 1) % 3, (best + 2) % 3}) {
    if (facing(triangle, axis) != 0) return axis;
  }
  return -1;
}

bool triangles_meet(const Triangle& a, const Triangle& b) {
  return CGAL::do_intersect(filtered(a), filtered(b));
}

bool segment_meets(const Vector3& from, const Vector3& to, const Triangle& triangle) {
  return CGAL::do_intersect(filtered(triangle), Filtered::Segment_3(filtered(from), filtered(to)));
}

}  // namespace inertia
