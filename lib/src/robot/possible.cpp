#include "robot/possible.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "core/invariant.hpp"
#include "core/principal.hpp"
#include "core/rounded.hpp"

namespace inertia::robot {
namespace {

// Meshes are simplified, so the true part may stand out by this fraction of its size.
constexpr double geometry_margin = 0.02;
// A few boxes for collisions are rougher still.
constexpr double collision_primitive_margin = 0.05;

// How much the errors `steps` of a tensor can change its sum with these weights.
double slack_of(const Matrix3& weights, const Matrix3& steps) {
  return weights.cwiseAbs().cwiseProduct(steps).sum();
}

}  // namespace

// With S = ∫ x xᵀ dm, the tensor is I = tr(S)·1 − S, so tr(I) = 2 tr(S) and nᵀSn = tr(I)/2 − nᵀIn.
Matrix3 spread_weights(const Vector3& direction) {
  return Matrix3::Identity() / 2 - direction * direction.transpose();
}

void LinkHull::add(const LinkShape& shape, const Pose& pose) {
  if (shape.elements.empty()) return;
  for (const PlacedShape& element : shape.elements) {
    elements_.emplace_back(&element.shape->mesh, pose * element.origin);
    only_collision_primitives_ =
        only_collision_primitives_ && !element.visual && element.shape->primitive;
  }
  for (int i = 0; i < 8; ++i)
    bounds_.extend(pose * shape.bounds.corner(static_cast<Bounds::CornerType>(i)));
}

double LinkHull::margin() const {
  return (only_collision_primitives_ ? collision_primitive_margin : geometry_margin) *
         bounds_.diagonal().norm();
}

Vector3 LinkHull::support(const Vector3& direction) const {
  Vector3 farthest = Vector3::Zero();
  double most = -std::numeric_limits<double>::infinity();
  for (const auto& [mesh, pose] : elements_) {
    const Vector3 local = pose.rotation.conjugate() * direction;
    const double offset = direction.dot(pose.position);
    for (const Vector3& vertex : mesh->vertices) {
      if (local.dot(vertex) + offset <= most) continue;
      most = local.dot(vertex) + offset;
      farthest = pose * vertex;
    }
  }
  return farthest;
}

double LinkHull::farthest_from(const Vector3& point) const {
  double most = 0;
  for (const auto& [mesh, pose] : elements_) {
    const Vector3 local = pose.inverse() * point;
    for (const Vector3& vertex : mesh->vertices)
      most = std::max(most, (vertex - local).squaredNorm());
  }
  return std::sqrt(most);
}

// Gilbert's iteration (SIAM J. Control, 1966): `nearest` stays in the hull, and each step tries a
// separating plane.
LinkHull::Gap LinkHull::distance_outside(const Vector3& point, double margin) const {
  constexpr int most_steps = 2000;
  Vector3 nearest = support(point - middle());
  double proved = 0;
  for (int step = 0; step < most_steps; ++step) {
    const Vector3 gap = point - nearest;
    if (gap.norm() <= margin || proved > 0.95 * gap.norm()) break;
    const Vector3 edge = support(gap) - nearest;
    proved = std::max(proved, (gap - edge).dot(gap) / gap.norm());
    if (edge.dot(gap) <= 0) break;
    nearest += edge * std::min(1.0, edge.dot(gap) / edge.squaredNorm());
  }
  return {proved, nearest};
}

std::vector<SpreadLimit> spread_limits(const LinkHull& hull, const WrittenInertial& inertial,
                                       double margin, bool inside) {
  // For any p, the mean of |x - c|² is that of |x - p|² less |c - p|².
  const Vector3 center = inertial.center();
  const Vector3 middle = hull.middle();
  const double off = inside ? std::max(0.0, (center - middle).norm() - margin) : 0;
  const double reach = hull.farthest_from(middle) + margin;
  std::vector<SpreadLimit> limits{{Matrix3::Identity() / 2, reach * reach - off * off}};

  // Along a line, mass between a and b with its centre at c has a variance of at most
  // (b - c)(c - a), since the mean of (b - x)(x - a) is that less the variance, and not negative.
  const Matrix3 own_axes = inertial.axes();
  for (const Matrix3& axes : {Matrix3(own_axes * principal_inertia(inertial.tensor()).axes),
                              Matrix3(Matrix3::Identity())}) {
    for (int i = 0; i < 3; ++i) {
      const Vector3 axis = axes.col(i);
      const double high = axis.dot(hull.support(axis)) + margin;
      const double low = axis.dot(hull.support(-axis)) - margin;
      const double at = inside ? std::clamp(axis.dot(center), low + margin / 2,
                                            std::max(low + margin / 2, high - margin / 2))
                               : (low + high) / 2;
      limits.push_back(
          {spread_weights(own_axes.transpose() * axis), (high - at) * (at - low), axis});
    }
  }
  return limits;
}

bool is_degenerate(const WrittenInertial& inertial) {
  const Vector3 moments = principal_inertia(inertial.tensor()).moments;
  const double noise = 1e-14 * moments[2];
  return moments[0] <= noise || moments[2] - moments[1] - moments[0] > noise;
}

std::optional<Finding> fault_of_tensor(const WrittenInertial& inertial) {
  const auto [moments, axes] = principal_inertia(inertial.tensor());
  const Matrix3 steps = rounding_of(inertial).tensor;
  const double noise = 1e-6 * moments.cwiseAbs().sum();
  const bool negative_entry = inertial.tensor().diagonal().minCoeff() < -noise;
  if (negative_entry ||
      moments[0] < -noise - slack_of(axes.col(0) * axes.col(0).transpose(), steps)) {
    return Finding{"not_positive_definite",
                   fmt::format("a principal moment is negative: {} kg·m²", rounded(moments[0], 4))};
  }
  // The left side is minus the second moment along the last axis: see spread_weights.
  if ((moments[2] - moments[1] - moments[0]) / 2 >
      noise + slack_of(spread_weights(axes.col(2)), steps)) {
    return Finding{
        "triangle_inequality",
        fmt::format("the principal moment {} is more than the other two, {} + {}",
                    rounded(moments[2], 4), rounded(moments[1], 4), rounded(moments[0], 4))};
  }
  return std::nullopt;
}

std::vector<Finding> faults_within(const LinkHull& hull, const WrittenInertial& inertial) {
  invariant(!hull.empty() && inertial.mass.value > 0, "a mass is held against some geometry");
  const Rounding rounding = rounding_of(inertial);
  const double margin = hull.margin() + rounding.center;
  const Vector3 center = inertial.center();
  std::vector<Finding> faults;
  const double outside = hull.distance_outside(center, margin).distance;
  const bool inside = outside <= margin;
  if (!inside) {
    faults.push_back(
        {.code = "center_outside_hull",
         .message = fmt::format("the centre of mass is {} m outside the geometry's convex hull",
                                rounded(outside, 2)),
         .count = 1,
         .size = outside,
         .places = {Bounds(center)}});
  }

  const Matrix3 tensor = inertial.tensor();
  const double mass = inertial.mass.value * (1 + rounding.mass);
  for (const auto& [weights, limit, along] : spread_limits(hull, inertial, margin, inside)) {
    const double variance =
        (weights.cwiseProduct(tensor).sum() - slack_of(weights, rounding.tensor)) / mass;
    if (variance <= limit) continue;
    const std::string what =
        along ? fmt::format("the spread of the mass along ({:.2f}, {:.2f}, {:.2f})",
                            along->x() + 0.0, along->y() + 0.0, along->z() + 0.0)
              : "the radius of gyration";
    faults.push_back(
        {.code = "larger_than_geometry",
         .message = fmt::format("{} is at least {} m, and the geometry allows {} m", what,
                                rounded(std::sqrt(variance), 4), rounded(std::sqrt(limit), 4)),
         .count = 1,
         .size = std::sqrt(variance) - std::sqrt(limit)});
    break;
  }
  return faults;
}

}  // namespace inertia::robot
