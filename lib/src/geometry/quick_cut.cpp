// A cut is drawn with rounded points, in the triangle's barycentric coordinates, where its edges
// are exact. If no face of that drawing is thin enough for the rounding to turn it over, the same
// faces divide the triangle between the true points.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include "geometry/cut.hpp"
#include "geometry/regions.hpp"
#include "integrate/dyadic.hpp"

namespace inertia {
namespace {

/// A trace costs about as much as looking at this many boxes.
constexpr std::uint64_t work_per_trace = 400;

/// Each drawn coordinate is within this of the true one.
constexpr double drawing_error = 0x1p-32;

/// Where the edge between two vertices passes through the plane of a triangle.
using Piercing = std::array<Index, 3>;

struct SketchPoint {
  Piercing piercing;
  std::optional<WidePoint> wide;
};

using DoubleKernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Triangulation2 = CGAL::Constrained_Delaunay_triangulation_2<
    DoubleKernel,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<SketchPoint, DoubleKernel>,
        CGAL::Triangulation_face_base_with_info_2<
            std::optional<int>, DoubleKernel,
            CGAL::Constrained_triangulation_face_base_2<DoubleKernel>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

/// Six times a tetrahedron's signed volume, and a limit on its error.
struct RoughVolume {
  RoughVolume() = default;
  RoughVolume(const Vector3& a, const Vector3& b, const Vector3& c, const Vector3& d) {
    double magnitude = 0;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      const double plus = (b[j] - a[j]) * (c[k] - a[k]);
      const double minus = (b[k] - a[k]) * (c[j] - a[j]);
      value += (d[i] - a[i]) * (plus - minus);
      magnitude += std::abs(d[i] - a[i]) * (std::abs(plus) + std::abs(minus));
    }
    // Eight roundings. The floor is above any underflow, and keeps piercing_point() clear of it.
    error = 0x1p-49 * magnitude + 1e-180;
  }

  /// 0 if it is in doubt.
  int sign() const { return static_cast<int>(value > error) - static_cast<int>(value < -error); }

  double value = 0;
  double error = 0;
};

/// The part of the whole that one volume is, unless that is not known well enough for a drawing.
std::optional<double> share_of(double part, double whole, double error) {
  if (!(error < drawing_error / 4 * std::abs(whole))) return std::nullopt;
  // One less this is then exact.
  return std::round(part / whole * 0x1p40) * 0x1p-40;
}

WidePoint piercing_point(const TriangleMesh& mesh, const Piercing& piercing) {
  const Triangle plane = mesh[piercing[2]];
  const Vector3& p = mesh.vertices[piercing[0]];
  const Vector3& q = mesh.vertices[piercing[1]];
  std::array<std::array<Dyadic, 3>, 2> edges;
  std::array<Dyadic, 3> back;
  for (int i = 0; i < 3; ++i) {
    back[i] = -plane[0][i];
    for (int e = 0; e < 2; ++e) edges[e][i] = back[i] + plane[e + 1][i];
  }
  Dyadic height_of_p;
  Dyadic depth_of_q;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const Dyadic normal = edges[0][j] * edges[1][k] - edges[0][k] * edges[1][j];
    height_of_p += normal * (back[i] + p[i]);
    depth_of_q += -normal * (back[i] + q[i]);
  }
  const Dyadic whole = height_of_p + depth_of_q;
  const double rough_whole = whole.rough();
  WidePoint point;
  for (int i = 0; i < 3; ++i) {
    const Dyadic top = height_of_p * q[i] + depth_of_q * p[i];
    const double first = top.rough() / rough_whole;
    point.set(i, first, (top + whole * -first).rough() / rough_whole);
  }
  return point;
}

class QuickCut {
 public:
  QuickCut(const TriangleMesh& mesh, Index triangle)
      : mesh_(mesh), triangle_(triangle), corners_(mesh[triangle]) {
    for (int i = 0; i < 3; ++i)
      triangulation_.insert(point_of(i, 0))->info().wide = WidePoint{corners_[i], Vector3::Zero()};
  }

  const Triangulation2& triangulation() const { return triangulation_; }

  /// Returns whether the traces of all could be drawn, and the drawing is sure to be right.
  bool draw(std::span<const Index> others) {
    std::vector<Ends> traces(others.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (!add_ends(others[i], traces[i]) || traces[i].size() != 2) return false;
    }
    if (triangulation_.number_of_vertices() != 3 + known_.size()) return false;
    try {
      for (const Ends& ends : traces) triangulation_.insert_constraint(ends[0], ends[1]);
    } catch (const Triangulation2::Intersection_of_constraints_exception&) {
      return false;
    }
    const auto faces = triangulation_.finite_face_handles();
    return std::all_of(
               traces.begin(), traces.end(),
               [&](const Ends& ends) { return triangulation_.is_edge(ends[0], ends[1]); }) &&
           std::all_of(faces.begin(), faces.end(), is_wide_enough);
  }

  /// The face in space, facing as the triangle does if `verdict` is +1.
  WideTriangle fragment(Triangulation2::Face_handle face, int verdict) const {
    WideTriangle result;
    for (int i = 0; i < 3; ++i) {
      auto& [piercing, wide] = face->vertex(verdict > 0 ? i : 2 - i)->info();
      if (!wide) wide = piercing_point(mesh_, piercing);
      result.high[i] = wide->high;
      result.low[i] = wide->low;
    }
    return result;
  }

