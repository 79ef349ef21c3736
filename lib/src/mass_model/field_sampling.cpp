#include "mass_model/field_sampling.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/principal.hpp"
#include "core/range.hpp"
#include "core/tensor.hpp"
#include "mass_model/field_chords.hpp"
#include "mass_model/field_measurement.hpp"
#include "mass_model/field_search.hpp"

namespace inertia {
namespace {

// 64 grids, in 4 directions. The allowance covers ten numbers, and stopping at the first stage that
// looks good enough.
constexpr int field_rounds = 4;
constexpr double field_standard_errors = 4.5;
/// The spread among grids says little about a feature that fewer samples than this would meet.
constexpr double hits_to_be_seen = 10;
/// In steps of a formula, of some 3 ns each.
constexpr double most_field_work = 2.5e9;
constexpr std::uint64_t work_of_chord = 150;
constexpr std::uint64_t work_of_callable = 6;

/// Takes out of each grid the error that the same rays make on the uniform solid, which is known.
std::optional<RaySample> less_uniform_error(RaySample sample, const RaySample& plain,
                                            const Cloud& exact, double density) {
  for (std::size_t g = 0; g < sample.grids.size(); ++g) {
    Cloud& cloud = sample.grids[g].mass;
    const Cloud& seen = plain.grids[g].mass;
    const double weight = cloud.weight + density * (exact.weight - seen.weight);
    if (!(weight > 0)) return std::nullopt;
    const Vector3 mean = cloud.mean + density / weight *
                                          (exact.weight * (exact.mean - cloud.mean) -
                                           seen.weight * (seen.mean - cloud.mean));
    cloud = {weight, mean,
             cloud.scatter_about(mean) +
                 density * (exact.scatter_about(mean) - seen.scatter_about(mean))};
  }
  return sample;
}

/// The solid or a box in it, as one set of rays samples it.
struct FieldRegion {
  FieldRegion(RayTarget solid, double its_volume, double highest)
      : target(std::move(solid)), volume(its_volume), ceiling(highest) {
    for (std::size_t t = 0; t < target.triangles.size(); ++t) area += area_of(target.triangles[t]);
  }

  RayTarget target;
  double volume;
  double area = 0;
  /// A limit on the density, outside `left_out`.
  double ceiling;
  Bounds left_out;
};

struct RegionSample {
  RaySample rays;
  /// The most that one point can have added to the mean density of its chord.
  double heaviest_point;
};

class FieldSampler {
 public:
  struct Effort {
    std::uint64_t chords;
    /// Roughly into how many parts a chord's mass is resolved.
    int parts;
  };

  FieldSampler(FieldProbe& probe, double ceiling, const RayTarget& solid,
               const Measurement& uniform, Vector3 scale, std::uint64_t seed)
      : probe_(probe),
        uniform_(uniform),
        scale_(std::move(scale)),
        ceiling_(std::max(ceiling, probe.peak())),
        mean_(ceiling_ > 0 ? ceiling_ : 1),
        main_(solid, uniform.shape.volume, ceiling_),
        random_(scramble(seed) + 3) {}

