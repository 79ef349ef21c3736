#include "repair/nesting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/invariant.hpp"
#include "repair/enclosure.hpp"

namespace inertia {
namespace {

constexpr double share_that_makes_a_cavity = 0.9;
/// In boxes looked at.
constexpr std::uint64_t work_limit = 250'000'000;

/// Which way a shell was given.
enum class Facing { outward, inward, mostly_inward, both_ways, unclear };

Facing given_facing(const ShellMeasures& shell) {
  const double given = shell.area_as_given + shell.area_reversed;
  if (given == 0) return Facing::both_ways;
  if (std::min(shell.area_as_given, shell.area_reversed) > given / 3) return Facing::unclear;
  if ((shell.volume < 0) != (shell.area_as_given > shell.area_reversed)) return Facing::outward;
  return shell.area_as_given > 0 && shell.area_reversed > 0 ? Facing::mostly_inward
                                                            : Facing::inward;
}

class Nesting {
 public:
  Nesting(const Shells& shells, const Groups& members, const std::vector<ShellMeasures>& measures,
          const std::function<const TriangleTree&()>& triangle_tree,
          const std::vector<bool>& is_signed)
      : members_(members),
        measures_(measures),
        triangle_tree_(triangle_tree),
        order_(measures.size()),
        rank_(measures.size()),
        filling_{.shell_of = shells.labels.of,
                 .is_cavity = std::vector<bool>(measures.size()),
                 .is_signed = is_signed},
        gauge_(shells.mesh, filling_, rank_),
        shell_tree_(shell_boxes(measures)) {
    std::iota(order_.begin(), order_.end(), Index{0});
    std::stable_sort(order_.begin(), order_.end(), [&](Index a, Index b) {
      return std::abs(measures[a].volume) > std::abs(measures[b].volume);
    });
    for (Index i = 0; i < order_.size(); ++i) rank_[order_[i]] = i;
  }

  /// From the largest shell down, since a cavity is smaller than what holds it.
  std::vector<Index> find_cavities(Repairs& repairs) {
    std::vector<Index> cavity_of(order_.size(), no_index);
    bool any_turned = false;
    for (const Index s : order_) {
      if (!filling_.is_signed.empty() && filling_.is_signed[s]) {
        filling_.is_cavity[s] = measures_[s].volume < 0;
        continue;
      }
      const Facing facing = given_facing(measures_[s]);
      if (facing == Facing::outward && !any_turned) continue;
      const Bounds& box = measures_[s].bounds;
      const UncertainVolume all_of_it(std::abs(measures_[s].volume), box);
      if (budget_.exhausted()) {
        repairs.unclear_cavities.add(box, all_of_it);
        continue;
      }
      const Enclosure enclosure = enclosure_of(s);
      const Index within = enclosure.within;
      if (within != no_index && is_cavity(measures_[s], measures_[within], enclosure.is_flush)) {
        cavity_of[s] = within;
        filling_.is_cavity[s] = true;
      }
      if (within != no_index && facing == Facing::unclear) {
        repairs.unclear_cavities.add(box, all_of_it);
      }
      any_turned = any_turned || (facing != Facing::outward && cavity_of[s] == no_index);
    }
    return cavity_of;
  }

 private:
  static BoxTree shell_boxes(const std::vector<ShellMeasures>& measures) {
    std::vector<BoxTree::Item> items;
    items.reserve(measures.size());
    for (Index s = 0; s < measures.size(); ++s) items.push_back({measures[s].bounds, s});
    return BoxTree(std::move(items));
  }

