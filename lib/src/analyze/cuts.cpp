#include "analyze/cuts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mass_model/offset_region.hpp"
#include "mesh/triangle_mesh.hpp"
#include "rays/sample.hpp"

namespace inertia {
namespace {

constexpr int cuts_per_axis = 7;
/// Keeps planes and lines off the faces that a designer puts at round fractions of the size.
constexpr double off_middle = 0.5013;
/// Bounds the size of one cut through a lattice.
constexpr std::size_t most_cut_stretches = 8000;

struct LineCrossing {
  double at;
  Index triangle;
  int step;
};

/// Where the triangle's edges pass through a plane. Both faces at an edge get the same point.
std::vector<Vector3> plane_crossings(const Triangle& triangle, int axis, double level) {
  std::vector<Vector3> points;
  for (int i = 0; i < 3; ++i) {
    const Vector3* low = &triangle[i];
    const Vector3* high = &triangle[(i + 1) % 3];
    if ((*low)[axis] > (*high)[axis]) std::swap(low, high);
    if ((*low)[axis] < level && level <= (*high)[axis])
      points.emplace_back(*low + (*high - *low) * ((level - (*low)[axis]) / (*high - *low)[axis]));
  }
  return points;
}

class Cutter {
 public:
  Cutter(const RayTarget& solid, const OffsetRegion& wall, const Vector3& scale, int axis)
      : solid_(solid),
        wall_(wall),
        metres_(scale.cwiseAbs()),
        axis_(axis),
        along_(axis == 0 ? 1 : 0),
        across_(axis == 2 ? 1 : 2) {}

  Cuts::Cut cut(double depth) const {
    Cuts::Cut cut{axis_, depth};
    Vector3 start = solid_.bounds.min();
    start[axis_] += depth * solid_.bounds.sizes()[axis_];
    std::vector<std::vector<LineCrossing>> lines = crossings(start[axis_]);
    for (int row = 0; row < Cuts::rows; ++row) {
      start[across_] = height_of(row);
      std::vector<Stretch> stretches = solid_stretches(lines[row]);
      append(row, stretches, cut.solid);
      wall_.remove_from((start - solid_.bounds.center()).cwiseProduct(metres_),
                        Vector3::Unit(along_), stretches);
      append(row, stretches, cut.core);
    }
    return cut;
  }

 private:
  double pitch() const { return solid_.bounds.sizes()[across_] / Cuts::rows; }
  double height_of(int row) const {
    return solid_.bounds.min()[across_] + (row + off_middle) * pitch();
  }

  std::vector<std::vector<LineCrossing>> crossings(double level) const {
    std::vector<std::vector<LineCrossing>> lines(Cuts::rows);
    for (Index t = 0; t < solid_.triangles.size(); ++t) {
      const Triangle triangle = solid_.triangles[t];
      const std::vector<Vector3> ends = plane_crossings(triangle, axis_, level);
      if (ends.size() != 2) continue;
      const bool rises = ends[0][across_] < ends[1][across_];
      const Vector3& low = ends[rises ? 0 : 1];
      const Vector3& high = ends[rises ? 1 : 0];
      const int step = normal_of(triangle)[along_] < 0 ? 1 : -1;
      const double below = (low[across_] - solid_.bounds.min()[across_]) / pitch() - 1;
      for (int row = std::max(0, static_cast<int>(below));
           row < Cuts::rows && height_of(row) <= high[across_]; ++row) {
        if (height_of(row) <= low[across_]) continue;
        const double share = (height_of(row) - low[across_]) / (high - low)[across_];
        const double at = std::lerp(low[along_], high[along_], share);
        lines[row].push_back({(at - solid_.bounds.min()[along_]) * metres_[along_], t, step});
      }
    }
    return lines;
  }

  std::vector<Stretch> solid_stretches(std::vector<LineCrossing>& line) const {
    std::ranges::sort(line, {}, &LineCrossing::at);
    std::vector<Stretch> stretches;
    Winding winding(solid_.filling);
    double entry = 0;
    for (const auto& [at, triangle, step] : line) {
      const bool was_in = winding.in_solid();
      winding.cross(triangle, step);
      if (!was_in) entry = at;
      if (was_in && !winding.in_solid() && entry < at) stretches.push_back({entry, at});
    }
    return stretches;
  }

  void append(int row, const std::vector<Stretch>& stretches,
              std::vector<std::uint16_t>& numbers) const {
    const double length = solid_.bounds.sizes()[along_] * metres_[along_];
    const auto steps = [&](double at) {
      return static_cast<std::uint16_t>(std::lround(std::clamp(at / length, 0., 1.) * Cuts::steps));
    };
    for (const auto& [from, to] : stretches)
      numbers.insert(numbers.end(), {static_cast<std::uint16_t>(row), steps(from), steps(to)});
  }

  const RayTarget& solid_;
  const OffsetRegion& wall_;
  Vector3 metres_;
  int axis_;
  int along_;
  int across_;
};

}  // namespace

Cuts cuts_through(const RayTarget& solid, const OffsetRegion& wall, const Vector3& scale) {
  Cuts result{solid.bounds.min().cwiseProduct(scale), solid.bounds.sizes().cwiseProduct(scale)};
  for (int axis = 0; axis < 3; ++axis) {
    const Cutter cutter(solid, wall, scale, axis);
    for (int i = 0; i < cuts_per_axis; ++i) {
      Cuts::Cut cut = cutter.cut((i + off_middle) / cuts_per_axis);
      if (!cut.solid.empty() && cut.solid.size() + cut.core.size() <= 3 * most_cut_stretches)
        result.cuts.push_back(std::move(cut));
    }
  }
  return result;
}

Cuts cuts_through(const Primitive& primitive, double wall) {
  const Mesh mesh = primitive.mesh(48);
  const TriangleSpan triangles{mesh.vertices, mesh.corners};
  const Filling filling;
  // A primitive's bounds are centred on the origin.
  return cuts_through({triangles, filling, primitive.bounds()}, {listed(triangles), wall},
                      Vector3::Ones());
}

}  // namespace inertia
