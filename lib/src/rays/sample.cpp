#include "rays/sample.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/tensor.hpp"
#include "rays/sheet_sample.hpp"

namespace inertia {
namespace {

/// Bounds the memory: more chords than this take several rounds, each in a new direction.
constexpr std::uint64_t chords_per_round = 1U << 22U;

/// Calls `visit(grids)` for each round of 16 grids.
template <class Visit>
void for_each_round(const RayTarget& target, std::uint64_t chords, Random& random,
                    const Visit& visit) {
  const std::uint64_t rounds = (chords + chords_per_round - 1) / chords_per_round;
  const double crossings = 2 * static_cast<double>(chords) / (rounds * Grids::count);
  for (std::uint64_t round = 0; round < rounds; ++round) {
    visit(Grids(target.triangles, aim_lattice(target.triangles, target.bounds, crossings, random),
                random));
  }
}

}  // namespace

RaySample& RaySample::operator+=(const RaySample& other) {
  grids.insert(grids.end(), other.grids.begin(), other.grids.end());
  chords += other.chords;
  crossings += other.crossings;
  on_boundary += other.on_boundary;
  if (!miscounted_at) miscounted_at = other.miscounted_at;
  cell = std::max(cell, other.cell);
  return *this;
}

// In the lattice's frame, n grids all miss a shadow of area A with a chance below exp(-n A). A
// region whose shadows have that area holds at most A^(3/2) (Loomis and Whitney 1949).
double RaySample::unseen_volume() const {
  const double shadow = 7 / static_cast<double>(grids.size());
  return shadow * std::sqrt(shadow) * cell;
}

RaySample sample_grid(const RayTarget& target, const Grids& grids, std::size_t grid) {
  const Matrix3& to_mesh = grids.lattice().to_mesh;
  const double cell = grids.lattice().cell;
  const std::vector<RayCrossing> crossings = grids.crossings(grid);
  RaySample sample{.crossings = crossings.size(), .cell = cell};
  CloudBuilder rods;
  CloudBuilder lacking;
  CloudBuilder surplus;
  double volume = 0;
  std::vector<ChordMass> masses;
  Random random(grids.seed(grid));
  // A target's density is asked for whole chords, whatever hidden faces they pass.
  const auto weigh_chord = [&](const RayCrossing& entry, const RayCrossing& exit) {
    const double length = exit.depth - entry.depth;
    const Vector3 from = to_mesh * grids.position(grid, entry);
    const Vector3 chord = length * to_mesh.col(2);
    masses.clear();
    target.density(from, from + chord, random, masses);
    for (const ChordMass& rod : masses)
      rods.add_rod(cell * length * rod.weight, from + rod.center * chord, rod.length * chord);
  };
  Winding winding(target.filling);
  bool in_solid = false;
  int counted = 0;
  std::size_t entry = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    winding.cross(crossings[i].triangle, crossings[i].step);
    counted += crossings[i].step;
    if (lies_on_next(crossings, i)) continue;
    if (std::exchange(in_solid, winding.in_solid()) != winding.in_solid()) {
      ++sample.on_boundary;
      if (!in_solid && target.density) weigh_chord(crossings[entry], crossings[i]);
      entry = i;
    }
    if (i + 1 == crossings.size() || !crossings[i].same_ray(crossings[i + 1])) {
      invariant(!in_solid, "a ray leaves a closed surface as often as it enters");
      continue;
    }
    const double length = crossings[i + 1].depth - crossings[i].depth;
    const Vector3 midpoint =
        to_mesh * (grids.position(grid, crossings[i]) + Vector3(0, 0, length / 2));
    if (const int excess = counted - static_cast<int>(in_solid); excess != 0) {
      sample.miscounted_at = midpoint + grids.lattice().origin;
      (excess > 0 ? surplus : lacking)
          .add_rod(cell * length * std::abs(excess), midpoint, length * to_mesh.col(2));
    }
    if (!in_solid) continue;
    ++sample.chords;
    volume += cell * length;
    if (!target.density)
      rods.add_rod(cell * length * winding.weight(), midpoint, length * to_mesh.col(2));
  }
  const Cloud cloud = rods.cloud();
  sample.grids = {
      {cloud, target.counts_material ? cloud.weight : volume, lacking.cloud(), surplus.cloud()}};
  return sample;
}

RaySample sample_solid(const RayTarget& target, std::uint64_t chords, Random& random) {
  if (target.sheet_thickness) return sample_sheet(target, chords, random);
  RaySample total;
  for_each_round(target, chords, random, [&](const Grids& grids) {
    const auto samples = map_blocks(Grids::count, 1, [&](std::size_t grid, std::size_t /*end*/) {
      return sample_grid(target, grids, grid);
    });
    for (const RaySample& sample : samples) total += sample;
  });
  return total;
}