  static bool is_cavity(const ShellMeasures& inner, const ShellMeasures& outer, bool is_flush) {
    const Facing shell = given_facing(inner);
    const Facing part = given_facing(outer);
    if (shell == Facing::unclear) return true;
    // Within a one-sided part, a two-sided shell is a cavity and an insert that fills it.
    if (shell == Facing::both_ways) {
      // Exporters write the front first: if those sides all face the same way, it is another part.
      const auto first_side = [](const ShellMeasures& m) {
        return m.area_as_first_side / (m.area - m.area_of_unknown_sense) * (m.volume < 0 ? -1 : 1);
      };
      const double agreement = first_side(inner) * first_side(outer);
      return part == Facing::both_ways && agreement < (is_flush ? -0.8 : 0.4);
    }
    // Flipped faces may have turned such a part alone, or it may be inside out with its cavities.
    if (part == Facing::mostly_inward) return true;
    return (shell == Facing::outward) == (part == Facing::inward);
  }

  /// Within no shell unless it is enclosed enough to be a cavity.
  Enclosure enclosure_of(Index s) {
    bool near_larger = false;
    budget_.spend(shell_tree_.for_each_meeting(measures_[s].bounds, [&](Index other) {
      near_larger = near_larger || rank_[other] < rank_[s];
    }));
    if (!near_larger) return {};
    // As many lines as the shells still to come can each afford, at the cost of a line so far.
    const auto shells_left = static_cast<double>(order_.size() - rank_[s]);
    const double line_cost = (static_cast<double>(budget_.spent()) + 1000) / (lines_drawn_ + 1);
    const int lines = static_cast<int>(std::clamp(
        (work_limit - static_cast<double>(budget_.spent())) / 4 / shells_left / line_cost, 1.0,
        128.0));
    lines_drawn_ += lines;
    Enclosure enclosure = gauge_.measure(triangle_tree_(), members_[s], lines, budget_);
    if (enclosure.share_inside > 0.6 && enclosure.share_inside < 0.995) {
      enclosure = gauge_.measure(triangle_tree_(), members_[s], 64 * lines, budget_);
    }
    if (enclosure.share_inside < share_that_makes_a_cavity) return {};
    // It may run into another cavity, but wholly within one it is an island.
    if (enclosure.share_in_solid < 1 - share_that_makes_a_cavity) return {};
    // A shell that fills its part, or all but fills it and crosses it, is that part's other side.
    const double ratio = std::abs(measures_[s].volume / measures_[enclosure.within].volume);
    return ratio < 1 - (enclosure.share_inside < 1 ? 1e-4 : 1e-13) ? enclosure : Enclosure();
  }

  const Groups& members_;
  const std::vector<ShellMeasures>& measures_;
  const std::function<const TriangleTree&()>& triangle_tree_;
  std::vector<Index> order_;
  std::vector<Index> rank_;
  Filling filling_;
  EnclosureGauge gauge_;
  BoxTree shell_tree_;
  Budget budget_{work_limit};
  double lines_drawn_ = 0;
};

}  // namespace

std::vector<Index> orient_shells(Shells& shells, const std::vector<ShellMeasures>& measures,
                                 const std::function<const TriangleTree&()>& triangle_tree,
                                 Repairs& repairs, const std::vector<bool>& is_signed) {
  const Groups members = shells.labels.groups();
  invariant(measures.size() == members.size(), "each shell is measured");
  std::vector<Index> cavity_of =
      Nesting(shells, members, measures, triangle_tree, is_signed).find_cavities(repairs);
  for (Index s = 0; s < members.size(); ++s) {
    const bool turn = (is_signed.empty() || !is_signed[s]) &&
                      (measures[s].volume < 0) != (cavity_of[s] != no_index);
    Defects reversed;
    bool any_as_given = false;
    for (const Index t : members[s]) {
      if (turn) shells.flip(t);
      if (shells.sense[t] == Sense::reversed) reversed.add(bounds_of(shells.mesh[t]));
      any_as_given = any_as_given || shells.sense[t] == Sense::as_given;
    }
    if (any_as_given) {
      repairs.flipped_faces += reversed;
    } else if (reversed.count > 0) {
      repairs.inside_out.add(measures[s].bounds);
    }
  }
  return cavity_of;
}

}  // namespace inertia
