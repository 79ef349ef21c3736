#include "rays/winding_number.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// In radii of a cluster.
constexpr double far_away = 3;

/// Van Oosterom and Strackee 1983: tan(Ω/2) = det(a, b, c) / (abc + (a·b) c + (b·c) a + (c·a) b).
double solid_angle(const Triangle& triangle, const Vector3& point) {
  const Xyz a = from_to(point, triangle[0]);
  const Xyz b = from_to(point, triangle[1]);
  const Xyz c = from_to(point, triangle[2]);
  const double to_a = a.norm();
  const double to_b = b.norm();
  const double to_c = c.norm();
  const double volume = a.dot(b.cross(c));
  if (std::abs(volume) <= 1e-12 * to_a * to_b * to_c) return 0;
  return 2 * std::atan2(volume,
                        to_a * to_b * to_c + a.dot(b) * to_c + b.dot(c) * to_a + c.dot(a) * to_b);
}

}  // namespace

WindingNumber::WindingNumber(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
  if (!triangles_.empty()) build(0, static_cast<Index>(triangles_.size()));
}

void WindingNumber::build(Index begin, Index end) {
  const std::span own = std::span(triangles_).subspan(begin, end - begin);
  Cluster cluster{.begin = begin, .end = end};
  Bounds centroids;
  double area = 0;
  for (const Triangle& triangle : own) {
    const Vector3 vector_area = normal_of(triangle) / 2;
    cluster.vector_area += vector_area;
    cluster.center += vector_area.norm() * (centroid_of(triangle) - own.front()[0]);
    area += vector_area.norm();
    centroids.extend(centroid_of(triangle));
  }
  cluster.center = own.front()[0] + cluster.center / (area > 0 ? area : 1);
  for (const Triangle& triangle : own) {
    for (const Vector3& corner : triangle) {
      cluster.squared_radius =
          std::max(cluster.squared_radius, (corner - cluster.center).squaredNorm());
    }
  }
  const std::size_t index = clusters_.size();
  clusters_.push_back(cluster);
  if (own.size() > 1) {
    const int axis = main_axis(centroids.sizes());
    std::stable_sort(own.begin(), own.end(), [&](const Triangle& a, const Triangle& b) {
      return a[0][axis] + a[1][axis] + a[2][axis] < b[0][axis] + b[1][axis] + b[2][axis];
    });
    const Index middle = begin + (end - begin) / 2;
    build(begin, middle);
    build(middle, end);
  }
  clusters_[index].after = static_cast<Index>(clusters_.size());
}

double WindingNumber::at(const Vector3& point) const {
  double angle = 0;
  for (Index i = 0; i < clusters_.size();) {
    const Cluster& cluster = clusters_[i];
    const Xyz offset = from_to(point, cluster.center);
    const double squared_distance = offset.dot(offset);
    if (squared_distance > far_away * far_away * cluster.squared_radius) {
      const Vector3& area = cluster.vector_area;
      angle += offset.dot({area.x(), area.y(), area.z()}) /
               (squared_distance * std::sqrt(squared_distance));
      i = cluster.after;
      continue;
    }
    if (cluster.end - cluster.begin == 1) angle += solid_angle(triangles_[cluster.begin], point);
    ++i;
  }
  return angle / (4 * std::numbers::pi);
}

}  // namespace inertia
