#include "mass_model/sheet.hpp"

#include <variant>

#include "core/principal.hpp"
#include "core/range.hpp"
#include "core/tensor.hpp"
#include "integrate/dyadic.hpp"

namespace inertia {
namespace {

/// To 1e-13, also for a sliver.
double scaled_area(const Triangle& t, const Vector3& scale) {
  const Vector3 u = (t[1] - t[0]).cwiseProduct(scale);
  const Vector3 v = (t[2] - t[0]).cwiseProduct(scale);
  Vector3 normal = u.cross(v);
  if (64 * normal.stableNorm() < u.norm() * v.norm()) {
    const auto side = [&](int corner, int axis) {
      return (Dyadic(t[corner][axis]) - t[0][axis]) * scale[axis];
    };
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      normal[i] = rounded_quotient(side(1, j) * side(2, k) - side(1, k) * side(2, j), 1);
    }
  }
  return normal.stableNorm() / 2;
}

/// The area, and its first and second moments of `map` * (x - `origin`).
class SheetMoments {
 public:
  SheetMoments(std::span<const Triangle> triangles, const Vector3& scale) : triangles_(triangles) {
    areas_.reserve(triangles.size());
    for (const Triangle& triangle : triangles) areas_.push_back(scaled_area(triangle, scale));
  }

  Cloud about(const Vector3& origin, const Matrix3& map) const {
    const Eigen::Matrix4d sums = sum(origin, map, 0, triangles_.size());
    const Vector3 mean = sums.topRightCorner<3, 1>() / in_range(sums(3, 3), "surface area");
    return {sums(3, 3), mean, sums.topLeftCorner<3, 3>() - sums(3, 3) * mean * mean.transpose()};
  }

 private:
  Eigen::Matrix4d sum(const Vector3& origin, const Matrix3& map, std::size_t begin,
                      std::size_t end) const {
    if (end - begin > 16) {
      const std::size_t middle = begin + (end - begin) / 2;
      return sum(origin, map, begin, middle) + sum(origin, map, middle, end);
    }
    // Over a triangle, ∫ x xᵀ dA = A (Σ pᵢ pᵢᵀ + Σ pᵢ Σ pᵢᵀ) / 12.
    Eigen::Matrix4d sums = Eigen::Matrix4d::Zero();
    for (std::size_t t = begin; t < end; ++t) {
      Eigen::Matrix4d points = Eigen::Matrix4d::Ones();
      for (int i = 0; i < 3; ++i) points.col(i).head<3>() = map * (triangles_[t][i] - origin);
      points.col(3) = points.leftCols<3>().rowwise().sum();
      sums.noalias() += (areas_[t] / 12 * points) * points.transpose();
    }
    return sums;
  }

  std::span<const Triangle> triangles_;
  std::vector<double> areas_;
};

}  // namespace

Measurement measure_sheet(std::span<const Triangle> triangles, double thickness,
                          const IntegralOptions& options) {
  const Vector3 scale = metres_per_unit(options);
  Bounds bounds;
  for (const Triangle& triangle : triangles) bounds.extend(bounds_of(triangle));
  const SheetMoments moments(triangles, scale);
  // The second pass is about the centre, and so has nothing to cancel.
  const Vector3 origin = bounds.center() + moments.about(bounds.center(), Matrix3::Identity()).mean;
  const Cloud sheet = moments.about(origin, scale.asDiagonal());
  const double volume = in_range(sheet.weight * thickness, "volume");
  Measurement result = measurement_of({volume, volume, origin.cwiseProduct(scale) + sheet.mean,
                                       thickness * inertia_of_spread(sheet.scatter)},
                                      options);
  // Along its own axes, a narrow strip's smallest moment is an entry of its own.
  const MassProperties& body = result.properties;
  const Matrix3 axes = body.principal().axes;
  const Matrix3 turned = moments.about(origin, axes.transpose() * scale.asDiagonal()).scatter;
  result.properties = {
      body.mass(), body.center_of_mass(), body.inertia_about_center(),
      principal_inertia(body.mass() * inertia_of_spread(turned / sheet.weight), axes)};
  result.surface_area = sheet.weight;
  result.bounds = bounds_in_metres(bounds, options);
  return result;
}

}  // namespace inertia
