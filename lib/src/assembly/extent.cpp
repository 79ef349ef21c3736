#include "assembly/extent.hpp"

#include <algorithm>
#include <cmath>

#include "primitives/shape.hpp"

namespace inertia {
namespace {

// The support function: the largest product of the unit vector `direction` with a point of a curved
// shape.
double reach_along(const Primitive& primitive, const Vector3& half_size, const Vector3& direction) {
  const std::string& shape = primitive.shape();
  const auto length = [&](const char* name) { return primitive.dimensions().at(name).front(); };
  const double across = direction.head<2>().norm();
  const double top = half_size.z() * direction.z();
  if (shape == "sphere" || shape == "spherical-shell" || shape == "ellipsoid")
    return half_size.cwiseProduct(direction).stableNorm();
  if (shape == "hemisphere") return length("radius") * (direction.z() > 0 ? 1 : across) - top;
  if (shape == "capsule") return length("radius") + std::abs(length("height") / 2 * direction.z());
  if (shape == "torus") return length("radius") * across + length("tube_radius");
  if (shape == "cone") return std::max(length("radius") * across - top, top);
  if (shape == "frustum")
    return std::max(length("radius") * across - top, length("top_radius") * across + top);
  return half_size.x() * across + std::abs(top);
}

void add_balls(const AnalyzedShape& shape, const Pose& pose, ContactShape& contact) {
  for (const PlacedPart& member : shape.members) {
    if (!member.subtracted) add_balls(*member.shape, pose * member.pose, contact);
  }
  if (!shape.extent) return;
  for (const ContactShape::Ball& ball : shape.extent->contact.balls)
    contact.balls.push_back({pose * ball.center, ball.radius});
}

// Pressing a point into the bounds takes away sheets that were left out, and a plate's thickness.
std::vector<Vector3> corners_within(const Mesh& mesh, const Vector3& factors, const Bounds& box) {
  std::vector<bool> used(mesh.vertices.size());
  for (const std::uint32_t corner : mesh.corners) used[corner] = true;
  std::vector<Vector3> corners;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    corners.emplace_back(
        mesh.vertices[i].cwiseProduct(factors).cwiseMax(box.min()).cwiseMin(box.max()));
  }
  return corners;
}

}  // namespace

Extent extent_of_mesh(const Mesh& mesh, const Options& options, const Analysis& analysis) {
  return {analysis.bounds,
          corners_within(mesh, options.scale * metres_per(analysis.units), analysis.bounds)};
}

Extent extent_of_primitive(const Primitive& primitive) {
  const Bounds bounds = primitive.bounds();
  if (find_shape(primitive.shape()).info.curved) return {.bounds = bounds, .curved = primitive};
  return {bounds, corners_within(primitive.mesh(), Vector3::Ones(), bounds)};
}

Bounds box_around(const Bounds& box, const Pose& pose) {
  if (box.isEmpty()) return box;
  const Matrix3 rotation = pose.rotation.toRotationMatrix();
  const Vector3 center = rotation * box.center() + pose.position;
  const Vector3 half_size = rotation.cwiseAbs() * box.sizes() / 2;
  return {Vector3(center - half_size), Vector3(center + half_size)};
}

Bounds BoundsFinder::of(const AnalyzedShape& shape, const Pose& pose) {
  Bounds bounds;
  for (const PlacedPart& member : shape.members) {
    if (!member.subtracted) bounds.extend(of(*member.shape, pose * member.pose));
  }
  if (!shape.extent) return bounds;
  const Extent& extent = *shape.extent;
  const Matrix3 rotation = pose.rotation.toRotationMatrix();
  if (rotation == Matrix3::Identity()) {
    bounds = extent.bounds;
  } else if (extent.curved) {
    const Vector3 half_size = extent.bounds.max();
    for (int i = 0; i < 3; ++i) {
      bounds.min()[i] = -reach_along(*extent.curved, half_size, -rotation.row(i));
      bounds.max()[i] = reach_along(*extent.curved, half_size, rotation.row(i));
    }
  } else if (turned_corners_ < most_turned_corners && !extent.corners.empty()) {
    turned_corners_ += extent.corners.size();
    for (const Vector3& corner : extent.corners) bounds.extend(Vector3(rotation * corner));
  } else {
    bounds = box_around(extent.bounds, {.rotation = pose.rotation});
  }
  return bounds.translate(pose.position);
}

ContactShape contact_shape_of(const AnalyzedShape& shape) {
  ContactShape contact;
  add_balls(shape, {}, contact);
  return contact;
}

}  // namespace inertia
