#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <inertia/types.hpp>

namespace inertia {

/// A stretch of a line.
struct Stretch {
  double from;
  double to;

  bool empty() const { return !(from < to); }
  Stretch within(const Stretch& other) const {
    return {std::max(from, other.from), std::min(to, other.to)};
  }
  /// Grows to hold `more`, and all between them.
  void include(const Stretch& more) {
    if (!more.empty()) *this = {std::min(from, more.from), std::max(to, more.to)};
  }
};

inline constexpr double endless = std::numeric_limits<double>::infinity();
inline constexpr Stretch no_stretch{endless, -endless};

/// Where `low` ≤ `start` + s `slope` ≤ `high`.
inline Stretch slab_stretch(double start, double slope, double low, double high) {
  if (slope == 0) return start < low || start > high ? no_stretch : Stretch{-endless, endless};
  const double a = (low - start) / slope;
  const double b = (high - start) / slope;
  return {std::min(a, b), std::max(a, b)};
}

/// Where |`start` + s `slope`| ≤ `radius`. Empty for a slope of nothing.
inline Stretch ball_stretch(const Vector3& start, const Vector3& slope, double radius) {
  const double speed = slope.squaredNorm();
  if (speed < 1e-24) return no_stretch;
  const double nearest = -start.dot(slope) / speed;
  const double room = radius * radius - (start + nearest * slope).squaredNorm();
  if (room <= 0) return no_stretch;
  const double half = std::sqrt(room / speed);
  return {nearest - half, nearest + half};
}

}  // namespace inertia
