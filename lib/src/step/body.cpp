#include "step/body.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Edge.hxx>
#include <algorithm>
#include <cmath>
#include <utility>

#include "step/integral.hpp"

namespace inertia::step {
namespace {

/// Chords stray from a face by at most this share of the body's size, and turn by this angle.
constexpr double coarse_deflection = 2e-3;
constexpr double coarse_angle = 0.5;
constexpr double fine_angle = 0.25;
constexpr double fineness_of_broken = 1e-3;
/// With more of its volume in doubt, a body's triangles know better.
constexpr double largest_doubt = 0.02;

Point as_point(const gp_XYZ& point) { return {point.X(), point.Y(), point.Z()}; }
gp_XYZ as_xyz(const Point& point) { return {point[0], point[1], point[2]}; }
Eigen::Map<Eigen::Matrix4d> matrix_in(Moments& moments) {
  return Eigen::Map<Eigen::Matrix4d>(moments.data());
}

struct CurvedFace {
  TopoDS_Face face;
  /// Of its vertices, and how far the face may reach beyond that.
  Bnd_Box box;
  double sag = 0;
};

class Tessellation {
 public:
  Tessellation(const TopoDS_Shape& shape, const gp_XYZ& origin, double deflection, double angle) {
    IMeshTools_Parameters parameters;
    parameters.Deflection = parameters.DeflectionInterior = std::max(deflection, 1e-6);
    parameters.Angle = angle;
    parameters.AngleInterior = 2 * angle;
    // A hole far smaller than the deflection would collapse.
    parameters.AdjustMinSize = true;
    BRepTools::Clean(shape);
    const BRepMesh_IncrementalMesh mesher(shape, parameters);
    body_.values.origin = as_point(origin);
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
      const TopoDS_Face& face = TopoDS::Face(faces.Current());
      if (face.Orientation() == TopAbs_FORWARD || face.Orientation() == TopAbs_REVERSED) add(face);
    }
  }

  bool is_empty() const { return body_.corners.empty(); }
  double volume() const { return volume_; }

  Body finished() && {
    Bnd_Box bounds = box_;
    for (const auto& [face, box, sag] : curved_) {
      const gp_XYZ below = box.CornerMin().XYZ() - box_.CornerMin().XYZ();
      const gp_XYZ above = box_.CornerMax().XYZ() - box.CornerMax().XYZ();
      if (std::min({below.X(), below.Y(), below.Z(), above.X(), above.Y(), above.Z()}) > 2 * sag)
        continue;
      Bnd_Box true_box;
      BRepBndLib::AddOptimal(face, true_box, false, false);
      Bnd_Box widest = box;
      widest.Enlarge(3 * sag + BRep_Tool::Tolerance(face));
      if (true_box.IsVoid() || widest.IsOut(true_box.CornerMin()) ||
          widest.IsOut(true_box.CornerMax()))
        continue;
      bounds.Add(true_box);
    }
    body_.values.low = as_point(bounds.CornerMin().XYZ());
    body_.values.high = as_point(bounds.CornerMax().XYZ());
    return std::move(body_);
  }

