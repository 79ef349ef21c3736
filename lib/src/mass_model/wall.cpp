#include "mass_model/wall.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "mass_model/offset_region.hpp"
#include "mass_model/prisms.hpp"
#include "mass_model/skin.hpp"
#include "rays/pooled_rounds.hpp"

namespace inertia {
namespace {

/// Of the model's size. Below it the rays' rounding would show.
constexpr double thinnest_wall = 1e-7;
constexpr std::uint64_t first_wall_chords = 8192;
constexpr double most_wall_chords_per_round = 0x1p22;
constexpr std::uint64_t wall_check_chords = 32768;
/// 64 grids in 4 directions, whose spread gives the standard error.
constexpr int fewest_wall_rounds = 4;
constexpr double wall_standard_errors = 4;
/// A feature that would take this many chords on average is missed less than once in a hundred.
constexpr double chords_in_missed_feature = 5;

/// For SkinThickness::overlap. Near to what PrusaSlicer does by default.
constexpr double usual_skin_overlap = 0.3;

/// The chords' parts within the wall, or those deeper in.
ChordDensity wall_stretches(const OffsetRegion& wall, const Vector3& scale, bool deeper) {
  return [&wall, scale, deeper](const Vector3& from, const Vector3& to, Random& /*random*/,
                                std::vector<ChordMass>& masses) {
    const Vector3 chord = (to - from).cwiseProduct(scale);
    const double length = chord.norm();
    const auto add = [&](double a, double b) {
      masses.push_back({(a + b) / 2 / length, (b - a) / length, (b - a) / length});
    };
    std::vector<Stretch> core;
    const double surely = wall.least_reach();
    if (length > 2 * surely) core.push_back({surely, length - surely});
    wall.remove_from(from.cwiseProduct(scale), chord / length, core);
    double wall_start = 0;
    for (const Stretch& stretch : core) {
      deeper ? add(stretch.from, stretch.to) : add(wall_start, stretch.from);
      wall_start = stretch.to;
    }
    if (!deeper) add(wall_start, length);
  };
}

/// Tests one random point in each of some sections, which double in length from the chord's ends.
ChordDensity wall_points(std::shared_ptr<const OffsetRegion> wall, const Vector3& scale,
                         double infill) {
  return [wall = std::move(wall), scale, infill](const Vector3& from, const Vector3& to,
                                                 Random& random, std::vector<ChordMass>& masses) {
    const double reach = wall->reach() / (to - from).cwiseProduct(scale).norm();
    masses.push_back({0.5, 1, infill});
    for (double near = 0; near < 0.5;) {
      const double far = std::min(0.5, std::max(reach, 2 * near));
      const double depth = near + (far - near) * random.uniform();
      for (const double at : {depth, 1 - depth}) {
        if ((near == 0 && wall->least_reach() > 0) ||
            wall->contains((from + at * (to - from)).cwiseProduct(scale)))
          masses.push_back({at, 0, (far - near) * (1 - infill)});
      }
      near = far;
    }
  };
}

/// Rays measure only how the wall differs from a body that is known exactly.
enum class WallBase { solid, prisms, nothing };

struct WallEstimate {
  RayEstimate rays;
  double limit;
};

class WallSampler {
 public:
  WallSampler(const Solid& solid, const Measurement& uniform, const OffsetRegion& wall,
              const Options& options, const Vector3& scale)
      : target_(solid.ray_target()),
        wall_(wall),
        prisms_(wall, scale.cwiseAbs()),
        scale_(scale),
        infill_(options.infill),
        mass_is_given_(uniform.shape.mass_is_given),
        whole_(cloud_of(uniform, target_.bounds, scale)),
        all_prisms_(prisms_.exact()),
        random_(scramble(options.seed) + 3) {}

