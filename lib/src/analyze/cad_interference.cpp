#include "analyze/cad_interference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/ray_triangle.hpp"
#include "mesh/survey.hpp"

namespace inertia {
namespace {

/// Rays along each side of what two boxes share: to find an overlap, and to measure it.
constexpr int searching_rays = 32;
constexpr int measuring_rays = 128;
/// In triangles and rays, over all pairs.
constexpr std::size_t most_interference_work = 400'000'000;
/// Of the smaller solid's size. Faces that are meant to touch miss by less.
constexpr double touching_depth = 1e-5;

/// One ray through each cell of a grid across a box, at a random place in it.
class RayGrid {
 public:
  RayGrid(const Bounds& box, int axis, int side)
      : box_(box), axis_(axis), across_{(axis + 1) % 3, (axis + 2) % 3}, side_(side) {
    Random random(axis);
    starts_.resize(static_cast<std::size_t>(side) * side, box.min());
    for (int ray = 0; ray < side * side; ++ray) {
      const std::array cell{ray / side, ray % side};
      for (int i = 0; i < 2; ++i)
        starts_[ray][across_[i]] += (cell[i] + random.uniform()) / side * box.sizes()[across_[i]];
    }
  }

  void add(const PlacedFaces& solid, int which) {
    for (std::size_t t = 0; t < solid.triangles.size(); ++t) {
      const Triangle triangle = solid.triangles[t];
      const Bounds extent = bounds_of(triangle);
      const auto [first_row, last_row] = cells_of(extent, across_[0]);
      const auto [first_column, last_column] = cells_of(extent, across_[1]);
      for (int row = first_row; row <= last_row; ++row) {
        for (int column = first_column; column <= last_column; ++column) {
          const int ray = row * side_ + column;
          if (const auto crossing = line_crossing(triangle, starts_[ray], axis_))
            crossings_.push_back({ray, which, crossing->facing, solid.sags[t], crossing->depth});
        }
      }
    }
  }

  struct Overlap {
    Cloud volume;
    Bounds place;
    /// The volume that chords and touching faces could give.
    double spurious = 0;
  };

  Overlap overlap(double touching) && {
    std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
      return std::tie(a.ray, a.depth, a.which, a.facing) <
             std::tie(b.ray, b.depth, b.which, b.facing);
    });
    const double cell = box_.sizes()[across_[0]] * box_.sizes()[across_[1]] / (side_ * side_);
    Overlap found;
    CloudBuilder volume;
    std::array<int, 2> winding{};
    for (std::size_t i = 0; i + 1 < crossings_.size(); ++i) {
      const Crossing& from = crossings_[i];
      const Crossing& to = crossings_[i + 1];
      winding[from.which] -= from.facing;
      if (to.ray != from.ray) winding = {};
      const double length = to.depth - from.depth;
      if (winding[0] <= 0 || winding[1] <= 0 || length <= touching) continue;
      const Vector3 chord = length * Vector3::Unit(axis_);
      const Vector3 entry = starts_[from.ray] + from.depth * Vector3::Unit(axis_);
      volume.add_rod(cell * length, entry + chord / 2, chord);
      found.place.extend(entry).extend(entry + chord);
      found.spurious += cell * (from.sag + to.sag + touching);
    }
    found.volume = volume.cloud();
    return found;
  }

 private:
  struct Crossing {
    int ray;
    int which;
    int facing;
    float sag;
    double depth;
  };

  std::pair<int, int> cells_of(const Bounds& extent, int axis) const {
    const auto cell = [&](double place) {
      return std::floor((place - box_.min()[axis]) / box_.sizes()[axis] * side_);
    };
    return {static_cast<int>(std::clamp(cell(extent.min()[axis]), 0.0, 1.0 * side_)),
            static_cast<int>(std::clamp(cell(extent.max()[axis]), -1.0, side_ - 1.0))};
  }

  Bounds box_;
  int axis_;
  std::array<int, 2> across_;
  int side_;
  std::vector<Vector3> starts_;
  std::vector<Crossing> crossings_;
};

/// The middle one of three directions: rays that run along a sliver tell little of it.
std::optional<RayGrid::Overlap> overlap_of(const PlacedFaces& first, const PlacedFaces& second,
                                           const Bounds& box, double touching, int side) {
  std::array<RayGrid::Overlap, 3> seen;
  double spurious = 0;
  for (int axis = 0; axis < 3; ++axis) {
    RayGrid grid(box, axis, side);
    grid.add(first, 0);
    grid.add(second, 1);
    seen[axis] = std::move(grid).overlap(touching);
    spurious += seen[axis].spurious;
  }
  std::sort(seen.begin(), seen.end(),
            [](const auto& a, const auto& b) { return a.volume.weight < b.volume.weight; });
  return seen[1].volume.weight > spurious ? std::optional(seen[1]) : std::nullopt;
}

}  // namespace

Interferences find_interferences(std::span<const PlacedFaces> solids) {
  std::vector<BoxTree::Item> boxes;
  boxes.reserve(solids.size());
  for (Index s = 0; s < solids.size(); ++s)
    boxes.push_back({survey(solids[s].triangles).bounds, s});
  const BoxTree tree(boxes);
  const auto touching_of = [&](std::size_t a, std::size_t b) {
    return touching_depth * std::min(boxes[a].box.sizes().norm(), boxes[b].box.sizes().norm());
  };
  Interferences all;
  std::size_t work = 0;
  for (Index a = 0; a < solids.size(); ++a) {
    tree.for_each_meeting(boxes[a].box, [&](Index b) {
      const Bounds shared = boxes[a].box.intersection(boxes[b].box);
      if (b <= a || !(shared.sizes().minCoeff() > touching_of(a, b))) return;
      work += solids[a].triangles.size() + solids[b].triangles.size() +
              20 * searching_rays * searching_rays;
      if (work > most_interference_work) {
        ++all.untested;
      } else {
        all.found.push_back({a, b, {}, shared});
      }
    });
  }
  parallel_for(all.found.size(), [&](std::size_t i) {
    auto& [a, b, volume, place] = all.found[i];
    auto overlap = overlap_of(solids[a], solids[b], place, touching_of(a, b), searching_rays);
    if (overlap)
      overlap = overlap_of(solids[a], solids[b], place, touching_of(a, b), measuring_rays);
    if (!overlap) return;
    volume = overlap->volume;
    place = overlap->place;
  });
  std::erase_if(all.found, [](const Interference& pair) { return pair.volume.weight == 0; });
  std::stable_sort(all.found.begin(), all.found.end(),
                   [](const auto& a, const auto& b) { return a.volume.weight > b.volume.weight; });
  return all;
}

}  // namespace inertia
