#include "geometry/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace inertia {
namespace {

/// The part of the whole that one volume is, unless that is not known well enough for a drawing.
std::optional<double> share_of(double part, double whole, double error) {
  if (!(error < drawing_error / 4 * std::abs(whole))) return std::nullopt;
  // One less this is then exact.
  return std::round(part / whole * 0x1p40) * 0x1p-40;
}

/// Whether a line passes all three edges of a triangle the same way. Empty if that is in doubt.
std::optional<bool> pierces(const Sketch::Volumes& passing) {
  const auto [least, most] = std::minmax({passing[0].sign(), passing[1].sign(), passing[2].sign()});
  if (least == -1 && most == 1) return false;
  return least == most && least != 0 ? std::optional(true) : std::nullopt;
}

/// Gives the heights of points over a triangle, times twice its area.
class ExactPlane {
 public:
  explicit ExactPlane(const Triangle& triangle) {
    std::array<std::array<Dyadic, 3>, 2> edges;
    for (int i = 0; i < 3; ++i) {
      back_[i] = -triangle[0][i];
      for (int e = 0; e < 2; ++e) edges[e][i] = back_[i] + triangle[e + 1][i];
    }
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      normal_[i] = edges[0][j] * edges[1][k] - edges[0][k] * edges[1][j];
    }
  }

  Dyadic height(const Vector3& point) const {
    Dyadic sum;
    for (int i = 0; i < 3; ++i) sum += normal_[i] * (back_[i] + point[i]);
    return sum;
  }

 private:
  std::array<Dyadic, 3> back_;
  std::array<Dyadic, 3> normal_;
};

WidePoint weighted_mean(std::span<const Vector3> points, std::span<const Dyadic> weights) {
  Dyadic whole;
  for (const Dyadic& weight : weights) whole += weight;
  WidePoint mean;
  for (int i = 0; i < 3; ++i) {
    Dyadic top;
    for (std::size_t k = 0; k < points.size(); ++k) top += weights[k] * points[k][i];
    const double first = rough_quotient(top, whole);
    mean.set(i, first, rough_quotient(top + whole * -first, whole));
  }
  return mean;
}

double cross_of(const Vector2& a, const Vector2& b) { return a.x() * b.y() - a.y() * b.x(); }

}  // namespace

Sketch::RoughVolume::RoughVolume(const Vector3& a, const Vector3& b, const Vector3& c,
                                 const Vector3& d) {
  double magnitude = 0;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const double plus = (b[j] - a[j]) * (c[k] - a[k]);
    const double minus = (b[k] - a[k]) * (c[j] - a[j]);
    value += (d[i] - a[i]) * (plus - minus);
    magnitude += std::abs(d[i] - a[i]) * (std::abs(plus) + std::abs(minus));
  }
  // Eight roundings. The floor is above any underflow.
  error = 0x1p-49 * magnitude + 1e-180;
}

Sketch::Sketch(const TriangleMesh& mesh, Index triangle)
    : mesh_(mesh), triangle_(triangle), corners_(mesh[triangle]), origins_(3) {
  for (const Vector3& corner : corners_) in_space_.emplace_back(WidePoint{corner, Vector3::Zero()});
}

// The ends are a shared corner, or where an edge of either triangle passes through the other.
bool Sketch::add_trace(Index other) {
  const Triangle& a = corners_;
  const Triangle b = mesh_[other];
  Trace trace{.other = other};
  Volumes& a_over_b = trace.heights;
  Volumes b_over_a;
  // How edge i of `a` and edge j of `b` pass each other.
  std::array<Volumes, 3> passing;
  for (int i = 0; i < 3; ++i) {
    if (std::ranges::find(b, a[i]) != b.end()) {
      trace.points.push_back(i);
    } else {
      a_over_b[i] = {b[0], b[1], b[2], a[i]};
      if (a_over_b[i].sign() == 0) return false;
    }
    if (std::ranges::find(a, b[i]) == a.end()) {
      b_over_a[i] = {a[0], a[1], a[2], b[i]};
      if (b_over_a[i].sign() == 0) return false;
    }
    for (int j = 0; j < 3; ++j) passing[i][j] = {a[i], a[(i + 1) % 3], b[j], b[(j + 1) % 3]};
  }
  if (trace.points.size() > 1) return false;
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    if (a_over_b[i].sign() * a_over_b[next].sign() < 0 && !add_on_edge(i, passing[i], trace))
      return false;
    if (b_over_a[i].sign() * b_over_a[next].sign() < 0 &&
        !add_inside(3 * other + i, {passing[0][i], passing[1][i], passing[2][i]}, trace))
      return false;
  }
  if (trace.points.size() != 2 || !put_front_on_left(trace)) return false;
  traces_.push_back(std::move(trace));
  return true;
}

bool Sketch::add_on_edge(int corner, const Volumes& passing, Trace& trace) {
  const std::optional<bool> hit = pierces(passing);
  if (!hit.value_or(false)) return hit.has_value();
  const RoughVolume& from = trace.heights[corner];
  const RoughVolume& to = trace.heights[(corner + 1) % 3];
  const auto share = share_of(from.value, from.value - to.value, from.error + to.error);
  if (!share) return false;
  const Vector2 point = (1 - *share) * points_[corner] + *share * points_[(corner + 1) % 3];
  trace.points.push_back(piercing_at(3 * triangle_ + corner, trace.other, point));
  return true;
}

bool Sketch::add_inside(Index half, const Volumes& passing, Trace& trace) {
  const std::optional<bool> hit = pierces(passing);
  if (!hit.value_or(false)) return hit.has_value();
  const double whole = passing[0].value + passing[1].value + passing[2].value;
  const double error = passing[0].error + passing[1].error + passing[2].error;
  const auto u = share_of(passing[2].value, whole, error);
  const auto v = share_of(passing[0].value, whole, error);
  if (!u || !v || std::min({*u, *v, 1 - *u - *v}) <= 0) return false;
  trace.points.push_back(piercing_at(half, triangle_, {*u, *v}));
  return true;
}