  /// Stops short of `tolerance` only when the work runs out.
  WallEstimate estimate(double tolerance) {
    const WallBase base = best_base();
    const double most_chords = std::clamp(4e3 / tolerance, 4e6, 1e8);
    auto chords = static_cast<double>(first_wall_chords);
    double spent = 0;
    PooledRounds pool;
    for (int rounds = 1;; ++rounds) {
      pool.add(sample_round(base, static_cast<std::uint64_t>(chords)), chords);
      spent += chords;
      WallEstimate result = judge(pool, base);
      const double excess = result.limit / tolerance;
      if (rounds >= fewest_wall_rounds && (excess <= 1 || spent > most_chords)) return result;
      // Three more rounds are to do it, so that no one direction outweighs the others.
      const double wanted = std::min(pool.chords_to_shrink_error(excess, 3), most_chords / 4);
      chords = std::clamp(wanted, chords, std::min(8 * chords, most_wall_chords_per_round));
    }
  }

 private:
  WallBase best_base() {
    // Prisms as large as the solid are no likeness of its wall.
    if (all_prisms_.weight > 1.5 * whole_.weight) return WallBase::solid;
    std::pair best{1.0, WallBase::prisms};
    for (const WallBase base : {WallBase::solid, WallBase::prisms, WallBase::nothing}) {
      PooledRounds trial;
      trial.add(sample_round(base, first_wall_chords), 1);
      best = std::min(best, {judge(trial, base).limit, base});
    }
    return best.second;
  }

  RaySample sample_round(WallBase base, std::uint64_t chords) {
    const Lattice lattice = aim_lattice(target_.triangles, target_.bounds,
                                        2 * static_cast<double>(chords) / Grids::count, random_);
    std::array<Cloud, Grids::count> seen_prisms;
    if (base == WallBase::prisms) seen_prisms = prisms_.sampled(lattice, random_);
    const Grids grids(target_.triangles, lattice, random_);
    RayTarget target = target_;
    target.density = wall_stretches(wall_, scale_.cwiseAbs(), base == WallBase::solid);
    const auto samples = map_blocks(Grids::count, 1, [&](std::size_t grid, std::size_t /*end*/) {
      RaySample sample = sample_grid(target, grids, grid);
      Cloud mass = sample.grids[0].mass;
      if (base == WallBase::solid) mass = whole_ + -1 * mass;
      if (base == WallBase::prisms) mass = all_prisms_ + mass + -1 * seen_prisms[grid];
      mass = infill_ * whole_ + (1 - infill_) * mass;
      sample.grids = {{mass, mass.weight}};
      return sample;
    });
    RaySample total;
    for (const RaySample& sample : samples) total += sample;
    return total;
  }

  WallEstimate judge(const PooledRounds& pool, WallBase base) const {
    const RayEstimate rays = pool.estimate(target_.bounds, scale_);
    if (!(rays.value.volume > 0)) return {rays, 1};
    double error = rays.relative_standard_error();
    if (mass_is_given_) error += rays.standard_error.mass / rays.value.mass;
    const double filled = rays.value.volume / (whole_.weight * std::abs(scale_.prod()));
    const double missed = chords_in_missed_feature / static_cast<double>(pool.chords() + 1) /
                          (base == WallBase::solid ? filled : 1);
    return {rays, wall_standard_errors * error + missed};
  }

