#include "mass_model/field_chords.hpp"

#include <utility>

namespace inertia {

double width_of_range(const ValueRange& range, double ceiling) {
  if (range.may_be_nan) return std::clamp(range.high, 0.0, ceiling);
  if (range.low == range.high) return 0;
  return std::clamp(range.high - std::max(range.low, 0.0), 0.0, ceiling);
}

std::array<ChordStretch, 2> stretches_around(const Bounds& box, const Vector3& from,
                                             const Vector3& chord) {
  if (!box.isEmpty()) {
    const Vector3 a = (box.min() - from).cwiseQuotient(chord);
    const Vector3 b = (box.max() - from).cwiseQuotient(chord);
    const double enter = std::max(0.0, a.cwiseMin(b).maxCoeff());
    const double leave = std::min(1.0, a.cwiseMax(b).minCoeff());
    if (enter < leave) return {{{0, enter}, {leave, 1 - leave}}};
  }
  return {{{0, 1}, {1, 0}}};
}

ChordDensity field_spot_checks(std::shared_ptr<FieldProbe> probe, const Bounds& bounds,
                               double mean) {
  const double peak = probe->peak();
  return
      [probe = std::move(probe), origin = Vector3(bounds.center()), mean, peak](
          const Vector3& from, const Vector3& to, Random& random, std::vector<ChordMass>& masses) {
        const auto visit = [&](const ChordStretch& stretch, double lowest, double /*spread*/) {
          if (lowest > 0)
            masses.push_back({stretch.begin + stretch.length / 2, stretch.length,
                              lowest / mean * stretch.length});
          for (const double half : {0, 1}) {
            const double at = stretch.begin + (half + random.uniform()) * stretch.length / 2;
            const double density = probe->read(origin + from + at * (to - from));
            masses.push_back({at, 0, (density - lowest) / mean * stretch.length / 2});
          }
        };
        constexpr int parts = 8;
        // Ranges only lessen the scatter: wrong ones could not bias the estimate.
        if (probe->formula() != nullptr && peak > parts * mean) {
          split_chord(*probe, origin + from, to - from, {0, 1}, mean / parts, peak, visit);
        } else {
          for (int i = 0; i < parts; ++i) visit({1.0 * i / parts, 1.0 / parts}, 0, 0);
        }
        probe->check();
      };
}

}  // namespace inertia
