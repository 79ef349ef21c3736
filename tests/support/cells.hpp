#pragma once

#include <array>
#include <set>
#include <vector>

#include "support/shapes.hpp"

namespace inertia {

/// Unit cells with whole coordinates: an answer for overlapping boxes that needs no geometry.
class Cells {
 public:
  using Cell = std::array<int, 3>;

  Mesh add_box(const Cell& low, const Cell& high) {
    for (int x = low[0]; x < high[0]; ++x) {
      for (int y = low[1]; y < high[1]; ++y) {
        for (int z = low[2]; z < high[2]; ++z) cells_.insert({x, y, z});
      }
    }
    return shapes::box(point(low), point(high));
  }

  /// A box with corners from 0 to `size`.
  Mesh add_random_box(int size, Random& random) {
    Cell low;
    Cell high;
    for (int i = 0; i < 3; ++i) {
      low[i] = static_cast<int>(random.bits() % size);
      high[i] = low[i] + 1 + static_cast<int>(random.bits() % (size - low[i]));
    }
    return add_box(low, high);
  }

  /// The unit squares between a cell and the void.
  Mesh surface() const {
    std::vector<Mesh> squares;
    squares.reserve(cells_.size());
    for (const Cell& cell : cells_) {
      squares.push_back(shapes::without(shapes::box(point(cell), point(cell) + Vector3::Ones()),
                                        [&](std::size_t face) {
                                          Cell next = cell;
                                          next[face / 2] += face % 2 == 0 ? -1 : 1;
                                          return cells_.contains(next);
                                        }));
    }
    return shapes::joined(squares);
  }

 private:
  static Vector3 point(const Cell& cell) { return Eigen::Vector3i(cell.data()).cast<double>(); }

  std::set<Cell> cells_;
};

}  // namespace inertia
