#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "mesh/box_tree.hpp"
#include "mesh/oriented_box.hpp"

namespace inertia {

using TrianglePair = std::pair<Index, Index>;

/// A tree of a mesh's triangles, for finding those whose boxes meet a box or each other. Touching
/// counts, and boxes that miss by the rounding of a float may be reported too.
class TriangleTree {
 public:
  /// Two nodes, perhaps the same, whose triangles are still to be paired.
  using Job = std::pair<Index, Index>;
  /// Takes some pairs, and how many were looked at to find them. Returns whether to go on.
  using PairVisit = std::function<bool(std::span<const TrianglePair>, std::size_t looked_at)>;

  /// Of the triangles `ids`. Two that share a vertex with a `fan_size` above 0 are never paired.
  /// The vertices have to outlive this; the triangles may be turned over meanwhile.
  TriangleTree(const TriangleSpan& triangles, std::vector<Index> ids,
               std::span<const Index> fan_size);

  const Bounds& bounds() const { return nodes_[0].box; }

  /// Calls `visit(triangle)` for each that meets `box`. Returns the number of boxes looked at.
  template <class Visit>
  std::size_t for_each_meeting(const Bounds& box, const Visit& visit, Index node = 0) const {
    const Node& here = nodes_[node];
    if (!boxes_meet(here.box, box)) return 1;
    if (here.first_child != 0) {
      const std::size_t left = for_each_meeting(box, visit, here.first_child);
      return 1 + left + for_each_meeting(box, visit, here.first_child + 1);
    }
    for (unsigned lanes = meeting(here, box); lanes != 0; lanes &= lanes - 1)
      visit(leaves_[here.leaf].ids[std::countr_zero(lanes)]);
    return lane_count;
  }

  /// Divides the search for pairs into jobs that can run at the same time.
  std::vector<Job> pair_jobs() const;
  /// A second box for each node, if the triangles' own boxes meet many others. Else empty.
  std::vector<OrientedBox> boxes_for_slivers() const;
  /// Each pair that meets is given once. With `oriented` boxes, many pairs are left out of which
  /// only the boxes meet.
  void find_pairs(const Job& job, const PairVisit& visit,
                  std::span<const OrientedBox> oriented = {}) const;

 private:
  static constexpr Index lane_count = 8;
  template <class Number>
  using Lanes = std::array<Number, lane_count>;

  struct Node {
    Bounds box;
    /// All boxes of a fan meet at its hub. Nodes of one fan are skipped wholesale.
    Index hub = no_index;
    /// The children are this one and the next; 0 for a leaf.
    Index first_child = 0;
    Index leaf = 0;
    /// The sum of the box's sizes; -1 for a leaf. Of two nodes, the one with more is opened.
    float girth = -1;
  };
  struct alignas(16) Leaf {
    /// As scaled floats, from the low corner of the leaf's box. That keeps the order of any two
    /// coordinates or makes them equal, so boxes that meet still do. Unused lanes meet nothing.
    std::array<Lanes<float>, 3> low;
    std::array<Lanes<float>, 3> high;
    /// The corners that have a fan size, else no_index.
    std::array<Lanes<Index>, 3> fans;
    Lanes<Index> ids;
  };
  class PairSearch;

  void fill_leaf(Node& node, std::span<const Index> ids, std::span<const Index> fan_size);
  bool is_crowded() const;
  /// One bit for each lane of the node's leaf.
  unsigned meeting(const Node& node, const Bounds& box) const;
  /// Calls `visit(part, needed)` with the jobs one level down. Not both nodes are leaves.
  template <class Visit>
  void for_each_part(const Job& job, const Visit& visit) const;
  bool is_of_leaves(const Job& job) const {
    return (nodes_[job.first].first_child | nodes_[job.second].first_child) == 0;
  }

  TriangleSpan triangles_;
  /// Brings the size of the whole well within the range of a float.
  double scale_;
  std::vector<Node> nodes_;
  std::unique_ptr<Leaf[]> leaves_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them.
};

}  // namespace inertia
