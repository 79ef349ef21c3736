#include "geometry/cut.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include "core/random.hpp"
#include "geometry/exact_probe.hpp"
#include "geometry/regions.hpp"
#include "mesh/predicates.hpp"

namespace inertia {
namespace {

using Exact = CGAL::Exact_predicates_exact_constructions_kernel;

using Drawing = CGAL::Constrained_Delaunay_triangulation_2<
    Exact,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<std::optional<WidePoint>, Exact>,
        CGAL::Triangulation_face_base_with_info_2<
            std::optional<int>, Exact, CGAL::Constrained_triangulation_face_base_2<Exact>>>,
    CGAL::Exact_intersections_tag>;

/// The plane of one triangle, seen along an axis, with the traces of other triangles drawn in it.
class CutPlane {
 public:
  CutPlane(const SearchableMesh& searchable, Index triangle)
      : mesh_(searchable.mesh),
        corners_(mesh_[triangle]),
        axis_(searchable.axis(triangle)),
        u_((axis_ + 1) % 3),
        v_((axis_ + 2) % 3),
        facing_(facing(corners_, axis_)) {
    const auto edge = [&](int corner, int i) {
      return Exact::FT(corners_[corner][i % 3]) - corners_[0][i % 3];
    };
    for (int i = 0; i < 3; ++i) {
      normal_[i] = edge(1, i + 1) * edge(2, i + 2) - edge(1, i + 2) * edge(2, i + 1);
      own_[i] = vertex_at(mesh_.corners[3 * triangle + i]);
    }
    for (int i = 0; i < 3; ++i) drawing_.insert_constraint(own_[i], own_[(i + 1) % 3]);
  }

  std::size_t vertex_count() const { return drawing_.number_of_vertices(); }
  const Drawing& drawing() const { return drawing_; }

  /// Draws where `other` meets the plane, even outside the triangle: that part is left out later.
  void draw(Index other) {
    const Index* ids = &mesh_.corners[3 * other];
    std::array<int, 3> sides{};
    for (int i = 0; i < 3; ++i) sides[i] = side_of(corners_, mesh_.vertices[ids[i]]);
    std::vector<Drawing::Vertex_handle> ends;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      if (sides[i] == 0) ends.push_back(vertex_at(ids[i]));
      if (sides[i] * sides[j] < 0) ends.push_back(vertex_between(ids[i], ids[j]));
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) drawing_.insert_constraint(ends[i], ends[j]);
    }
  }

  /// A point inside the face, if that is inside the triangle.
  std::optional<RationalPoint> point_in(Drawing::Face_handle face) const {
    const Exact::Point_2 centroid = inner_point(face);
    for (int i = 0; i < 3; ++i) {
      if (CGAL::orientation(own_[i]->point(), own_[(i + 1) % 3]->point(), centroid) != facing_) {
        return std::nullopt;
      }
    }
    return lifted(centroid);
  }

  static Vector3 rounded(const RationalPoint& point) {
    return {CGAL::to_double(point[0]), CGAL::to_double(point[1]), CGAL::to_double(point[2])};
  }

  /// The face in space, facing as the triangle does if `verdict` is +1.
  WideTriangle fragment(Drawing::Face_handle face, int verdict) const {
    WideTriangle result;
    for (int i = 0; i < 3; ++i) {
      const auto vertex = face->vertex(verdict == facing_ ? i : 2 - i);
      if (!vertex->info()) vertex->info() = widened(lifted(vertex->point()));
      result.high[i] = vertex->info()->high;
      result.low[i] = vertex->info()->low;
    }
    return result;
  }

 private:
  /// Of doubles where the face is wide enough for that, which spares long rationals.
  static Exact::Point_2 inner_point(Drawing::Face_handle face) {
    const auto corner = [&](int i) -> const Exact::Point_2& {
      return face->vertex(i % 3)->point();
    };
    double x = 0;
    double y = 0;
    for (int i = 0; i < 3; ++i) {
      x += CGAL::to_double(corner(i).approx().x()) / 3;
      y += CGAL::to_double(corner(i).approx().y()) / 3;
    }
    bool is_inside = std::isfinite(x + y);
    Exact::Point_2 middle(is_inside ? x : 0, is_inside ? y : 0);
    for (int i = 0; i < 3 && is_inside; ++i)
      is_inside = CGAL::orientation(corner(i), corner(i + 1), middle) == CGAL::LEFT_TURN;
    return is_inside ? middle : CGAL::centroid(corner(0), corner(1), corner(2));
  }