  RayTarget target_;
  const OffsetRegion& wall_;
  Prisms prisms_;
  Vector3 scale_;
  double infill_;
  bool mass_is_given_;
  Cloud whole_;
  Cloud all_prisms_;
  Random random_;
};

/// In metres from `origin`, unmirrored, and without those that have no area.
std::vector<Triangle> triangles_in_metres(std::vector<Triangle> triangles, const Vector3& origin,
                                          const Vector3& scale) {
  for (Triangle& triangle : triangles) {
    for (Vector3& corner : triangle) corner = (corner - origin).cwiseProduct(scale.cwiseAbs());
  }
  std::erase_if(triangles, [](const Triangle& t) { return !(area_of(t) > 0); });
  if (triangles.empty()) throw Error(ErrorCode::out_of_range, "the mesh is too small for a wall");
  return triangles;
}

/// The triangles are unmirrored, so the build direction is too.
OffsetRegion wall_region(std::vector<Triangle> triangles, const Options& options) {
  if (!options.skin) return {std::move(triangles), *options.wall};
  SkinThickness skin = *options.skin;
  skin.overlap = skin.overlap.value_or(usual_skin_overlap);
  const Vector3 up = options.build_direction.value_or(Vector3::UnitZ());
  return {std::move(triangles),
          LayerReach(*options.wall, skin, up.cwiseProduct(options.scale.cwiseSign()))};
}

/// A thickness that is sure to leave no room for infill, if there is one.
std::optional<double> filling_thickness(const Options& options, const Bounds& bounds) {
  double thickest = *options.wall;
  if (options.skin) thickest = std::max({thickest, options.skin->top, options.skin->bottom});
  const double room = options.skin ? bounds.diagonal().norm() : bounds.sizes().minCoeff() / 2;
  return thickest >= room ? std::optional(thickest) : std::nullopt;
}

Finding about_the_printer(const Options& options) {
  if (options.skin) {
    return {
        "printer_left_out",
        "the error limit is that of the model of walls, skins and infill, and leaves the "
        "printer out: a slicer's filament differs by some 5%, and supports and brims add to it"};
  }
  return {
      "printer_left_out",
      "the error limit is that of a wall of one thickness, and leaves the printer out; a slicer "
      "gives tops and bottoms their own, so for a print use `skin` or `print_settings`"};
}

}  // namespace

Distribution distribute_wall(const Solid& solid, const Measurement& uniform, const Options& options,
                             const IntegralOptions& integral_options) {
  const double thickness = *options.wall;
  Distribution result{uniform, solid.ray_target(), uniform.density};
  if (options.infill == 1) return result;
  if (const auto filling = filling_thickness(options, uniform.bounds)) {
    result.findings.push_back(
        {"wall_fills_part",
         fmt::format("a wall of {} m leaves no room for infill: the part is solid", *filling)});
    return result;
  }
  if (thickness < thinnest_wall * uniform.bounds.sizes().maxCoeff()) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the wall is thinner than the limit, {} of the model's size: check "
                            "`units`, or use `shell`",
                            thinnest_wall));
  }
  const Vector3 scale = metres_per_unit(integral_options);
  Skin skin = skin_of(solid, options.seed);
  const auto wall = std::make_shared<const OffsetRegion>(wall_region(
      triangles_in_metres(std::move(skin.triangles), result.target.bounds.center(), scale),
      options));
  const auto [rays, limit] =
      WallSampler(solid, uniform, *wall, options, scale).estimate(options.tolerance);

  Measurement& measured = result.measurement;
  measured = measurement_of(rays.value, integral_options);
  measured.surface_area = uniform.surface_area;
  measured.bounds = uniform.bounds;
  measured.rounding = uniform.rounding;
  // A hidden face has a wall on both sides.
  measured.sampling_error =
      limit + uniform.sampling_error * uniform.volume / measured.volume + 4 * skin.uncertain_share;
  // Where the surface moves, so does the wall's inner side.
  measured.shape.volume /= 2;
  result.target.density = wall_points(wall, scale.cwiseAbs(), options.infill);
  result.target.counts_material = true;
  result.wall = wall;
  result.reference_density = measured.density;
  result.check_samples = wall_check_chords;
  result.findings.push_back(about_the_printer(options));
  if (limit > options.tolerance) {
    result.findings.push_back(
        {"tolerance_not_reached",
         fmt::format("sampling the wall stopped at the limit on work, with an error limit of "
                     "{:.1e} where {:.1e} was asked for",
                     limit, options.tolerance)});
  }
  return result;
}

}  // namespace inertia
