#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>

#include "mass_model/field_probe.hpp"
#include "rays/sample.hpp"

// A density field along one chord of the solid.
namespace inertia {

/// Of a chord, in fractions of it.
struct ChordStretch {
  double begin;
  double length;
};

/// How much the density can differ within a range, where it is no higher than `ceiling`.
double width_of_range(const ValueRange& range, double ceiling);

/// Halves `whole` until a formula's range over a stretch, times its length, is within `resolution`.
/// Calls `visit(stretch, lowest density, spread above it)` for each, and returns how many ranges
/// that took.
template <class Visit>
std::size_t split_chord(const FieldProbe& probe, const Vector3& from, const Vector3& chord,
                        const ChordStretch& whole, double resolution, double ceiling,
                        const Visit& visit) {
  constexpr std::size_t most_stretches = 512;
  // Level by level, so that a field which never settles is cut evenly.
  std::array<ChordStretch, most_stretches> queue;  // NOLINT(*-member-init): written before read.
  queue[0] = whole;
  std::size_t count = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [begin, length] = queue[i];
    const ValueRange range =
        probe.range_between(from + begin * chord, from + (begin + length) * chord);
    const double spread = width_of_range(range, ceiling);
    if (spread * length > resolution && length > 1e-14 && count + 2 <= most_stretches) {
      queue[count++] = {begin, length / 2};
      queue[count++] = {begin + length / 2, length / 2};
    } else {
      visit(queue[i], range.may_be_nan ? 0 : std::clamp(range.low, 0.0, ceiling), spread);
    }
  }
  return count;
}

/// What is left of a chord before and after `box`, which may be empty.
std::array<ChordStretch, 2> stretches_around(const Bounds& box, const Vector3& from,
                                             const Vector3& chord);

/// Gathers the mass along a chord into the one rod that has the same moments.
class ChordMoments {
 public:
  void add(double at, double weight, double length = 0) {
    if (weight_ == 0) first_ = at;
    weight_ += weight;
    sum_ += weight * (at - first_);
    squares_ += weight * ((at - first_) * (at - first_) + length * length / 12);
  }

  void append_to(std::vector<ChordMass>& masses) const {
    if (weight_ == 0) return;
    const double mean = sum_ / weight_;
    const double variance = std::max(0.0, squares_ / weight_ - mean * mean);
    masses.push_back({first_ + mean, std::sqrt(12 * variance), weight_});
  }

 private:
  double first_ = 0;
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// For the cross-check: the field at random points, relative to its `mean`.
ChordDensity field_spot_checks(std::shared_ptr<FieldProbe> probe, const Bounds& bounds,
                               double mean);

}  // namespace inertia
