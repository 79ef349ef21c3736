#include "repair/open_shells.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mesh/predicates.hpp"
#include "rays/crossings.hpp"

namespace inertia {
namespace {

/// With less of its area in caps, a shell is a closed one that has lost some faces.
constexpr double least_open_share = 0.01;
/// With less solid than this share of its air, a model is inside out as a whole.
constexpr double least_outward_share = 0.02;
constexpr double crossings_per_grid = 400;

struct Lobes {
  /// Behind the shell's faces, and in front of them.
  double solid = 0;
  double air = 0;
  /// Of `solid`: where the sum of all shells is none.
  double cancelled = 0;
  /// Of `air`: where no solid is there to be hollowed.
  double bare = 0;
};

/// For each shell, and lastly for their sum. `ways` is -1 for a shell that was given the other way.
std::vector<Lobes> lobes_of(const ClosedShells& closed, const std::vector<int>& ways) {
  const Shells& shells = closed.shells;
  Bounds bounds;
  for (const ShellMeasures& shell : closed.measures) bounds.extend(shell.bounds);
  Random random(1);
  const Grids grids(shells.mesh.span(),
                    aim_lattice(shells.mesh.span(), bounds, crossings_per_grid, random), random);
  std::vector<Lobes> lobes(ways.size() + 1);
  std::vector<int> windings(lobes.size());
  std::vector<double> since(lobes.size());
  // The lengths so far in which the sum is no solid and is air, and those at each shell's last
  // crossing.
  Vector2 passed = Vector2::Zero();
  std::vector<Vector2> passed_since(lobes.size(), passed);
  const auto cross = [&](std::size_t i, double depth, int step) {
    const double length = depth - std::exchange(since[i], depth);
    const Vector2 of_sum = passed - std::exchange(passed_since[i], passed);
    if (windings[i] > 0) {
      lobes[i].solid += length;
      lobes[i].cancelled += of_sum[0];
    } else if (windings[i] < 0) {
      lobes[i].air += length;
      lobes[i].bare += of_sum[1];
    }
    windings[i] += step;
  };
  for (std::size_t grid = 0; grid < Grids::count; ++grid) {
    for (const RayCrossing& crossing : grids.crossings(grid)) {
      const Index shell = shells.labels.of[crossing.triangle];
      // From one ray to the next, the sum is 0 and no shell is around.
      const double length = crossing.depth - since.back();
      passed += length * Vector2(windings.back() <= 0 ? 1 : 0, windings.back() < 0 ? 1 : 0);
      cross(shell, crossing.depth, ways[shell] * crossing.step);
      cross(ways.size(), crossing.depth, ways[shell] * crossing.step);
    }
  }
  return lobes;
}

}  // namespace

std::vector<bool> keep_facing_of_open_shells(ClosedShells& closed, Repairs& repairs) {
  std::vector<ShellMeasures>& measures = closed.measures;
  std::vector<double> openness = closed.cap_shares();
  std::vector<bool> is_signed(measures.size());
  std::vector<int> ways(measures.size());
  for (Index s = 0; s < measures.size(); ++s) {
    const double as_given = measures[s].area_as_given;
    const double reversed = measures[s].area_reversed;
    const bool tells = std::max(as_given, reversed) > 2 * std::min(as_given, reversed);
    is_signed[s] = tells && openness[s] > least_open_share;
    ways[s] = (tells ? as_given > reversed : measures[s].volume > 0) ? 1 : -1;
  }
  if (std::find(is_signed.begin(), is_signed.end(), true) == is_signed.end()) return {};
  const std::vector<Lobes> lobes = lobes_of(closed, ways);
  if (lobes.back().solid <= least_outward_share * lobes.back().air) return {};

  for (Index s = 0; s < measures.size(); ++s) {
    // Wholly within solid, it is a cavity like any other.
    if (lobes[s].solid == 0 && lobes[s].bare < 1e-6 * lobes[s].air) is_signed[s] = false;
  }

  Shells& shells = closed.shells;
  for (Index t = 0; t < shells.mesh.size(); ++t) {
    if (is_signed[shells.labels.of[t]] && ways[shells.labels.of[t]] < 0) shells.flip(t);
  }
  for (Index s = 0; s < measures.size(); ++s) {
    if (!is_signed[s]) continue;
    ShellMeasures& shell = measures[s];
    shell.volume *= ways[s];
    if (ways[s] < 0) std::swap(shell.area_as_given, shell.area_reversed);
    // A cap that cuts across a rough rim leaves a little air too.
    if (shell.volume < 0 || lobes[s].air > 0.1 * lobes[s].solid) repairs.hollows.add(shell.bounds);
  }
  for (Index s = 0; s < measures.size() && repairs.hollows.count > 0; ++s) {
    if (lobes[s].cancelled > lobes[s].solid / 2 && lobes[s].solid < lobes.back().air)
      closed.islands.push_back(s);
  }
  return is_signed;
}

}  // namespace inertia