// The trace is square to the slope of the heights, so a rough slope tells its sides apart.
bool Sketch::put_front_on_left(Trace& trace) const {
  const auto& [first, second, third] = trace.heights;
  const Vector2 slope(second.value - first.value, third.value - first.value);
  const Vector2 along = points_[trace.points[1]] - points_[trace.points[0]];
  if (cross_of(along, slope) < 0) std::swap(trace.points[0], trace.points[1]);
  return 16 * (first.error + second.error + third.error) < slope.lpNorm<1>() &&
         16 * drawing_error < along.lpNorm<1>();
}

Index Sketch::piercing_at(Index half, Index plane, const Vector2& point) {
  const Index from = mesh_.from(half);
  const Index to = mesh_.to(half);
  const Origin origin{std::min(from, to), std::max(from, to), plane};
  const auto [entry, is_new] = piercings_.emplace(origin, points_.size());
  if (is_new) {
    points_.push_back(point);
    origins_.push_back(origin);
  }
  return entry->second;
}

std::vector<TrianglePair> Sketch::find_crossings(std::size_t most) const {
  struct Segment {
    Vector2 left;
    Vector2 right;
    Index trace;
  };
  std::vector<Segment> segments;
  segments.reserve(traces_.size());
  for (Index t = 0; t < traces_.size(); ++t) {
    Segment& own = segments.emplace_back(
        Segment{points_[traces_[t].points[0]], points_[traces_[t].points[1]], t});
    if (own.right.x() < own.left.x()) std::swap(own.left, own.right);
  }
  std::ranges::stable_sort(segments, {}, [](const Segment& s) { return s.left.x(); });
  // This is false where two share an end, which gives an exact 0.
  const auto parts = [](const Segment& a, const Segment& b) {
    const Vector2 along = a.right - a.left;
    return cross_of(along, b.left - a.left) * cross_of(along, b.right - a.left) < 0;
  };
  std::vector<TrianglePair> crossings;
  for (auto a = segments.begin(); a != segments.end() && crossings.size() <= most; ++a) {
    for (auto b = a + 1; b != segments.end() && b->left.x() <= a->right.x(); ++b) {
      if (parts(*a, *b) && parts(*b, *a)) crossings.emplace_back(a->trace, b->trace);
    }
  }
  return crossings;
}

bool Sketch::add_crossings(std::span<const TrianglePair> crossings) {
  for (const auto& [first, second] : crossings) {
    const std::optional<Vector2> point = crossing_of(first, second);
    if (!point || !(std::min({point->x(), point->y(), 1 - point->sum()}) > 0)) return false;
    for (const Index t : {first, second})
      traces_[t].points.push_back(static_cast<Index>(points_.size()));
    points_.push_back(*point);
    origins_.push_back({first, second, no_index});
  }
  for (Trace& trace : traces_) {
    std::vector<Index>& ids = trace.points;
    const Vector2 along = points_[ids[1]] - points_[ids[0]];
    std::swap(ids[1], ids.back());
    std::ranges::sort(ids.begin() + 1, ids.end() - 1, {},
                      [&](Index p) { return along.dot(points_[p]); });
  }
  return true;
}

// Both heights are 0 there, so its barycentric coordinates are as their cross product.
std::optional<Vector2> Sketch::crossing_of(Index first, Index second) {
  const Volumes& a = traces_[first].heights;
  const Volumes& b = traces_[second].heights;
  Vector3 weights;
  double error = 1e-290;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    weights[i] = a[j].value * b[k].value - a[k].value * b[j].value;
    // The heights' errors have room for these roundings too.
    error += (std::abs(a[i].value) + a[i].error) * (b[j].error + b[k].error) +
             a[i].error * (std::abs(b[j].value) + std::abs(b[k].value));
  }
  const auto u = share_of(weights[1], weights.sum(), error);
  const auto v = share_of(weights[2], weights.sum(), error);
  if (u && v && weights.allFinite()) return Vector2(*u, *v);
  const ExactWeights exact = exact_crossing(first, second);
  const Dyadic whole = exact[0] + exact[1] + exact[2];
  if (whole.sign() == 0) return std::nullopt;
  return Vector2(rough_quotient(exact[1], whole), rough_quotient(exact[2], whole));
}

Sketch::ExactWeights Sketch::exact_crossing(Index first, Index second) {
  const auto heights = [&](Index trace) -> const ExactWeights& {
    const auto [entry, is_new] = exact_heights_.try_emplace(trace);
    if (!is_new) return entry->second;
    const ExactPlane plane(mesh_[traces_[trace].other]);
    for (int i = 0; i < 3; ++i) entry->second[i] = plane.height(corners_[i]);
    return entry->second;
  };
  const ExactWeights& a = heights(first);
  const ExactWeights& b = heights(second);
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

const WidePoint& Sketch::in_space(Index point) {
  in_space_.resize(points_.size());
  std::optional<WidePoint>& wide = in_space_[point];
  if (wide) return *wide;
  const auto [first, second, triangle] = origins_[point];
  if (triangle == no_index)
    return wide.emplace(weighted_mean(corners_, exact_crossing(first, second)));
  const std::array ends{mesh_.vertices[first], mesh_.vertices[second]};
  const ExactPlane plane(mesh_[triangle]);
  return wide.emplace(
      weighted_mean(ends, std::array{-plane.height(ends[1]), plane.height(ends[0])}));
}

}  // namespace inertia
