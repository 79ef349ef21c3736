// The divergence theorem turns the moments of a volume into integrals over its faces: a monomial m
// of degree d has ∫ m dV = ∮ m (r·n) dA / (3 + d). Green's theorem turns each of those into one
// along the face's outline in its parameters: ∬ f du dv = ∮ (∫ f du) dv. Both of these integrals
// are split at the knots of splines, and refined until two rules agree.

#include "step/integral.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <Geom2dAdaptor_Curve.hxx>
#include <Geom2d_Curve.hxx>
#include <GeomAdaptor_Surface.hxx>
#include <Geom_Surface.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "step/quadrature.hpp"

namespace inertia::step {
namespace {

/// Of each piece of an outline, as a share of the body's volume.
constexpr double piece_tolerance = 1e-9;
constexpr int deepest_halving = 14;
/// After so many points on one face, nothing more is halved, and the doubt shows it.
constexpr long most_face_points = 3'000'000;
/// With more spans than this, each is short enough to try the smaller rule first.
constexpr std::size_t few_spans = 4;

/// The ten monomials times r·n, the same times |n|, and n, which sums to zero on a closed surface.
/// The last is the estimate of the error.
using Sums = Eigen::Array<double, 24, 1>;
constexpr int area_sums = 10;
constexpr int normal_sums = 20;
constexpr int error_sum = 23;

Sums terms_at(const gp_XYZ& r, const gp_XYZ& normal, double area) {
  Eigen::Array<double, 10, 1> monomials;
  monomials << 1, r.X(), r.Y(), r.Z(), r.X() * r.X(), r.Y() * r.Y(), r.Z() * r.Z(), r.X() * r.Y(),
      r.X() * r.Z(), r.Y() * r.Z();
  Sums sums;
  sums << r.Dot(normal) * monomials, area * monomials, normal.X(), normal.Y(), normal.Z(), 0;
  return sums;
}

double size_of_error(const Sums& error) {
  // The area only checks a tessellation, and its square root is slower to converge.
  const Sums sizes = error.abs();
  return std::max({sizes.head<10>().maxCoeff(), sizes.segment<3>(normal_sums).maxCoeff(),
                   1e-3 * sizes.segment<10>(area_sums).maxCoeff()});
}

Eigen::Matrix4d as_matrix(const double* sums, double radius, bool of_volume) {
  const auto factor = [&](int degree) {
    return of_volume ? std::pow(radius, 3 + degree) / (3 + degree) : std::pow(radius, 2 + degree);
  };
  Eigen::Matrix4d matrix;
  matrix << sums[4], sums[7], sums[8], sums[1], sums[7], sums[5], sums[9], sums[2], sums[8],
      sums[9], sums[6], sums[3], sums[1], sums[2], sums[3], sums[0];
  matrix.topLeftCorner<3, 3>() *= factor(2);
  matrix.topRightCorner<3, 1>() *= factor(1);
  matrix.bottomLeftCorner<1, 3>() *= factor(1);
  matrix(3, 3) *= factor(0);
  return matrix;
}

/// From `first` to `last`, with the knots between them. An angle is cut into quarter turns.
std::vector<double> breaks_of(double first, double last, bool is_angle,
                              const TColStd_Array1OfReal& knots) {
  std::vector<double> breaks{first};
  for (const double knot : knots) {
    if (knot > breaks.back() && knot < last) breaks.push_back(knot);
  }
  if (is_angle && breaks.size() == 1) {
    const double pieces =
        std::clamp(std::ceil((last - first) / std::numbers::pi * 1.99), 1.0, 64.0);
    for (int i = 1; i < pieces; ++i) breaks.push_back(first + (last - first) * i / pieces);
  }
  breaks.push_back(last);
  return breaks;
}

template <class Curve>
std::vector<double> breaks_of(const Curve& curve) {
  TColStd_Array1OfReal knots(1, curve.NbIntervals(GeomAbs_CN) + 1);
  curve.Intervals(knots, GeomAbs_CN);
  const bool is_angle = curve.GetType() == GeomAbs_Circle || curve.GetType() == GeomAbs_Ellipse;
  return breaks_of(curve.FirstParameter(), curve.LastParameter(), is_angle, knots);
}

/// In units of the body's radius, about its origin.
class FaceIntegrator {
 public:
  FaceIntegrator(const TopoDS_Face& face, const gp_XYZ& origin, double radius, double tolerance)
      : face_(TopoDS::Face(face.Oriented(TopAbs_FORWARD))),
        sign_(face.Orientation() == TopAbs_REVERSED ? -1 : 1),
        origin_(origin),
        radius_(radius),
        tolerance_(tolerance) {
    double u0 = 0;
    double u1 = 0;
    double v0 = 0;
    double v1 = 0;
    BRepTools::UVBounds(face_, u0, u1, v0, v1);
    surface_.Load(BRep_Tool::Surface(face_), u0, u1, v0, v1);
    TColStd_Array1OfReal u_knots(1, surface_.NbUIntervals(GeomAbs_CN) + 1);
    TColStd_Array1OfReal v_knots(1, surface_.NbVIntervals(GeomAbs_CN) + 1);
    surface_.UIntervals(u_knots, GeomAbs_CN);
    surface_.VIntervals(v_knots, GeomAbs_CN);
    const GeomAbs_SurfaceType type = surface_.GetType();
    const bool is_round = type == GeomAbs_Sphere || type == GeomAbs_Torus;
    const bool is_ruled = type == GeomAbs_Cylinder || type == GeomAbs_Cone;
    const std::vector<double> u_breaks =
        breaks_of(u0, u1, is_round || is_ruled || type == GeomAbs_SurfaceOfRevolution, u_knots);
    const std::vector<double> v_breaks = breaks_of(v0, v1, is_round, v_knots);
    is_straight_ = is_ruled || type == GeomAbs_Plane || type == GeomAbs_SurfaceOfExtrusion;
    across_v_ = is_straight_ || v_breaks.size() < u_breaks.size();
    across_ = across_v_ ? v_breaks : u_breaks;
    breadth_ = across_v_ ? u1 - u0 : v1 - v0;
  }

