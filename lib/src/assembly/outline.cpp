#include "assembly/outline.hpp"

#include <algorithm>
#include <cmath>

#include "primitives/shape.hpp"

namespace inertia {
namespace {

// The largest product of the unit vector `direction` with a point of a curved shape.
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

void add_balls(const Piece& piece, const Pose& pose, ContactShape& shape) {
  for (const PlacedPart& member : piece.members) {
    if (!member.subtracted) add_balls(*member.piece, pose * member.pose, shape);
  }
  if (!piece.outline) return;
  for (const ContactShape::Ball& ball : piece.outline->contact.balls)
    shape.balls.push_back({pose.rotation * ball.center + pose.position, ball.radius});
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

Outline outline_of_mesh(const Mesh& mesh, const Options& options, const Analysis& analysis) {
  return {analysis.bounds,
          corners_within(mesh, options.scale * metres_per(analysis.units), analysis.bounds)};
}

Outline outline_of_primitive(const Primitive& primitive) {
  const Bounds bounds = primitive.bounds();
  if (find_shape(primitive.shape()).info.curved) return {.bounds = bounds, .curved = primitive};
  return {bounds, corners_within(primitive.mesh(), Vector3::Ones(), bounds)};
}

Bounds BoundsFinder::of(const Piece& piece, const Pose& pose) {
  Bounds bounds;
  for (const PlacedPart& member : piece.members) {
    if (!member.subtracted) bounds.extend(of(*member.piece, pose * member.pose));
  }
  if (!piece.outline) return bounds;
  const Outline& outline = *piece.outline;
  const Matrix3 rotation = pose.rotation.toRotationMatrix();
  if (rotation == Matrix3::Identity()) {
    bounds = outline.bounds;
  } else if (outline.curved) {
    const Vector3 half_size = outline.bounds.max();
    for (int i = 0; i < 3; ++i) {
      bounds.min()[i] = -reach_along(*outline.curved, half_size, -rotation.row(i));
      bounds.max()[i] = reach_along(*outline.curved, half_size, rotation.row(i));
    }
  } else if (turned_corners_ < most_turned_corners && !outline.corners.empty()) {
    turned_corners_ += outline.corners.size();
    for (const Vector3& corner : outline.corners) bounds.extend(Vector3(rotation * corner));
  } else {
    const Vector3 center = rotation * outline.bounds.center();
    const Vector3 half_size = rotation.cwiseAbs() * outline.bounds.sizes() / 2;
    bounds = Bounds(Vector3(center - half_size), Vector3(center + half_size));
  }
  return bounds.translate(pose.position);
}

ContactShape contact_shape_of(const Piece& piece) {
  ContactShape shape;
  add_balls(piece, {}, shape);
  return shape;
}

}  // namespace inertia
