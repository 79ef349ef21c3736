#include "repair/hole.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace inertia {
namespace {

/// How the faces round a hole meet its cap, as means along the rim.
struct RimShape {
  double perimeter = 0;
  /// Of tan(φ/2), where the surface bends by φ to go on as the cap: inward, and outward.
  double convex = 0;
  double concave = 0;
  /// Of sin² of the angle by which the rim itself climbs out of the hole's plane.
  double raggedness = 0;
};

RimShape shape_of_rim(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                      std::span<const Index> rims, const TriangleSpan& cap, const Vector3& normal) {
  std::map<std::pair<Index, Index>, Index> along;
  for (Index t = 0; normal.isZero(0) && t < cap.size(); ++t) {
    for (Index i = 0; i < 3; ++i)
      along[{cap.corners[3 * t + i], cap.corners[3 * t + (i + 1) % 3]}] = t;
  }
  RimShape shape;
  for (const Index l : rims) {
    const std::vector<Index>& ids = loops[l].vertices;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Index next = ids[(i + 1) % ids.size()];
      const Vector3 edge = mesh.vertices[next] - mesh.vertices[ids[i]];
      const auto own = along.find({ids[i], next});
      const Vector3 of_cap = own == along.end() ? normal : normal_of(cap[own->second]);
      const Vector3 of_face = normal_of(mesh[loops[l].beside[i]]);
      const Vector3 axis = of_cap.cross(of_face);
      const double bend = std::atan2(axis.norm(), of_cap.dot(of_face));
      (axis.dot(edge) >= 0 ? shape.convex : shape.concave) +=
          edge.norm() * std::tan(std::min(bend, 1.6) / 2);
      shape.raggedness += edge.norm() * std::pow(edge.normalized().dot(normal), 2);
      shape.perimeter += edge.norm();
    }
  }
  for (double* mean : {&shape.convex, &shape.concave, &shape.raggedness}) *mean /= shape.perimeter;
  return shape;
}

}  // namespace

CappedHole describe_hole(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                         std::span<const Index> rims, std::span<const Index> cap,
                         const ModelScale& model) {
  const TriangleSpan triangles{mesh.vertices, cap};
  const Loop& first = loops[rims.front()];
  CappedHole hole{.shell = first.shell, .triangles = static_cast<Index>(triangles.size())};
  Vector3 vector_area = Vector3::Zero();
  double perimeter = 0;
  for (const Index l : rims) {
    vector_area += loops[l].vector_area;
    perimeter += loops[l].perimeter;
  }
  for (std::size_t t = 0; t < triangles.size(); ++t) hole.area += area_of(triangles[t]);
  hole.has_area = hole.area > 1e-15 * model.size * perimeter;
  if (!hole.has_area) return hole;

  const Slab slab = slab_around(mesh.vertices, cap, first.slab.normal);
  hole.bounds = slab.bounds;
  hole.is_flat = slab.is_flat(model);
  // Any cap across the same outline stays within its slab.
  hole.warp = hole.rise = hole.sag = slab.thickness;
  if (hole.is_flat) return hole;

  const bool has_plane = vector_area.norm() > 0.5 * hole.area;
  const RimShape rim = shape_of_rim(mesh, loops, rims, triangles,
                                    has_plane ? vector_area.normalized() : Vector3::Zero().eval());
  const double radius = 2 * hole.area / perimeter;
  const double warp = std::min(slab.thickness, radius);
  const double steep = std::max(rim.convex, rim.concave);
  const double most = warp * (0.1 + 20 * rim.raggedness * rim.raggedness +
                              30 * std::pow(std::max(0.0, 1 - steep / 0.8), 2));
  const double base = 0.1 * warp;
  hole.rise = base + std::min(0.9 * radius * rim.convex, most);
  hole.sag = base + std::min(0.9 * radius * rim.concave, most);
  return hole;
}

}  // namespace inertia
