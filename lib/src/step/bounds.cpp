// Open CASCADE's own tight box searches a torus or a spline with a particle swarm, which takes
// longer than reading the file. The triangles already tell where to look.

#include "step/bounds.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRep_Tool.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_MapOfShape.hxx>
#include <array>
#include <cmath>

namespace inertia::step {
namespace {

bool covers(const Poly_Triangulation& triangles, const gp_XY& uv) {
  for (int t = 1; t <= triangles.NbTriangles(); ++t) {
    std::array<gp_XY, 3> to;
    for (int i = 0; i < 3; ++i) to[i] = triangles.UVNode(triangles.Triangle(t)(i + 1)).XY() - uv;
    const std::array sides{to[0] ^ to[1], to[1] ^ to[2], to[2] ^ to[0]};
    const double whole = sides[0] + sides[1] + sides[2];
    const double least = -1e-9 * whole * whole;
    if (whole != 0 && sides[0] * whole >= least && sides[1] * whole >= least &&
        sides[2] * whole >= least)
      return true;
  }
  return false;
}

/// Climbs along an axis by Newton's method, from the highest vertex, for as long as it is on the
/// face.
void add_summit(const TopoDS_Face& face, int axis, double sign, Bnd_Box& bounds) {
  TopLoc_Location location;
  const Poly_Triangulation& triangles = *BRep_Tool::Triangulation(face, location);
  gp_XY uv;
  double highest = -HUGE_VAL;
  for (int i = 1; i <= triangles.NbNodes(); ++i) {
    const double height = sign * triangles.Node(i).Transformed(location).Coord(axis);
    if (height <= highest) continue;
    highest = height;
    uv = triangles.UVNode(i).XY();
  }
  const BRepAdaptor_Surface surface(face, false);
  for (int round = 0; round < 6 && covers(triangles, uv); ++round) {
    gp_Pnt point;
    std::array<gp_Vec, 5> derivatives;
    auto& [u, v, uu, vv, mixed] = derivatives;
    surface.D2(uv.X(), uv.Y(), point, u, v, uu, vv, mixed);
    bounds.Add(point);
    // The damping is for a ridge, along which the height does not change.
    const double damping = sign * 1e-9 * (std::abs(uu.Coord(axis)) + std::abs(vv.Coord(axis)));
    const double a = uu.Coord(axis) - damping;
    const double b = mixed.Coord(axis);
    const double c = vv.Coord(axis) - damping;
    if (!(a * c - b * b > 0)) return;
    uv -= gp_XY(c * u.Coord(axis) - b * v.Coord(axis), a * v.Coord(axis) - b * u.Coord(axis)) /
          (a * c - b * b);
  }
}

}  // namespace

Bnd_Box true_bounds(std::span<const MeshedFace> faces, const Bnd_Box& vertices) {
  Bnd_Box bounds = vertices;
  TopTools_MapOfShape edges_seen;
  for (const auto& [face, box, sag] : faces) {
    const GeomAbs_SurfaceType type = BRepAdaptor_Surface(face, false).GetType();
    const bool is_ruled =
        type == GeomAbs_Cylinder || type == GeomAbs_Cone || type == GeomAbs_SurfaceOfExtrusion;
    const gp_XYZ below = box.CornerMin().XYZ() - vertices.CornerMin().XYZ();
    const gp_XYZ above = vertices.CornerMax().XYZ() - box.CornerMax().XYZ();
    bool is_outermost = false;
    for (int side = 0; side < 6; ++side) {
      const int axis = 1 + side / 2;
      if ((side % 2 == 0 ? below : above).Coord(axis) > 2 * sag) continue;
      is_outermost = true;
      if (!is_ruled) add_summit(face, axis, side % 2 == 0 ? -1 : 1, bounds);
    }
    for (TopExp_Explorer edges(face, TopAbs_EDGE); is_outermost && edges.More(); edges.Next()) {
      if (edges_seen.Add(edges.Current()))
        BRepBndLib::AddOptimal(edges.Current(), bounds, false, false);
    }
  }
  return bounds;
}

}  // namespace inertia::step
