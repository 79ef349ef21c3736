#include <array>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <CGAL/Interval_nt.h>

#include "geometry/exact_probe.hpp"
#include "mesh/ray_triangle.hpp"

namespace inertia {
namespace {

using Interval = CGAL::Interval_nt_advanced;

/// A rational point. Its predicates try intervals first, which need the rounding mode set upward.
class ProbePoint {
 public:
  ProbePoint(const std::array<Interval, 3>& rough, std::function<RationalPoint()> exact)
      : rough_(rough), make_exact_(std::move(exact)) {}

  Bounds bounds() const {
    return {Vector3(rough_[0].inf(), rough_[1].inf(), rough_[2].inf()),
            Vector3(rough_[0].sup(), rough_[1].sup(), rough_[2].sup())};
  }

  /// As orientation(), seen along `axis`.
  int orientation_to(const Vector2& a, const Vector2& b, int axis) const {
    return sign_of([&]<class N>(const std::array<N, 3>& p) -> N {
      return (N(b.x()) - N(a.x())) * (p[(axis + 2) % 3] - N(a.y())) -
             (N(b.y()) - N(a.y())) * (p[(axis + 1) % 3] - N(a.x()));
    });
  }

  /// +1 in front of the triangle, -1 behind it, 0 in its plane.
  int side_of(const Triangle& t) const {
    return sign_of([&]<class N>(const std::array<N, 3>& p) -> N {
      const auto edge = [&](int corner, int i) -> N {
        return N(t[corner][i % 3]) - N(t[0][i % 3]);
      };
      N sum(0);
      for (int i = 0; i < 3; ++i) {
        sum += (p[i] - N(t[0][i])) *
               (edge(1, i + 1) * edge(2, i + 2) - edge(1, i + 2) * edge(2, i + 1));
      }
      return sum;
    });
  }

 private:
  template <class Formula>
  int sign_of(const Formula& formula) const {
    const auto rough = CGAL::sign(formula(rough_));
    if (CGAL::is_certain(rough)) return CGAL::get_certain(rough);
    if (!exact_) exact_ = make_exact_();
    return CGAL::sign(formula(*exact_));
  }

  std::array<Interval, 3> rough_;
  std::function<RationalPoint()> make_exact_;
  mutable std::optional<RationalPoint> exact_;
};

template <class N>
std::array<N, 3> point_within(const Triangle& t, double u, double v) {
  std::array<N, 3> point;
  for (int i = 0; i < 3; ++i) {
    const N first(t[0][i]);
    point[i] = first + N(u) * (N(t[1][i]) - first) + N(v) * (N(t[2][i]) - first);
  }
  return point;
}

Probe shoot(const SearchableMesh& searchable, Index triangle, const ProbePoint& p, Budget& budget) {
  const int axis = searchable.axis(triangle);
  const int outward = facing(searchable.mesh[triangle], axis);
  Bounds ray = p.bounds();
  (outward > 0 ? ray.max() : ray.min())[axis] = outward * std::numeric_limits<double>::max() / 2;

  Probe probe{.point = p.bounds().min(), .at = {{triangle, 1}}};
  // The tree has to be asked in the rounding mode that it was built in.
  std::vector<Index> candidates;
  const std::size_t boxes = searchable.tree.for_each_meeting(ray, [&](Index other) {
    if (other != triangle) candidates.push_back(other);
  });
  const CGAL::Protect_FPU_rounding<true> upward;
  for (const Index other : candidates) {
    const Triangle t = searchable.mesh[other];
    const int faces = line_passes(
        t, axis, [&](const Vector2& a, const Vector2& b) { return p.orientation_to(a, b, axis); });
    if (faces == 0) continue;
    const int step = faces * outward;
    const int side = p.side_of(t);
    if (side != step) (side == 0 ? probe.at : probe.before).push_back({other, step});
  }
  budget.spend(boxes + 8 * candidates.size());
  return probe;
}

}  // namespace

Probe probe_point(const SearchableMesh& searchable, Index triangle, const RationalPoint& point,
                  Budget& budget) {
  const std::array<Interval, 3> rough{CGAL::to_interval(point[0]), CGAL::to_interval(point[1]),
                                      CGAL::to_interval(point[2])};
  return shoot(searchable, triangle, {rough, [&] { return point; }}, budget);
}

Probe probe_triangle(const SearchableMesh& searchable, Index triangle, Budget& budget, double u,
                     double v) {
  const Triangle t = searchable.mesh[triangle];
  const auto rough = [&] {
    const CGAL::Protect_FPU_rounding<true> upward;
    return point_within<Interval>(t, u, v);
  };
  return shoot(searchable, triangle, {rough(), [&] { return point_within<Rational>(t, u, v); }},
               budget);
}

}  // namespace inertia
