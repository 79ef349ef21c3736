#include "step/body.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <ShapeUpgrade_ShapeDivideClosed.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Edge.hxx>
#include <algorithm>
#include <cmath>
#include <utility>

#include "step/bounds.hpp"
#include "step/integral.hpp"

namespace inertia::step {
namespace {

/// Chords stray from a face by at most this share of the body's size, and turn by this angle.
constexpr double coarse_deflection = 2e-3;
constexpr double coarse_angle = 0.5;
constexpr double fine_angle = 0.25;
/// The mesher's time grows much faster than the number of triangles on one face.
constexpr double most_face_triangles = 50'000;
constexpr double fineness_of_broken = 1e-3;
/// With more of its volume in doubt, a body's triangles know better.
constexpr double largest_doubt = 0.02;

Point as_point(const gp_XYZ& point) { return {point.X(), point.Y(), point.Z()}; }
gp_XYZ as_xyz(const Point& point) { return {point[0], point[1], point[2]}; }
Eigen::Map<Eigen::Matrix4d> matrix_in(Moments& moments) {
  return Eigen::Map<Eigen::Matrix4d>(moments.data());
}

class Tessellation {
 public:
  Tessellation(const TopoDS_Shape& shape, const gp_XYZ& origin, double deflection, double angle) {
    IMeshTools_Parameters parameters;
    parameters.Deflection = parameters.DeflectionInterior = std::max(deflection, 1e-6);
    // The default is taken from the environment.
    parameters.MeshAlgo = IMeshTools_MeshAlgoType_Watson;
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
  double area() const { return area_; }
  int largest_face() const { return largest_face_; }
  double between_chords() const { return body_.values.between_chords; }
  double untessellated() const { return body_.values.untessellated; }

  Body finished() && {
    const Bnd_Box bounds = true_bounds(curved_, box_);
    body_.values.low = as_point(bounds.CornerMin().XYZ());
    body_.values.high = as_point(bounds.CornerMax().XYZ());
    return std::move(body_);
  }

 private:
  void add(const TopoDS_Face& face) {
    TopLoc_Location location;
    const Handle(Poly_Triangulation)& triangles = BRep_Tool::Triangulation(face, location);
    if (triangles.IsNull() || triangles->NbTriangles() == 0) {
      add_skipped(face);
      return;
    }
    const BRepAdaptor_Surface surface(face, false);
    const bool is_flat = surface.GetType() == GeomAbs_Plane;
    const auto first = static_cast<std::uint32_t>(body_.vertices.size());
    MeshedFace curved{face};
    for (int i = 1; i <= triangles->NbNodes(); ++i) {
      const gp_Pnt point = triangles->Node(i).Transformed(location.Transformation());
      body_.vertices.push_back(as_point(point.XYZ()));
      curved.box.Add(point);
    }
    box_.Add(curved.box);
    largest_face_ = std::max(largest_face_, triangles->NbTriangles());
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
      area_ += normal.Modulus();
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

  /// Half a ball has the most volume under a face of its area: 0.133 times that to the power 1.5.
  void add_skipped(const TopoDS_Face& face) {
    GProp_GProps area;
    BRepGProp::SurfaceProperties(face, area);
    body_.values.untessellated += 0.133 * std::pow(std::abs(area.Mass()), 1.5);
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
  double area_ = 0;
  int largest_face_ = 0;
  std::vector<MeshedFace> curved_;
};

/// The mesher gives up on some faces that close on themselves, such as cones, but not on their
/// halves.
Tessellation tessellated(const TopoDS_Shape& shape, const gp_XYZ& origin, double deflection,
                         double angle) {
  Tessellation whole(shape, origin, deflection, angle);
  if (whole.untessellated() <= std::pow(deflection, 3)) return whole;
  ShapeUpgrade_ShapeDivideClosed halves(BRepBuilderAPI_Copy(shape).Shape());
  halves.Perform();
  Tessellation other(halves.Result(), origin, deflection / 2, angle);
  return other.untessellated() < whole.untessellated() && !other.is_empty() ? other : whole;
}

/// Refines until the mean distance of the faces from their triangles is `fineness` of `depth`. Most
/// bodies are largely flat, and get there long before the deflection is that small.
Tessellation finely_tessellated(const TopoDS_Shape& shape, const gp_XYZ& origin, double area,
                                double depth, double fineness) {
  double deflection = 16 * fineness * depth;
  for (int round = 1;; ++round) {
    Tessellation triangles = tessellated(shape, origin, deflection, fine_angle);
    const double error = std::max(triangles.between_chords() / (area * depth),
                                  std::abs(1 - triangles.area() / area));
    const double room = most_face_triangles / std::max(triangles.largest_face(), 1);
    if (error <= fineness || room < 1.5 || round == 3 || triangles.untessellated() > 0)
      return triangles;
    deflection /= std::min({1.5 * error / fineness, room, 32.0});
  }
}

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
  Tessellation triangles = tessellated(shape, origin, coarse_deflection * size, coarse_angle);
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
    triangles = finely_tessellated(shape, origin, whole.area(3, 3), depth, *fineness);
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
