#include "assembly/contact_shape.hpp"

#include <algorithm>

#include "analyze/cad_tessellated.hpp"
#include "analyze/negative_volumes.hpp"
#include "geometry/hull.hpp"
#include "overlaps/boundary.hpp"
#include "primitives/shape.hpp"
#include "solid/solid.hpp"

namespace inertia {
namespace {

constexpr int contact_segments = 128;

// Sorted, because the order of a hull's vertices may differ from run to run.
ContactShape shape_of_points(std::vector<Vector3> points) {
  std::sort(points.begin(), points.end(), [](const Vector3& a, const Vector3& b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
  });
  points.erase(std::unique(points.begin(), points.end()), points.end());
  ContactShape shape;
  for (const Vector3& point : points) shape.balls.push_back({point});
  return shape;
}

std::vector<Vector3> hull_corners(const Mesh& mesh, const Options& options) {
  if (mesh.cad) {
    const Mesh faces = finely_tessellated(mesh, options.shell.has_value());
    if (faces.face_ends.empty()) return convex_hull({faces.vertices, faces.corners}).vertices;
  }
  if (const CutMesh cut = cut_negative_volumes(mesh, {}); cut.mesh)
    return hull_corners(*cut.mesh, options);
  if (options.shell) {
    // A shell may enclose nothing. Only the corners matter here, not how they are joined.
    std::vector<Index> fans;
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
      const auto face = mesh.face(i);
      for (std::size_t k = 2; k < face.size(); ++k)
        fans.insert(fans.end(), {face[0], face[k - 1], face[k]});
    }
    return convex_hull({mesh.vertices, fans}).vertices;
  }
  const Solid solid(mesh,
                    {.even_odd = options.fill_rule == FillRule::even_odd,
                     .exact_overlap_test = options.exact || options.exact_overlap_test,
                     .seed = options.seed},
                    find_boundary);
  return convex_hull(solid.ray_target().triangles).vertices;
}

}  // namespace

ContactShape contact_shape_of(const Mesh& mesh, const Options& options) {
  const Vector3 factors =
      options.scale * metres_per(options.units.value_or(mesh.units.value_or(Unit::metre)));
  std::vector<Vector3> points = hull_corners(mesh, options);
  for (Vector3& point : points) point = point.cwiseProduct(factors);
  return shape_of_points(points);
}

ContactShape contact_shape_of(const Primitive& primitive) {
  const std::string& shape = primitive.shape();
  const auto length = [&](const char* name) { return primitive.dimensions().at(name).front(); };
  if (shape == "sphere" || shape == "spherical-shell")
    return {{{Vector3::Zero(), length("radius")}}};
  if (shape == "capsule") {
    const Vector3 top(0, 0, length("height") / 2);
    return {{{-top, length("radius")}, {top, length("radius")}}};
  }
  Mesh mesh = primitive.mesh(contact_segments);
  if (!find_shape(shape).info.thin)
    return shape_of_points(convex_hull({mesh.vertices, mesh.corners}).vertices);
  // Pressing the mesh into the shape's bounds takes away the thickness that it was given.
  const Bounds bounds = primitive.bounds();
  for (Vector3& point : mesh.vertices) point = point.cwiseMax(bounds.min()).cwiseMin(bounds.max());
  return shape_of_points(mesh.vertices);
}

}  // namespace inertia
