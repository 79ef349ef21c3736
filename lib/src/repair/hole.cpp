#include "repair/hole.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace inertia {
namespace {

/// In radians. Any bend past a right angle counts as this.
constexpr double steepest_bend = 1.6;

/// How the faces round a hole meet its cap, as means along the rim.
struct RimShape {
  double perimeter = 0;
  /// Of tan(φ/2), where the surface bends by φ to go on as the cap: inward, and outward.
  double convex = 0;
  double concave = 0;
  /// Of that angle itself, either way.
  double bend = 0;
  /// Of sin² of the angle by which the rim itself climbs out of the hole's plane.
  double raggedness = 0;
};

/// `normal` is that of the whole cap, or zero if it faces no one way.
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
          edge.norm() * std::tan(std::min(bend, steepest_bend) / 2);
      shape.bend += edge.norm() * std::min(bend, 2.1);
      shape.raggedness += edge.norm() * std::pow(edge.normalized().dot(normal), 2);
      shape.perimeter += edge.norm();
    }
  }
  for (double* mean : {&shape.convex, &shape.concave, &shape.bend, &shape.raggedness})
    *mean /= shape.perimeter;
  return shape;
}

/// The factors were fitted to robots' meshes that were cut open (bench/open_meshes.py).
void estimate_depths(const RimShape& rim, const ModelScale& model, CappedHole& hole) {
  const double radius = 2 * hole.area / rim.perimeter;
  const double warp = std::min(hole.warp, radius);
  // A surface does not go on smoothly from a square edge: it is a flat face that is missing.
  const double smooth =
      std::clamp(std::min(0.99 - rim.convex - rim.concave, 1.56 - rim.bend) / 0.06, 0.0, 1.0);
  // A rough rim ends short of the lost face by about half its slab. Where the slab is thick, that
  // is the hole's shape and no roughness.
  const double thin = std::min(hole.warp, 0.04 * hole.bounds.diagonal().norm() - hole.warp);
  const double thick = std::min(warp, (0.6 + 0.4 * smooth) * (0.08 * radius + 0.13 * warp));
  double roughness = std::max(0.62 * std::max(thin, thick), std::min(12 * warp, 0.016 * radius));
  roughness += (0.8 + 1.8 * smooth) * std::min(rim.raggedness, 0.25) * rim.raggedness * radius;
  // A spherical cap that meets the rim at the angle φ is radius × tan(φ/2) / 2 deep on average. But
  // the flatter the rim, the surer that the lost face was flat too.
  const auto bulge = [&](double bend) {
    return smooth * std::min({0.6 * bend * radius, 0.1 * radius, 10 * warp});
  };
  hole.rise = roughness + bulge(rim.convex);
  hole.sag = roughness + bulge(rim.concave);
  if (rim.perimeter < 20 * radius) return;
  // A step across a slit is convex on one bank and concave on the other. Each bank has half the
  // perimeter, and so goes round a patch of about its square over 16π.
  const double patch_area =
      std::min(rim.perimeter * rim.perimeter / 50, model.size * model.size / 4);
  const double step = std::min(rim.convex, rim.concave) * std::min(radius, 0.005 * model.size);
  hole.displaced = 2.5 * step * patch_area;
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
  estimate_depths(rim, model, hole);
  return hole;
}

}  // namespace inertia