  static WidePoint widened(const RationalPoint& point) {
    WidePoint wide;
    for (int i = 0; i < 3; ++i) {
      const double first = CGAL::to_double(point[i]);
      wide.set(i, first, CGAL::to_double(Rational(point[i] - Rational(first))));
    }
    return wide;
  }

  RationalPoint lifted(const Exact::Point_2& point) const {
    RationalPoint result;
    result[u_] = CGAL::exact(point).x();
    result[v_] = CGAL::exact(point).y();
    const Vector3& anchor = corners_[0];
    result[axis_] =
        Rational(anchor[axis_]) - (normal_[u_].exact() * (result[u_] - Rational(anchor[u_])) +
                                   normal_[v_].exact() * (result[v_] - Rational(anchor[v_]))) /
                                      normal_[axis_].exact();
    return result;
  }

  Exact::FT height(const Vector3& p) const {
    const auto term = [&](int i) { return normal_[i] * (Exact::FT(p[i]) - corners_[0][i]); };
    return term(0) + term(1) + term(2);
  }

  Drawing::Vertex_handle vertex_at(Index id) {
    auto& vertex = known_[{id, id}];
    if (vertex != nullptr) return vertex;
    vertex = drawing_.insert({mesh_.vertices[id][u_], mesh_.vertices[id][v_]});
    vertex->info() = WidePoint{mesh_.vertices[id], Vector3::Zero()};
    return vertex;
  }

  /// Where an edge passes through the plane. Both of its triangles ask, and finding the answers
  /// equal would take exact arithmetic.
  Drawing::Vertex_handle vertex_between(Index from, Index to) {
    auto& vertex = known_[std::minmax(from, to)];
    if (vertex != nullptr) return vertex;
    const Vector3& p = mesh_.vertices[from];
    const Vector3& q = mesh_.vertices[to];
    const Exact::FT start = height(p);
    const Exact::FT share = start / (start - height(q));
    const auto along = [&](int i) {
      return p[i] == q[i] ? Exact::FT(p[i]) : share * (Exact::FT(q[i]) - p[i]) + p[i];
    };
    return vertex = drawing_.insert({along(u_), along(v_)});
  }

  const TriangleMesh& mesh_;
  Triangle corners_;
  int axis_;
  int u_;
  int v_;
  int facing_;
  std::array<Exact::FT, 3> normal_;
  Drawing drawing_;
  std::array<Drawing::Vertex_handle, 3> own_;
  std::map<std::pair<Index, Index>, Drawing::Vertex_handle> known_;
};

}  // namespace

CutTriangle cut_triangle(const SearchableMesh& searchable, Index triangle,
                         std::span<const Index> others, const Judge& judge, Budget& budget,
                         const Hidden& is_hidden) {
  std::optional<CutTriangle> cut =
      cut_in_doubles(searchable, triangle, others, judge, budget, is_hidden);
  return cut ? std::move(*cut)
             : cut_in_rationals(searchable, triangle, others, judge, budget, is_hidden);
}

CutTriangle cut_in_rationals(const SearchableMesh& searchable, Index triangle,
                             std::span<const Index> others, const Judge& judge, Budget& budget,
                             const Hidden& is_hidden) {
  // A point on a line is built from the nearest points that the line already has. In a scrambled
  // order those chains stay short.
  std::vector<Index> order(others.begin(), others.end());
  std::sort(order.begin(), order.end(), [](Index a, Index b) { return scramble(a) < scramble(b); });
  CutPlane plane(searchable, triangle);
  std::size_t paid_for = 0;
  for (const Index other : order) {
    plane.draw(other);
    const std::size_t added = plane.vertex_count() - paid_for;
    paid_for += added;
    if (!budget.spend(work_per_vertex * added + work_per_vertex / 8)) return {};
  }

  const auto verdict_on = [&](Drawing::Face_handle face) -> std::optional<int> {
    const auto point = plane.point_in(face);
    if (!point) return std::nullopt;
    if (is_hidden && is_hidden(CutPlane::rounded(*point))) return 0;
    return judge(probe_point(searchable, triangle, *point, budget));
  };
  return judge_regions(
      plane.drawing(), verdict_on,
      [&](Drawing::Face_handle face, int verdict) { return plane.fragment(face, verdict); },
      budget);
}

}  // namespace inertia
