#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>
#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// What says, beside the triangles themselves, which points are solid.
struct Filling {
  /// For each triangle, the closed shell that it belongs to. Empty means one shell.
  std::vector<Index> shell_of;
  /// For each shell, whether it takes solid away.
  std::vector<bool> is_cavity{false};
  bool even_odd = false;
  /// If set, the relative density of the solid where just these shells wind around a point. They
  /// come in any order. Where it is 0, there is no solid.
  using Weight = std::function<double(std::span<const Index> around)>;
  Weight weight_within;
  /// For each shell, whether it counts by its sign: solid behind its faces, and air where it is
  /// wound the other way. This is for open surfaces, and takes the place of `is_cavity`. Empty
  /// means none.
  std::vector<bool> is_signed;
};

/// Follows a ray inwards from far away, and knows whether it is in the solid.
///
/// A point is solid if more parts than cavities wind around it. Counting shell by shell keeps the
/// inverted lobe of one part from cancelling another part.
class Winding {
 public:
  explicit Winding(const Filling& filling);

  /// `step` is +1 where the ray passes from the triangle's front to its back, else -1.
  void cross(Index triangle, int step) {
    const Index shell = by_shell_.size() == 1 ? 0 : filling_->shell_of[triangle];
    const int before = by_shell_[shell];
    by_shell_[shell] += step;
    total_ += step;
    const int entered = static_cast<int>(before == 0) - static_cast<int>(before == -step);
    if (!filling_->is_signed.empty() && filling_->is_signed[shell]) {
      depth_ += std::clamp(before + step, -1, 1) - std::clamp(before, -1, 1);
    } else {
      depth_ += filling_->is_cavity[shell] ? -entered : entered;
    }
    if (filling_->weight_within) note_around(shell, entered);
  }

  /// The relative density here.
  double weight() const {
    if (filling_->even_odd ? total_ % 2 == 0 : depth_ <= 0) return 0;
    return filling_->weight_within ? filling_->weight_within(around_) : 1;
  }
  bool in_solid() const { return weight() > 0; }
  /// How many more parts than cavities are around.
  int depth() const { return filling_->even_odd ? std::abs(total_ % 2) : depth_; }

  /// Whether the plain signed integral counts this point as often as it should.
  bool counted_rightly() const { return total_ == (in_solid() ? 1 : 0); }

 private:
  void note_around(Index shell, int entered);

  const Filling* filling_;
  std::vector<int> by_shell_;
  /// Kept only for Filling::weight_within.
  std::vector<Index> around_;
  int total_ = 0;
  int depth_ = 0;
};

}  // namespace inertia