 private:
  using Ends = std::vector<Triangulation2::Vertex_handle>;

  /// So far along the edge from a corner to the next.
  static Triangulation2::Point point_of(int corner, double share) {
    if (corner == 0) return {share, 0};
    return corner == 1 ? Triangulation2::Point(1 - share, share)
                       : Triangulation2::Point(0, 1 - share);
  }

  /// Whether the true face has the same orientation, and contains the centroid of the drawn one.
  static bool is_wide_enough(Triangulation2::Face_handle face) {
    const auto side = [&](int i) { return face->vertex(i)->point() - face->vertex(0)->point(); };
    const auto a = side(1);
    const auto b = side(2);
    const double length = std::abs(a.x()) + std::abs(a.y()) + std::abs(b.x()) + std::abs(b.y());
    return a.x() * b.y() - a.y() * b.x() > 32 * drawing_error * (length + drawing_error);
  }

  /// Adds the points where an edge of either triangle passes through the other.
  bool add_ends(Index other, Ends& ends) {
    const Triangle& a = corners_;
    const Triangle b = mesh_[other];
    // The heights of each triangle's corners over the other, and how edge i of `a` and edge j of
    // `b` pass each other.
    std::array<RoughVolume, 3> a_over_b;
    std::array<RoughVolume, 3> b_over_a;
    std::array<std::array<RoughVolume, 3>, 3> passing;
    for (int i = 0; i < 3; ++i) {
      a_over_b[i] = {b[0], b[1], b[2], a[i]};
      b_over_a[i] = {a[0], a[1], a[2], b[i]};
      if (a_over_b[i].sign() == 0 || b_over_a[i].sign() == 0) return false;
      for (int j = 0; j < 3; ++j) passing[i][j] = {a[i], a[(i + 1) % 3], b[j], b[(j + 1) % 3]};
    }
    for (int i = 0; i < 3; ++i) {
      const int next = (i + 1) % 3;
      if (a_over_b[i].sign() != a_over_b[next].sign() &&
          !add_on_edge(i, other, a_over_b[i], a_over_b[next], passing[i], ends))
        return false;
      if (b_over_a[i].sign() != b_over_a[next].sign() &&
          !add_inside(3 * other + i, {passing[0][i], passing[1][i], passing[2][i]}, ends))
        return false;
    }
    return true;
  }

  /// Whether a line passes all three edges of a triangle the same way. Empty if that is in doubt.
  static std::optional<bool> pierces(const std::array<RoughVolume, 3>& passing) {
    const auto [least, most] =
        std::minmax({passing[0].sign(), passing[1].sign(), passing[2].sign()});
    if (least == -1 && most == 1) return false;
    return least == most && least != 0 ? std::optional(true) : std::nullopt;
  }

  bool add_on_edge(int corner, Index other, const RoughVolume& from, const RoughVolume& to,
                   const std::array<RoughVolume, 3>& passing, Ends& ends) {
    const std::optional<bool> hit = pierces(passing);
    if (!hit.value_or(false)) return hit.has_value();
    const auto share = share_of(from.value, from.value - to.value, from.error + to.error);
    if (!share) return false;
    ends.push_back(vertex_at(3 * triangle_ + corner, other, point_of(corner, *share)));
    return true;
  }

  bool add_inside(Index half, const std::array<RoughVolume, 3>& passing, Ends& ends) {
    const std::optional<bool> hit = pierces(passing);
    if (!hit.value_or(false)) return hit.has_value();
    const double whole = passing[0].value + passing[1].value + passing[2].value;
    const double error = passing[0].error + passing[1].error + passing[2].error;
    const auto u = share_of(passing[2].value, whole, error);
    const auto v = share_of(passing[0].value, whole, error);
    if (!u || !v || std::min({*u, *v, 1 - *u - *v}) <= 0) return false;
    ends.push_back(vertex_at(half, triangle_, {*u, *v}));
    return true;
  }

  Triangulation2::Vertex_handle vertex_at(Index half, Index plane,
                                          const Triangulation2::Point& point) {
    const Index from = mesh_.from(half);
    const Index to = mesh_.to(half);
    const Piercing piercing{std::min(from, to), std::max(from, to), plane};
    Triangulation2::Vertex_handle& vertex = known_[piercing];
    if (vertex != nullptr) return vertex;
    vertex = triangulation_.insert(point);
    vertex->info().piercing = piercing;
    return vertex;
  }

  const TriangleMesh& mesh_;
  Index triangle_;
  Triangle corners_;
  Triangulation2 triangulation_;
  std::map<Piercing, Triangulation2::Vertex_handle> known_;
};

}  // namespace

std::optional<CutTriangle> cut_in_doubles(const SearchableMesh& searchable, Index triangle,
                                          std::span<const Index> others, const Judge& judge,
                                          Budget& budget) {
  QuickCut cut(searchable.mesh, triangle);
  if (!cut.draw(others)) return std::nullopt;
  budget.spend(work_per_trace * others.size());
  const auto verdict_on = [&](Triangulation2::Face_handle face) -> std::optional<int> {
    const Triangulation2::Point inside = CGAL::centroid(cut.triangulation().triangle(face));
    return judge(probe_triangle(searchable, triangle, budget, inside.x(), inside.y()));
  };
  return judge_regions(
      cut.triangulation(), verdict_on,
      [&](Triangulation2::Face_handle face, int verdict) { return cut.fragment(face, verdict); },
      budget);
}

}  // namespace inertia
