#include "geometry/hull.hpp"

#include <vector>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/convex_hull_3.h>

namespace inertia {

TriangleMesh convex_hull(const TriangleSpan& triangles) {
  const TriangleMesh welded = weld(triangles);
  std::vector<bool> taken(welded.vertices.size());
  std::vector<Vector3> cloud;
  for (const Index corner : welded.corners) {
    if (!taken[corner]) cloud.push_back(welded.vertices[corner]);
    taken[corner] = true;
  }
  return convex_hull(cloud);
}

TriangleMesh convex_hull(const std::vector<Vector3>& cloud) {
  using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
  std::vector<Point> points;
  points.reserve(cloud.size());
  for (const Vector3& p : cloud) points.emplace_back(p.x(), p.y(), p.z());
  // Not the overload for indexed triangles: in CGAL 5.5 that builds its planes in rounded doubles.
  CGAL::Surface_mesh<Point> surface;
  CGAL::convex_hull_3(points.begin(), points.end(), surface);
  TriangleMesh hull;
  for (const Point& p : surface.points()) hull.vertices.emplace_back(p.x(), p.y(), p.z());
  for (const auto face : surface.faces()) {
    for (const auto vertex : surface.vertices_around_face(surface.halfedge(face))) {
      hull.corners.push_back(vertex.idx());
    }
  }
  return hull;
}

}  // namespace inertia
