// A cut is drawn with the rounded points of a sketch. If no face of that drawing is thin enough for
// the rounding to turn it over, the same faces divide the triangle between the true points. That
// also proves that the sketch has the right crossings, in the right order.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include "geometry/cut.hpp"
#include "geometry/regions.hpp"
#include "geometry/sketch.hpp"

namespace inertia {
namespace {

/// A trace costs about as much as looking at this many boxes.
constexpr std::uint64_t work_per_trace = 400;

using DoubleKernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Triangulation2 = CGAL::Constrained_Delaunay_triangulation_2<
    DoubleKernel,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<Index, DoubleKernel>,
        CGAL::Triangulation_face_base_with_info_2<
            std::optional<int>, DoubleKernel,
            CGAL::Constrained_triangulation_face_base_2<DoubleKernel>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

class QuickCut {
 public:
  using Face = Triangulation2::Face_handle;

  explicit QuickCut(Sketch& sketch) : sketch_(sketch) {}

  /// Returns whether all could be drawn, and the drawing is sure to be right.
  bool draw() {
    std::vector<Triangulation2::Vertex_handle> vertices;
    Face near;
    for (const Vector2& point : sketch_.points()) {
      const auto vertex = triangulation_.insert({point.x(), point.y()}, near);
      vertex->info() = static_cast<Index>(vertices.size());
      near = vertices.emplace_back(vertex)->face();
    }
    if (triangulation_.number_of_vertices() != vertices.size()) return false;
    for (const Sketch::Trace& trace : sketch_.traces()) {
      for (std::size_t i = 1; i < trace.points.size(); ++i)
        lines_.push_back({{trace.points[i - 1], trace.points[i]}, trace.other});
    }
    try {
      for (const Line& line : lines_)
        triangulation_.insert_constraint(vertices[line.ends.first], vertices[line.ends.second]);
    } catch (const Triangulation2::Intersection_of_constraints_exception&) {
      return false;
    }
    std::ranges::stable_sort(lines_, {}, &Line::ends);
    const auto is_edge = [&](const Line& line) {
      return triangulation_.is_edge(vertices[line.ends.first], vertices[line.ends.second]);
    };
    const auto faces = triangulation_.finite_face_handles();
    return std::ranges::all_of(lines_, is_edge) &&
           std::all_of(faces.begin(), faces.end(), is_wide_enough);
  }

  Triangulation2::Point middle_of(Face face) const {
    return CGAL::centroid(triangulation_.triangle(face));
  }

  /// Asks `verdict_on(face)` once for each region.
  template <class Verdict>
  CutTriangle judge_each(const Verdict& verdict_on, const Budget& budget) const {
    return judge_regions(
        triangulation_, verdict_on, [&](Face face, int verdict) { return fragment(face, verdict); },
        budget);
  }

  /// Asks `probe_at(face)` once. A ray to the next region passes one triangle more, or one fewer.
  template <class ProbeAt>
  CutTriangle judge_from_one(const ProbeAt& probe_at, const Triangle& corners,
                             const Judge& judge) const {
    const Face first = triangulation_.finite_faces_begin();
    Probe probe = probe_at(first);
    std::vector<std::pair<Face, std::vector<Probe::Hit>>> pending{{first, probe.before}};
    bool mixed = false;
    while (!pending.empty()) {
      const Face start = pending.back().first;
      probe.before = std::move(pending.back().second);
      pending.pop_back();
      if (start->info()) continue;
      probe.point = point_at(corners, middle_of(start));
      const int verdict = judge(probe);
      spread_verdict(triangulation_, start, verdict, [&](Face face, int edge) {
        cross_line(face, edge, pending.emplace_back(face->neighbor(edge), probe.before).second);
      });
      mixed = mixed || verdict != first->info();
    }
    if (!mixed) return {.whole = first->info().value_or(0)};
    return in_fragments(triangulation_,
                        [&](Face face, int verdict) { return fragment(face, verdict); });
  }

