#include "mass_model/skin.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace inertia {
namespace {

struct FaceVotes {
  int hits = 0;
  /// Up for each ray that found solid behind the face only, down for solid in front of it only.
  int outward = 0;
};

void count_votes(const RayTarget& target, const std::vector<RayCrossing>& crossings,
                 std::vector<FaceVotes>& votes) {
  Winding winding(target.filling);
  bool in_solid = false;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    const RayCrossing& here = crossings[i];
    winding.cross(here.triangle, here.step);
    ++votes[here.triangle].hits;
    if (lies_on_next(crossings, i)) continue;
    if (std::exchange(in_solid, winding.in_solid()) != winding.in_solid())
      votes[here.triangle].outward += in_solid ? here.step : -here.step;
  }
}

Skin skin_by_rays(const RayTarget& target, std::uint64_t seed) {
  constexpr int rounds = 6;
  const double crossings = std::max(16384.0, static_cast<double>(target.triangles.size()) / 8);
  Random random(scramble(seed) + 2);
  std::vector<FaceVotes> votes(target.triangles.size());
  for (int round = 0; round < rounds; ++round) {
    const Grids grids(target.triangles,
                      aim_lattice(target.triangles, target.bounds, crossings, random), random);
    for (std::size_t grid = 0; grid < Grids::count; ++grid)
      count_votes(target, grids.crossings(grid), votes);
  }
  Skin skin;
  double visible = 0;
  double uncertain = 0;
  for (std::size_t t = 0; t < votes.size(); ++t) {
    Triangle triangle = target.triangles[t];
    const auto [hits, outward] = votes[t];
    const double share = hits == 0 ? 0 : std::abs(outward) / static_cast<double>(hits);
    visible += share * area_of(triangle);
    if (hits > 0 && outward == 0) continue;
    uncertain += (1 - share) * area_of(triangle);
    if (outward < 0) std::swap(triangle[1], triangle[2]);
    if (hits > 0) skin.triangles.push_back(triangle);
  }
  if (visible == 0) throw Error(ErrorCode::no_solid, "rays found no surface of the solid");
  skin.uncertain_share = uncertain / visible;
  return skin;
}

}  // namespace

Skin skin_of(const Solid& solid, std::uint64_t seed) {
  const std::optional<Surface> surface = solid.surface();
  const bool hides_faces =
      !solid.tested_exactly() && solid.sample()->on_boundary < solid.sample()->crossings;
  if (!surface || hides_faces) return skin_by_rays(solid.ray_target(), seed);
  Skin skin;
  skin.triangles.reserve(surface->triangles.size() + surface->fragments.size());
  for (std::size_t t = 0; t < surface->triangles.size(); ++t)
    skin.triangles.push_back(surface->triangles[t]);
  for (const WideTriangle& fragment : surface->fragments) skin.triangles.push_back(fragment.high);
  return skin;
}

}  // namespace inertia