  /// Adds to `sums`, and returns the volume in doubt for the gaps along the edges.
  double add_to(Sums& sums) {
    Sums own = Sums::Zero();
    for (TopExp_Explorer wires(face_, TopAbs_WIRE); wires.More(); wires.Next()) {
      std::vector<gp_XY> starts;
      std::vector<gp_XY> ends;
      for (TopExp_Explorer edges(wires.Current(), TopAbs_EDGE); edges.More(); edges.Next())
        add_edge(TopoDS::Edge(edges.Current()), starts, ends, own);
      close_outline(std::move(starts), ends, own);
    }
    sums += own;
    return length_ > 0 ? std::abs(own[area_sums]) * gap_area_ / length_ : 0;
  }

 private:
  template <class Function>
  Sums refined(const Function& function, double first, double last, double tolerance, bool is_short,
               int depth = 0) {
    const double half = (last - first) / 2;
    Sums sum = Sums::Zero();
    Sums excess = Sums::Zero();
    for (const auto& node : (is_short ? KronrodRule::of_7() : KronrodRule::of_15()).nodes()) {
      const Sums value = function(first + half + half * node.place);
      sum += node.weight * value;
      excess += node.excess * value;
    }
    const double error = std::abs(half) * size_of_error(excess);
    if (error > tolerance && depth < deepest_halving && points_ < most_face_points) {
      if (is_short) return refined(function, first, last, tolerance, false, depth);
      return refined(function, first, first + half, tolerance, false, depth + 1) +
             refined(function, first + half, last, tolerance, false, depth + 1);
    }
    return scaled(sum, half) + error * Eigen::Vector<double, 24>::Unit(error_sum).array();
  }

  static Sums scaled(Sums sums, double factor) {
    sums *= factor;
    sums[error_sum] = std::abs(sums[error_sum]);
    return sums;
  }

  Sums at(double u, double v) {
    ++points_;
    gp_Pnt point;
    gp_Vec along_u;
    gp_Vec along_v;
    surface_.D1(u, v, point, along_u, along_v);
    const gp_XYZ normal = along_u.XYZ().Crossed(along_v.XYZ()) * (sign_ / (radius_ * radius_));
    return terms_at((point.XYZ() - origin_) / radius_, normal, normal.Modulus());
  }

  /// The integrand along an outline, at this point of it and for this tangent.
  Sums swept(const gp_XY& point, const gp_XY& tangent) {
    Sums sum = Sums::Zero();
    const double speed = across_v_ ? -tangent.X() : tangent.Y();
    if (speed == 0) return sum;
    const double end = across_v_ ? point.Y() : point.X();
    const auto function = [&](double t) { return across_v_ ? at(point.X(), t) : at(t, point.Y()); };
    const bool is_short = is_straight_ || across_.size() > few_spans + 1;
    for (std::size_t i = 0; i + 1 < across_.size(); ++i) {
      const bool is_last = i + 2 == across_.size() || end <= across_[i + 1];
      const double last = is_last ? end : across_[i + 1];
      if (last != across_[i])
        sum += refined(function, across_[i], last, 0.1 * tolerance_ / breadth_, is_short);
      if (is_last) break;
    }
    return scaled(sum, speed);
  }