  static Vector3 point_at(const Triangle& t, const Triangulation2::Point& point) {
    return t[0] + point.x() * (t[1] - t[0]) + point.y() * (t[2] - t[0]);
  }

 private:
  /// A part of a trace between two points, with the other's front on its left.
  struct Line {
    std::pair<Index, Index> ends;
    Index other;
  };

  /// Whether the true face has the same orientation, and contains the centroid of the drawn one.
  static bool is_wide_enough(Face face) {
    const auto side = [&](int i) { return face->vertex(i)->point() - face->vertex(0)->point(); };
    const auto a = side(1);
    const auto b = side(2);
    const double length = std::abs(a.x()) + std::abs(a.y()) + std::abs(b.x()) + std::abs(b.y());
    return a.x() * b.y() - a.y() * b.x() > 32 * drawing_error * (length + drawing_error);
  }

  /// Takes the hits of a ray from a face to its neighbour.
  void cross_line(Face face, int edge, std::vector<Probe::Hit>& hits) const {
    // The face is on the left of these.
    std::pair ends(face->vertex((edge + 1) % 3)->info(), face->vertex((edge + 2) % 3)->info());
    for (const int step : {1, -1}) {
      for (auto line = std::ranges::lower_bound(lines_, ends, {}, &Line::ends);
           line != lines_.end() && line->ends == ends; ++line) {
        const auto undone = std::ranges::find_if(hits, [&](const Probe::Hit& hit) {
          return hit.triangle == line->other && hit.step == -step;
        });
        if (undone == hits.end()) {
          hits.push_back({line->other, step});
        } else {
          hits.erase(undone);
        }
      }
      std::swap(ends.first, ends.second);
    }
  }

  /// The face in space, facing as the triangle does if `verdict` is +1.
  WideTriangle fragment(Face face, int verdict) const {
    WideTriangle result;
    for (int i = 0; i < 3; ++i) {
      const WidePoint& wide = sketch_.in_space(face->vertex(verdict > 0 ? i : 2 - i)->info());
      result.high[i] = wide.high;
      result.low[i] = wide.low;
    }
    return result;
  }

  Sketch& sketch_;
  Triangulation2 triangulation_;
  std::vector<Line> lines_;
};

}  // namespace

std::size_t count_crossings(const SearchableMesh& searchable, Index triangle,
                            std::span<const Index> others, std::size_t most) {
  Sketch sketch(searchable.mesh, triangle);
  for (const Index other : others) sketch.add_trace(other);
  return sketch.find_crossings(most).size();
}

std::optional<CutTriangle> cut_in_doubles(const SearchableMesh& searchable, Index triangle,
                                          std::span<const Index> others, const Judge& judge,
                                          Budget& budget, const Hidden& is_hidden) {
  Sketch sketch(searchable.mesh, triangle);
  if (!std::ranges::all_of(others, [&](Index other) { return sketch.add_trace(other); }))
    return std::nullopt;
  const std::vector<TrianglePair> crossings =
      sketch.find_crossings(std::numeric_limits<std::size_t>::max());
  QuickCut cut(sketch);
  if (!sketch.add_crossings(crossings) || !cut.draw()) return std::nullopt;
  budget.spend(work_per_trace * others.size() + work_per_vertex * crossings.size());
  const Triangle corners = searchable.mesh[triangle];
  const auto probe_at = [&](QuickCut::Face face) {
    const Triangulation2::Point middle = cut.middle_of(face);
    return probe_triangle(searchable, triangle, budget, middle.x(), middle.y());
  };
  if (!is_hidden) return cut.judge_from_one(probe_at, corners, judge);
  const auto verdict_on = [&](QuickCut::Face face) -> std::optional<int> {
    return is_hidden(QuickCut::point_at(corners, cut.middle_of(face))) ? 0 : judge(probe_at(face));
  };
  return cut.judge_each(verdict_on, budget);
}

}  // namespace inertia