  /// Where all that is much denser than the mean lies in one small box, gives that its own rays.
  bool focus() {
    const double threshold = 2 * mean_;
    const std::optional<Bounds> box = find_dense_core(probe_, main_.target, threshold);
    if (!box || box->volume() > main_.volume / 8) return false;
    static constexpr std::array<Index, 36> corners{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
                                                   0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,
                                                   0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    for (int i = 0; i < 8; ++i) {
      core_vertices_.push_back(box->corner(static_cast<Bounds::CornerType>(i)));
    }
    core_.emplace(RayTarget{{core_vertices_, corners}, core_filling_, *box}, box->volume(),
                  ceiling_);
    main_.left_out = *box;
    main_.ceiling = threshold;
    return true;
  }

  /// Empty if the rays met no mass.
  std::optional<Measurement> measure(const Effort& effort) {
    work_ = 0;
    Random same = random_;
    RaySample plain;
    for (int round = 0; round < field_rounds; ++round) {
      plain += sample_solid(main_.target, effort.chords / field_rounds, same);
    }
    const RegionSample sample = sample_region(main_, effort);
    const RegionSample of_core = core_ ? sample_region(*core_, effort) : RegionSample{};

    const RayEstimate estimate = best_estimate(sample.rays, plain, of_core.rays);
    const BodyNumbers& body = estimate.value;
    if (!(body.mass > 0 && body.inertia_about_center.diagonal().minCoeff() > 0)) {
      mean_ = std::max(mean_ * 1e-6, 1e-15 * ceiling_);
      return std::nullopt;
    }
    in_range(body.inertia_about_center.trace(), "inertia");
    Measurement result = with_field_mass(
        uniform_, {in_range(body.mass, "mass"), body.center_of_mass, body.inertia_about_center},
        probe_.peak(), scale_);
    // The constant is for rounding, which is the same on every grid.
    result.sampling_error = field_standard_errors * (uniform_.shape.mass_is_given ? 2 : 1) *
                                estimate.relative_standard_error() +
                            unseen_error(main_, sample, result.shape) +
                            (core_ ? unseen_error(*core_, of_core, result.shape) : 0) + 1e-9;
    mean_ = result.density;
    return result;
  }

  /// That of the last measure().
  double work() const { return work_; }

 private:
  RegionSample sample_region(FieldRegion& region, const Effort& effort) {
    SharedMaximum coarsest;
    std::atomic<std::uint64_t> steps = 0;
    const double resolution = mean_ * (main_.volume / region.volume) / effort.parts;
    RayTarget target = region.target;
    target.density = [&](const Vector3& start, const Vector3& end, Random& random,
                         std::vector<ChordMass>& masses) {
      const Vector3 from = target.bounds.center() + start;
      const Vector3 chord = end - start;
      const auto relative = [&](double at) { return probe_.read(from + at * chord) / mean_; };
      // Every point is random, so that the rule has no bias.
      ChordMoments moments;
      const auto weigh = [&](const ChordStretch& stretch, double lowest, double spread) {
        const double middle = stretch.begin + stretch.length / 2;
        if (spread == 0) {
          return moments.add(middle, relative(middle) * stretch.length, stretch.length);
        }
        coarsest.raise_to(spread * stretch.length);
        moments.add(middle, lowest / mean_ * stretch.length, stretch.length);
        // For the rest, a mirrored pair is exact for the slope.
        const double offset = random.uniform() * stretch.length / 2;
        for (const double at : {middle - offset, middle + offset}) {
          moments.add(at, std::max(0.0, relative(at) - lowest / mean_) * stretch.length / 2);
        }
      };
      if (probe_.formula() != nullptr) {
        for (const ChordStretch& whole : stretches_around(region.left_out, from, chord)) {
          if (whole.length == 0) continue;
          steps += split_chord(probe_, from, chord, whole, resolution, region.ceiling, weigh) *
                   (8 + 4 * probe_.formula()->steps.size());
        }
      } else {
        const double shift = random.uniform();
        for (int i = 0; i < effort.parts; ++i) {
          const double at = (i + shift) / effort.parts;
          moments.add(at, relative(at) / effort.parts);
        }
        steps += work_of_callable * effort.parts;
      }
      moments.append_to(masses);
    };
    RaySample rays;
    for (int round = 0; round < field_rounds; ++round) {
      rays += sample_solid(target, effort.chords / field_rounds, random_);
      probe_.check();
    }
    work_ += static_cast<double>(steps + work_of_chord * effort.chords);
    if (region.left_out.isEmpty()) region.ceiling = std::max(region.ceiling, probe_.peak());
    return {rays, probe_.formula() != nullptr ? coarsest.value() : region.ceiling / effort.parts};
  }

  RayEstimate best_estimate(const RaySample& sample, const RaySample& plain,
                            const RaySample& of_core) const {
    const Bounds& bounds = main_.target.bounds;
    const auto estimate = [&](RaySample all) {
      for (std::size_t g = 0; g < of_core.grids.size(); ++g) {
        Cloud cloud = of_core.grids[g].mass;
        cloud.mean += core_->target.bounds.center() - bounds.center();
        all.grids[g].mass += cloud;
      }
      for (RaySample::Grid& grid : all.grids) grid.volume = 1;  // It is not in question.
      return estimate_from(all, bounds, scale_, mean_);
    };
    double weight = 0;
    double volume = 0;
    for (const RaySample::Grid& grid : sample.grids) {
      weight += grid.mass.weight;
      volume += grid.volume;
    }
    RayEstimate best = estimate(sample);
    if (uniform_.sampling_error > 0 || weight == 0) return best;
    const auto corrected =
        less_uniform_error(sample, plain, cloud_of(uniform_, bounds, scale_), weight / volume);
    if (!corrected) return best;
    const RayEstimate other = estimate(*corrected);
    const bool is_better =
        other.relative_standard_error() < best.relative_standard_error() &&
        why_impossible(principal_inertia(other.value.inertia_about_center).moments, 0).empty();
    return is_better ? other : best;
  }

  /// The effect of the mass that could hide between the rays, or between the points on them, in the
  /// worst place for it.
  double unseen_error(const FieldRegion& region, const RegionSample& sample,
                      const BodyShape& shape) const {
    const double share = hits_to_be_seen / static_cast<double>(sample.rays.chords + 1);
    // The mean shadow is a quarter of the area, and a ball holds the most volume for its shadow.
    const double spot =
        std::min(share * region.volume, 0.76 * std::pow(share * region.area / 4, 1.5));
    const int cells = probe_.formula() != nullptr ? 24 : 1;
    const Vector3 size = region.target.bounds.sizes() / cells;
    double worst = 0;
    for (int n = 0; n < cells * cells * cells; ++n) {
      const Eigen::Vector3i index(n % cells, n / cells % cells, n / cells / cells);
      const Vector3 low = region.target.bounds.min() + size.cwiseProduct(index.cast<double>());
      const Bounds cell(low, Vector3(low + size));
      const double spread =
          cells == 1 ? region.ceiling
                     : width_of_range(probe_.range_between(low, cell.max()), region.ceiling);
      const double mass =
          spot * spread + share * region.volume * std::min(spread, sample.heaviest_point);
      worst = std::max(worst, error_limit({mass / probe_.peak(), cell}, shape));
    }
    return worst;
  }

  FieldProbe& probe_;
  const Measurement& uniform_;
  Vector3 scale_;
  double ceiling_;
  double mean_;
  FieldRegion main_;
  std::vector<Vector3> core_vertices_;
  Filling core_filling_;
  std::optional<FieldRegion> core_;
  Random random_;
  double work_ = 0;
};

}  // namespace

Measurement sample_field(FieldProbe& probe, double ceiling, const RayTarget& solid,
                         const Measurement& uniform, const Vector3& scale, double tolerance,
                         std::uint64_t seed) {
  const bool is_formula = probe.formula() != nullptr;
  if (is_formula && ceiling == 0) refuse_empty_field();
  FieldSampler sampler(probe, ceiling, solid, uniform, scale, seed);
  // The first stage is only there to learn the mean density and the cost of a chord.
  const int parts = is_formula ? static_cast<int>(std::clamp(0.064 / tolerance, 16.0, 1024.0)) : 64;
  std::optional<Measurement> result = sampler.measure({2048, parts});
  if (is_formula && sampler.focus()) result = sampler.measure({2048, parts});
  double spent = 0;
  const double affordable = most_field_work / 4 / sampler.work() * 2048;
  FieldSampler::Effort effort{static_cast<std::uint64_t>(std::clamp(affordable, 2048.0, 32768.0)),
                              parts};
  do {
    result = sampler.measure(effort);
    if (!is_formula && probe.peak() == 0) break;
    spent += sampler.work();
    // A formula's layers are found at any effort. Only more parts find those of a callable.
    effort = {effort.chords * (is_formula ? 3 : 2), effort.parts * (is_formula ? 1 : 2)};
  } while (!(result && result->sampling_error <= tolerance) &&
           spent + (is_formula ? 3 : 4) * sampler.work() <= most_field_work);
  if (result) return *result;
  if (probe.peak() == 0) refuse_empty_field();
  throw EmptyField("the density field is zero in all of the solid but a part too small to measure");
}

}  // namespace inertia