  void add_edge(const TopoDS_Edge& edge, std::vector<gp_XY>& starts, std::vector<gp_XY>& ends,
                Sums& sums) {
    const TopAbs_Orientation sense = edge.Orientation();
    double first = 0;
    double last = 0;
    const Handle(Geom2d_Curve) on_face = BRep_Tool::CurveOnSurface(edge, face_, first, last);
    if (on_face.IsNull() || !(first < last) || sense == TopAbs_INTERNAL || sense == TopAbs_EXTERNAL)
      return;
    const Geom2dAdaptor_Curve curve(on_face, first, last);
    const bool forward = sense == TopAbs_FORWARD;
    starts.push_back(curve.Value(forward ? first : last).XY());
    ends.push_back(curve.Value(forward ? last : first).XY());
    const auto function = [&](double t) {
      gp_Pnt2d point;
      gp_Vec2d tangent;
      curve.D1(t, point, tangent);
      // Along the inner integral, rounding would only cost time.
      const double speed = across_v_ ? tangent.X() : tangent.Y();
      if (std::abs(speed) * (last - first) < 1e-14 * breadth_) return Sums::Zero().eval();
      return swept(point.XY(), forward ? tangent.XY() : -1 * tangent.XY());
    };
    const std::vector<double> breaks = breaks_of(curve);
    const bool is_short = breaks.size() > few_spans + 1 ||
                          (surface_.GetType() == GeomAbs_Plane && curve.GetType() == GeomAbs_Line);
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i)
      sums += refined(function, breaks[i], breaks[i + 1], tolerance_, is_short);
    if (!BRep_Tool::Degenerated(edge) && BRep_Tool::IsGeometric(edge) &&
        BRep_Tool::SameParameter(edge))
      add_strip(edge, curve, breaks, sums);
  }

  /// Two faces meet their common edge only within a tolerance. A strip from each to the edge's own
  /// curve closes the surface; a gap would count as much as the whole cone from it to the origin.
  void add_strip(const TopoDS_Edge& edge, const Geom2dAdaptor_Curve& on_face,
                 std::vector<double> breaks, Sums& sums) {
    const BRepAdaptor_Curve curve(edge);
    for (const double knot : breaks_of(curve)) {
      if (knot > on_face.FirstParameter() && knot < on_face.LastParameter()) breaks.push_back(knot);
    }
    std::sort(breaks.begin(), breaks.end());
    const double sense = edge.Orientation() == TopAbs_FORWARD ? sign_ : -sign_;
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
      const double half = (breaks[i + 1] - breaks[i]) / 2;
      if (half < 1e-12 * (breaks.back() - breaks.front())) continue;
      for (const auto& node : KronrodRule::of_7().nodes()) {
        const double t = breaks[i] + half + half * node.place;
        gp_Pnt point;
        gp_Vec tangent;
        curve.D1(t, point, tangent);
        const gp_Pnt2d uv = on_face.Value(t);
        const gp_XYZ gap = (point.XYZ() - surface_.Value(uv.X(), uv.Y()).XYZ()) / radius_;
        const gp_XYZ along = tangent.XYZ() * (node.weight * half / radius_);
        const gp_XYZ normal = gap.Crossed(along) * sense;
        sums += terms_at((point.XYZ() - origin_) / radius_ - gap / 2, normal, 0);
        gap_area_ += normal.Modulus();
        length_ += along.Modulus();
      }
    }
  }

  /// Joins each edge's end to the nearest start.
  void close_outline(std::vector<gp_XY> starts, const std::vector<gp_XY>& ends, Sums& sums) {
    for (const gp_XY& end : ends) {
      const auto nearest =
          std::min_element(starts.begin(), starts.end(), [&](const gp_XY& a, const gp_XY& b) {
            return (a - end).SquareModulus() < (b - end).SquareModulus();
          });
      const gp_XY step = *nearest - end;
      starts.erase(nearest);
      const double size = std::abs(across_v_ ? step.X() : step.Y()) / breadth_;
      if (size > 1e-6) {
        sums +=
            refined([&](double t) { return swept(end + step * t, step); }, 0, 1, tolerance_, true);
      } else if (size > 1e-14) {
        sums += swept(end + step / 2, step);
      }
    }
  }

  TopoDS_Face face_;
  double sign_;
  gp_XYZ origin_;
  double radius_;
  double tolerance_;
  GeomAdaptor_Surface surface_;
  /// The inner integral runs along v, or else u, whichever is less work. These are its breaks.
  bool across_v_;
  bool is_straight_;
  std::vector<double> across_;
  /// The range of the other parameter.
  double breadth_;
  long points_ = 0;
  double gap_area_ = 0;
  double length_ = 0;
};

}  // namespace

FaceIntegrals integrate_faces(const TopoDS_Shape& shape, const gp_XYZ& origin, double radius,
                              double rough_volume) {
  const double cube = radius * radius * radius;
  const double tolerance = piece_tolerance * std::max(rough_volume / cube, 1e-6);
  Sums sums = Sums::Zero();
  double doubt = 0;
  for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
    const TopoDS_Face& face = TopoDS::Face(faces.Current());
    if (face.Orientation() == TopAbs_FORWARD || face.Orientation() == TopAbs_REVERSED)
      doubt += FaceIntegrator(face, origin, radius, tolerance).add_to(sums);
  }
  // What is left of the normals' sum is an opening, such as a face that was integrated wrongly.
  doubt += sums[error_sum] + sums.segment<3>(normal_sums).matrix().norm();
  return {as_matrix(sums.data(), radius, true), as_matrix(sums.data() + area_sums, radius, false),
          doubt * cube};
}

}  // namespace inertia::step
