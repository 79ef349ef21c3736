#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <inertia/types.hpp>

#include "integrate/uncertain_volume.hpp"

namespace inertia {

/// Defects of one kind: how many, where the largest are, and the volume that they leave uncertain.
struct Defects {
  static constexpr std::size_t most_places = 16;

  std::size_t count = 0;
  /// From the largest down.
  std::vector<Bounds> places;
  UncertainVolume uncertainty;

  void add(const Bounds& where, const UncertainVolume& more = {}) {
    ++count;
    keep_if_large(where);
    uncertainty += more;
  }

  Defects& operator+=(const Defects& other) {
    count += other.count;
    for (const Bounds& where : other.places) keep_if_large(where);
    uncertainty += other.uncertainty;
    return *this;
  }

 private:
  void keep_if_large(const Bounds& where) {
    const auto is_larger = [](const Bounds& a, const Bounds& b) {
      return a.sizes().squaredNorm() > b.sizes().squaredNorm();
    };
    if (places.size() == most_places && !is_larger(where, places.back())) return;
    places.insert(std::upper_bound(places.begin(), places.end(), where, is_larger), where);
    if (places.size() > most_places) places.pop_back();
  }
};

/// What it took to get from a mesh's faces to a solid, in the mesh's own units.
struct Repairs {
  Defects warped_faces;
  /// From closing gaps of the size of rounding noise, which is no defect.
  UncertainVolume welding;
  Defects cracks;
  Defects duplicate_faces;
  Defects flipped_faces;
  Defects inside_out;
  /// Enclosed shells whose faces do not say whether they are a cavity or a part.
  Defects unclear_cavities;
  Defects flat_holes;
  Defects curved_holes;
  /// The caps' share of the closed surface's area.
  double cap_share = 0;
  Defects sheets;
  /// Those that would enclose something if they were capped.
  Defects curved_sheets;
  /// The share of the given faces' area that is in sheets of either kind.
  double sheet_share = 0;
  /// Open surfaces that face inward, and so bound air.
  Defects hollows;
};

}  // namespace inertia