// Each of the n grids is an unbiased estimate, so the variance of their mean is
// Σ deviation² / (n (n - 1)). The centre is a ratio, whose deviations are taken to first order.
RayEstimate estimate_from(const RaySample& sample, const Bounds& bounds, const Vector3& scale,
                          double density) {
  Cloud all;
  double all_volume = 0;
  for (const RaySample::Grid& grid : sample.grids) {
    all += grid.mass;
    all_volume += grid.volume;
  }
  const BodyNumbers nothing{0, 0, Vector3::Zero(), Matrix3::Zero()};
  if (all.weight == 0) return {nothing, nothing};

  // Per unit of the mean volume, which keeps the squares below in range.
  const auto count = static_cast<double>(sample.grids.size());
  const double mean_weight = all.weight / count;
  const auto tensor = [&](const Matrix3& scatter, double weight) {
    return inertia_of_spread(scale.asDiagonal() * (scatter / weight) * scale.asDiagonal());
  };
  const Matrix3 mean_tensor = tensor(all.scatter, all.weight);
  const double size = mean_tensor.trace();
  BodyNumbers squares = nothing;
  for (const RaySample::Grid& each : sample.grids) {
    const Cloud& grid = each.mass;
    const double share = grid.weight / mean_weight;
    const double volume_share = each.volume / (all_volume / count);
    squares.mass += (share - 1) * (share - 1);
    squares.volume += (volume_share - 1) * (volume_share - 1);
    squares.center_of_mass += (share * (grid.mean - all.mean)).cwiseAbs2();
    squares.inertia_about_center +=
        ((tensor(grid.scatter_about(all.mean), mean_weight) - mean_tensor) / size).cwiseAbs2();
  }
  const double of_mean = 1 / std::sqrt(count * (count - 1));
  const double volume = all_volume / count * std::abs(scale.prod());
  const double mass = mean_weight * std::abs(scale.prod()) * density;
  return {{volume, mass, (bounds.center() + all.mean).cwiseProduct(scale), mass * mean_tensor},
          {volume * std::sqrt(squares.volume) * of_mean, mass * std::sqrt(squares.mass) * of_mean,
           squares.center_of_mass.cwiseSqrt().cwiseProduct(scale.cwiseAbs()) * of_mean,
           squares.inertia_about_center.cwiseSqrt() * (of_mean * size * mass)}};
}

double RayEstimate::relative_standard_error() const {
  if (!(value.mass > 0 && value.inertia_about_center.diagonal().minCoeff() > 0)) return 1;
  const BodyNumbers centred{value.volume, value.mass, Vector3::Zero(), value.inertia_about_center};
  const BodyNumbers one_error_away{
      value.volume + standard_error.volume, value.mass + standard_error.mass,
      standard_error.center_of_mass,
      value.inertia_about_center + standard_error.inertia_about_center};
  return std::min(error_of(one_error_away, centred), 1.0);
}

bool rays_reach_everything(const RayTarget& target, std::uint64_t chords, Random random) {
  // The crossings sample the triangles' shadows, whose spread is also known without sampling.
  Cloud hit;
  Cloud shadows;
  for_each_round(target, chords, random, [&](const Grids& grids) {
    const Lattice& lattice = grids.lattice();
    CloudBuilder crossings;
    for (std::size_t grid = 0; grid < Grids::count; ++grid) {
      for (const RayCrossing& crossing : grids.crossings(grid)) {
        crossings.add(1.0 / Grids::count, lattice.to_mesh * grids.position(grid, crossing));
      }
    }
    hit += crossings.cloud();
    // The midpoints of its edges have the same first and second moments as a triangle.
    CloudBuilder midpoints;
    for (std::size_t t = 0; t < target.triangles.size(); ++t) {
      Triangle p = target.triangles[t];
      const Triangle seen{lattice.project(p[0]), lattice.project(p[1]), lattice.project(p[2])};
      const double area = std::abs(normal_of(seen).z()) / 2;
      for (Vector3& corner : p) corner -= lattice.origin;
      for (int i = 0; i < 3; ++i) midpoints.add(area / 3, (p[i] + p[(i + 1) % 3]) / 2);
    }
    shadows += midpoints.cloud();
  });
  const Vector3 ratios = hit.scatter.diagonal().cwiseQuotient(shadows.scatter.diagonal());
  return ((ratios.array() - 1).abs() < 0.01).all();
}

}  // namespace inertia