 private:
  void add(const TopoDS_Face& face) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation)& triangles = BRep_Tool::Triangulation(face, location);
    if (triangles.IsNull() || triangles->NbTriangles() == 0) return;
    const BRepAdaptor_Surface surface(face, false);
    const bool is_flat = surface.GetType() == GeomAbs_Plane;
    const auto first = static_cast<std::uint32_t>(body_.vertices.size());
    CurvedFace curved{face};
    for (int i = 1; i <= triangles->NbNodes(); ++i) {
      const gp_Pnt point = triangles->Node(i).Transformed(location.Transformation());
      body_.vertices.push_back(as_point(point.XYZ()));
      curved.box.Add(point);
    }
    box_.Add(curved.box);
    const gp_XYZ origin = as_xyz(body_.values.origin);
    for (int t = 1; t <= triangles->NbTriangles(); ++t) {
      std::array<int, 3> nodes{};
      triangles->Triangle(t).Get(nodes[0], nodes[1], nodes[2]);
      if (face.Orientation() == TopAbs_REVERSED) std::swap(nodes[1], nodes[2]);
      std::array<gp_XYZ, 3> corners;
      for (int i = 0; i < 3; ++i) {
        body_.corners.push_back(first + nodes[i] - 1);
        corners[i] = as_xyz(body_.vertices[body_.corners.back()]) - origin;
      }
      const gp_XYZ normal = (corners[1] - corners[0]).Crossed(corners[2] - corners[0]) / 2;
      volume_ += corners[0].Dot(normal) / 3;
      double sag = 0;
      for (int i = 0; i < 3 && !is_flat; ++i) {
        const int j = (i + 1) % 3;
        const gp_XY uv = (triangles->UVNode(nodes[i]).XY() + triangles->UVNode(nodes[j]).XY()) / 2;
        sag = std::max(sag, add_sag(surface, uv, (corners[i] + corners[j]) / 2, normal / 3));
      }
      body_.sags.push_back(static_cast<float>(sag));
      curved.sag = std::max(curved.sag, sag);
    }
    if (curved.sag > 0) curved_.push_back(std::move(curved));
  }

  /// The heights at the middles of a triangle's sides integrate a quadratic exactly.
  double add_sag(const BRepAdaptor_Surface& surface, const gp_XY& uv, const gp_XYZ& middle,
                 const gp_XYZ& area) {
    gp_Pnt point;
    gp_Vec along_u;
    gp_Vec along_v;
    surface.D1(uv.X(), uv.Y(), point, along_u, along_v);
    gp_XYZ normal = along_u.XYZ().Crossed(along_v.XYZ());
    if (!(normal.Modulus() > 1e-12 * (along_u.SquareMagnitude() + along_v.SquareMagnitude())))
      return 0;
    normal /= normal.Modulus();
    if (surface.Face().Orientation() == TopAbs_REVERSED) normal.Reverse();
    const double height = (point.XYZ() - as_xyz(body_.values.origin) - middle).Dot(normal);
    const Eigen::Vector4d place(middle.X(), middle.Y(), middle.Z(), 1);
    matrix_in(body_.values.beyond_chords) += height * area.Dot(normal) * place * place.transpose();
    body_.values.between_chords += std::abs(height) * area.Modulus();
    return std::abs(height);
  }

  Body body_;
  Bnd_Box box_;
  double volume_ = 0;
  std::vector<CurvedFace> curved_;
};

}  // namespace

bool is_closed(const TopoDS_Shape& shape) {
  TopTools_DataMapOfShapeInteger uses;
  for (TopExp_Explorer edges(shape, TopAbs_EDGE); edges.More(); edges.Next()) {
    const TopoDS_Edge& edge = TopoDS::Edge(edges.Current());
    const TopAbs_Orientation sense = edge.Orientation();
    if (BRep_Tool::Degenerated(edge) || sense == TopAbs_INTERNAL || sense == TopAbs_EXTERNAL)
      continue;
    if (!uses.IsBound(edge)) uses.Bind(edge, 0);
    uses(edge) += sense == TopAbs_FORWARD ? 1 : -1;
  }
  return std::all_of(uses.cbegin(), uses.cend(), [](int balance) { return balance == 0; });
}

std::optional<Body> body_of(const TopoDS_Shape& shape, BodyKind kind,
                            std::optional<double> fineness) {
  Bnd_Box box;
  BRepBndLib::Add(shape, box, false);
  if (box.IsVoid() || box.IsOpen()) return std::nullopt;
  const gp_XYZ origin = (box.CornerMin().XYZ() + box.CornerMax().XYZ()) / 2;
  const double size = std::sqrt(box.SquareExtent());
  Tessellation triangles(shape, origin, coarse_deflection * size, coarse_angle);
  if (triangles.is_empty()) return std::nullopt;
  const FaceIntegrals whole =
      integrate_faces(shape, origin, size / 2, std::abs(triangles.volume()));
  const double volume = whole.volume(3, 3);
  if (kind != BodyKind::sheets && !(whole.doubt < largest_doubt * std::abs(volume)))
    kind = BodyKind::broken;
  const bool is_sound = kind == BodyKind::solid || kind == BodyKind::sewn;
  if (is_sound && volume < 0) return body_of(shape.Reversed(), kind, fineness);

  if (kind == BodyKind::broken && !fineness) fineness = fineness_of_broken;
  if (fineness) {
    // The two sides of a thin wall stray alike, so it takes less than its thickness suggests.
    const double depth = is_sound ? std::max(volume / whole.area(3, 3), size / 50) : size / 20;
    triangles = Tessellation(shape, origin, *fineness * depth, fine_angle);
    if (triangles.is_empty()) return std::nullopt;
  }
  Body body = std::move(triangles).finished();
  body.values.kind = kind;
  matrix_in(body.values.volume) = whole.volume;
  matrix_in(body.values.area) = whole.area;
  body.values.doubt = whole.doubt;
  return body;
}

}  // namespace inertia::step
