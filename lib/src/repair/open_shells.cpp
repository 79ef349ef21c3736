#include "repair/open_shells.hpp"

#include <algorithm>
#include <cmath>

#include "rays/crossings.hpp"

namespace inertia {
namespace {

/// With less of its area in caps, a shell is a closed one that has lost some faces.
constexpr double least_open_share = 0.03;
/// With less solid than this share of its air, a model is inside out as a whole.
constexpr double least_outward_share = 0.02;
constexpr double crossings_per_grid = 400;

struct Lobes {
  /// Behind the shell's faces, and in front of them.
  double solid = 0;
  double air = 0;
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
  for (std::size_t grid = 0; grid < Grids::count; ++grid) {
    for (const RayCrossing& crossing : grids.crossings(grid)) {
      const Index shell = shells.labels.of[crossing.triangle];
      for (const std::size_t i : {std::size_t{shell}, ways.size()}) {
        const double length = crossing.depth - std::exchange(since[i], crossing.depth);
        if (windings[i] != 0) (windings[i] > 0 ? lobes[i].solid : lobes[i].air) += length;
        windings[i] += ways[shell] * crossing.step;
      }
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
  return is_signed;
}

}  // namespace inertia
