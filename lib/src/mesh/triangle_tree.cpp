#include "mesh/triangle_tree.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "mesh/morton_tree.hpp"

namespace inertia {
namespace {

// Every 64-bit processor has vectors of this size, so no choice is needed at run time.
using FourFloats = float __attribute__((vector_size(16)));
using FourInts = std::int32_t __attribute__((vector_size(16)));

template <class Four, class Lanes>
Four half_of_lanes(const Lanes& lanes, int half) {
  Four four;
  std::memcpy(&four, &lanes[4 * half], sizeof(four));
  return four;
}

/// One bit for each lane in which `test(half)` is true.
template <class Test>
[[gnu::always_inline]] inline unsigned lane_bits(const Test& test) {
  FourInts bits = (test(0) & FourInts{1, 2, 4, 8}) | (test(1) & FourInts{16, 32, 64, 128});
  bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
  return static_cast<unsigned>(bits[0] | bits[1]);
}

/// One bit for each lane whose box meets the one from `low` to `high`.
template <class Lanes>
[[gnu::always_inline]] inline unsigned lanes_meeting(const std::array<Lanes, 3>& lows,
                                                     const std::array<Lanes, 3>& highs,
                                                     const std::array<float, 3>& low,
                                                     const std::array<float, 3>& high) {
  return lane_bits([&](int half) __attribute__((always_inline)) {
    FourInts meets = ~FourInts{};
    for (int axis = 0; axis < 3; ++axis) {
      meets &= (half_of_lanes<FourFloats>(lows[axis], half) <= high[axis]) &
               (half_of_lanes<FourFloats>(highs[axis], half) >= low[axis]);
    }
    return meets;
  });
}

/// Never reverses the order of two offsets, and is finite.
float leaf_coordinate(double offset) { return static_cast<float>(std::clamp(offset, -1e38, 1e38)); }

}  // namespace

TriangleTree::TriangleTree(const TriangleSpan& triangles, std::vector<Index> ids,
                           std::span<const Index> fan_size)
    : triangles_(triangles) {
  const MortonTree shape = morton_tree(triangles, std::move(ids), lane_count);
  const double size = shape.order.empty() ? 0 : shape.bounds.sizes().maxCoeff();
  scale_ = 1e20 / std::max(size, 1e-250);
  nodes_.resize(shape.nodes.size());
  std::vector<Index> leaf_nodes;
  // Depth first, so that leaves lie near their neighbours.
  for (std::vector<Index> pending{0}; !pending.empty();) {
    const Index n = pending.back();
    pending.pop_back();
    const Index child = nodes_[n].first_child = shape.nodes[n].first_child;
    if (child != 0) {
      pending.insert(pending.end(), {child + 1, child});
    } else {
      nodes_[n].leaf = static_cast<Index>(leaf_nodes.size());
      leaf_nodes.push_back(n);
    }
  }
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): see the member.
  leaves_ = std::make_unique_for_overwrite<Leaf[]>(leaf_nodes.size());
  for_blocks(leaf_nodes.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (const Index n : std::span(leaf_nodes).subspan(begin, end - begin)) {
      const MortonTree::Node& node = shape.nodes[n];
      fill_leaf(nodes_[n], std::span(shape.order).subspan(node.begin, node.end - node.begin),
                fan_size);
    }
  });
  for (std::size_t n = nodes_.size(); n-- > 0;) {
    Node& node = nodes_[n];
    if (node.first_child == 0) continue;
    const Node& left = nodes_[node.first_child];
    const Node& right = nodes_[node.first_child + 1];
    node.box = left.box.merged(right.box);
    node.hub = left.hub == right.hub ? left.hub : no_index;
    node.girth = static_cast<float>(scale_ * node.box.sizes().sum());
  }
}

void TriangleTree::fill_leaf(Node& node, std::span<const Index> ids,
                             std::span<const Index> fan_size) {
  Leaf& leaf = leaves_[node.leaf];
  for (int axis = 0; axis < 3; ++axis) {
    leaf.low[axis].fill(std::numeric_limits<float>::infinity());
    leaf.high[axis].fill(-std::numeric_limits<float>::infinity());
    leaf.fans[axis].fill(no_index);
  }
  leaf.ids.fill(no_index);
  Lanes<Bounds> boxes;
  for (std::size_t lane = 0; lane < ids.size(); ++lane) {
    leaf.ids[lane] = ids[lane];
    boxes[lane] = bounds_of(triangles_[ids[lane]]);
    node.box.extend(boxes[lane]);
    Index hub = no_index;
    Index largest = 0;
    for (int corner = 0; corner < 3; ++corner) {
      const Index vertex = triangles_.corners[3 * ids[lane] + corner];
      if (fan_size[vertex] > 0) leaf.fans[corner][lane] = vertex;
      if (fan_size[vertex] > largest) hub = vertex;
      largest = std::max(largest, fan_size[vertex]);
    }
    node.hub = lane == 0 || node.hub == hub ? hub : no_index;
  }
  for (std::size_t lane = 0; lane < ids.size(); ++lane) {
    for (int axis = 0; axis < 3; ++axis) {
      leaf.low[axis][lane] =
          static_cast<float>(scale_ * (boxes[lane].min()[axis] - node.box.min()[axis]));
      leaf.high[axis][lane] =
          static_cast<float>(scale_ * (boxes[lane].max()[axis] - node.box.min()[axis]));
    }
  }
}

unsigned TriangleTree::meeting(const Node& node, const Bounds& box) const {
  std::array<float, 3> low;
  std::array<float, 3> high;
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = leaf_coordinate(scale_ * (box.min()[axis] - node.box.min()[axis]));
    high[axis] = leaf_coordinate(scale_ * (box.max()[axis] - node.box.min()[axis]));
  }
  return lanes_meeting(leaves_[node.leaf].low, leaves_[node.leaf].high, low, high);
}

template <class Visit>
[[gnu::always_inline]] inline void TriangleTree::for_each_part(const Job& job,
                                                               const Visit& visit) const {
  const auto offer = [&](Index a, Index b) {
    const Node& one = nodes_[a];
    const Node& other = nodes_[b];
    const unsigned of_one_fan =
        static_cast<unsigned>(one.hub == other.hub) & static_cast<unsigned>(one.hub != no_index);
    visit(Job{a, b}, static_cast<unsigned>(boxes_meet(one.box, other.box)) & ~of_one_fan);
  };
  const auto [a, b] = job;
  const Index opened = a ^ ((a ^ b) & -static_cast<Index>(nodes_[b].girth > nodes_[a].girth));
  const Index kept = a ^ b ^ opened;
  const Index child = nodes_[opened].first_child;
  if (a == b) {
    offer(child, child);
    offer(child, child + 1);
    offer(child + 1, child + 1);
  } else {
    offer(child, kept);
    offer(child + 1, kept);
  }
}

std::vector<TriangleTree::Job> TriangleTree::pair_jobs() const {
  std::vector<Job> jobs{{0, 0}};
  const std::size_t enough = std::min<std::size_t>(nodes_.size() / 256, 1024);
  for (int level = 0; level < 64 && jobs.size() < enough; ++level) {
    std::vector<Job> parts;
    for (const Job& job : jobs) {
      if (is_of_leaves(job)) {
        parts.push_back(job);
      } else {
        for_each_part(job, [&](const Job& part, unsigned needed) {
          if (needed != 0) parts.push_back(part);
        });
      }
    }
    jobs = std::move(parts);
  }
  return jobs;
}

bool TriangleTree::is_crowded() const {
  // On an even mesh, a box meets about 15.
  constexpr std::size_t many_met = 48;
  const std::size_t leaf_count = (nodes_.size() + 1) / 2;
  if (leaf_count < 64) return false;
  const std::size_t samples = 16 + leaf_count / 64;
  std::size_t met = 0;
  for (std::size_t i = 0; i < samples && met <= many_met * samples; ++i) {
    const Index t = leaves_[scramble(i) % leaf_count].ids[0];
    for_each_meeting(bounds_of(triangles_[t]), [&](Index /*other*/) { ++met; });
  }
  return met > many_met * samples;
}

std::vector<OrientedBox> TriangleTree::boxes_for_slivers() const {
  if (!is_crowded()) return {};
  std::vector<Index> order;
  std::vector<std::size_t> starts{0};
  for (const Leaf& leaf : std::span(leaves_.get(), (nodes_.size() + 1) / 2)) {
    order.insert(order.end(), leaf.ids.begin(), std::ranges::find(leaf.ids, no_index));
    starts.push_back(order.size());
  }
  std::vector<std::span<const Index>> within(nodes_.size());
  for (std::size_t n = nodes_.size(); n-- > 0;) {
    const Index child = nodes_[n].first_child;
    const Index leaf = nodes_[n].leaf;
    within[n] = child == 0 ? std::span(&order[starts[leaf]], starts[leaf + 1] - starts[leaf])
                           : std::span(within[child].data(),
                                       within[child].size() + within[child + 1].size());
  }
  std::vector<OrientedBox> boxes(nodes_.size());
  for_blocks(nodes_.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t n = begin; n < end; ++n) {
      // The few large nodes make few pairs.
      if (within[n].size() <= order.size() / 32) boxes[n] = {triangles_, within[n]};
    }
  });
  return boxes;
}

class TriangleTree::PairSearch {
 public:
  PairSearch(const TriangleTree& tree, const PairVisit& visit) : tree_(tree), visit_(visit) {}

  /// Whether two boxes meet is hard to predict. So jobs are opened in batches, and each part is
  /// written down before it is known whether it is needed.
  void search(const Job& first) {
    if (tree_.is_of_leaves(first)) return pair_leaves(first);
    std::vector<Job> pending{first};
    std::array<Job, 3 * jobs_at_once> inner;
    std::array<Job, 3 * jobs_at_once> outer;
    while (!pending.empty() && !stopped_) {
      const std::size_t taken = std::min(pending.size(), jobs_at_once);
      std::size_t inner_count = 0;
      std::size_t outer_count = 0;
      for (const Job& job : std::span(pending).last(taken)) {
        tree_.for_each_part(job, [&](const Job& part, unsigned needed) {
          const auto of_leaves = static_cast<unsigned>(tree_.is_of_leaves(part));
          inner[inner_count] = outer[outer_count] = part;
          inner_count += needed & ~of_leaves;
          outer_count += needed & of_leaves;
        });
      }
      pending.resize(pending.size() - taken);
      pending.insert(pending.end(), inner.begin(), inner.begin() + inner_count);
      for (const Job& job : std::span(outer).first(outer_count)) pair_leaves(job);
    }
  }

  void search(Index a, Index b, std::span<const OrientedBox> oriented) {
    const Node& one = tree_.nodes_[a];
    const Node& other = tree_.nodes_[b];
    if (++looked_at_ >= batch) flush();
    if (stopped_ || (one.hub == other.hub && one.hub != no_index) ||
        !boxes_meet(one.box, other.box) || (a != b && oriented[a].misses(oriented[b])))
      return;
    if (tree_.is_of_leaves({a, b})) {
      const unsigned own = lanes_within(one, oriented[b]);
      if (own != 0) pair_leaves({a, b}, own, lanes_within(other, oriented[a]));
    } else if (a == b) {
      for (const auto& [i, j] : {Job(0, 0), Job(0, 1), Job(1, 1)})
        search(one.first_child + i, one.first_child + j, oriented);
    } else {
      const bool opens_other = one.first_child == 0 || (other.first_child != 0 &&
                                                        oriented[b].girth() > oriented[a].girth());
      for (const Index i : {0, 1})
        search((opens_other ? other : one).first_child + i, opens_other ? a : b, oriented);
    }
  }

  void flush() {
    stopped_ = stopped_ || !visit_(std::span(pairs_).first(count_), looked_at_);
    count_ = looked_at_ = 0;
  }

 private:
  static constexpr std::size_t batch = 1024;
  static constexpr std::size_t jobs_at_once = 64;

  unsigned lanes_within(const Node& node, const OrientedBox& box) const {
    const Lanes<Index>& ids = tree_.leaves_[node.leaf].ids;
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < lane_count && ids[lane] != no_index; ++lane)
      lanes |= static_cast<unsigned>(!box.misses(tree_.triangles_[ids[lane]])) << lane;
    return lanes;
  }

  void pair_leaves(const Job& job, unsigned first_lanes = ~0U, unsigned second_lanes = ~0U) {
    const Node& a = tree_.nodes_[job.first];
    const Node& b = tree_.nodes_[job.second];
    const Leaf& one = tree_.leaves_[a.leaf];
    const Leaf& other = tree_.leaves_[b.leaf];
    // The boxes of one leaf in the frame of the other, widened by more than all roundings.
    std::array<Lanes<float>, 3> low;
    std::array<Lanes<float>, 3> high;
    std::array<float, 3> reach;
    for (int axis = 0; axis < 3; ++axis) {
      const double shift = tree_.scale_ * (a.box.min()[axis] - b.box.min()[axis]);
      const double size = tree_.scale_ * (b.box.max()[axis] - b.box.min()[axis]);
      const double margin = 0x1p-21 * (std::abs(shift) + size) + 1e-37;
      reach[axis] = static_cast<float>(size);
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        low[axis][lane] = one.low[axis][lane] + static_cast<float>(shift - margin);
        high[axis][lane] = one.high[axis][lane] + static_cast<float>(shift + margin);
      }
    }
    ++looked_at_;
    for (unsigned own = first_lanes & lanes_meeting(low, high, {}, reach); own != 0;
         own &= own - 1) {
      const int lane = std::countr_zero(own);
      unsigned partners =
          lanes_meeting(other.low, other.high, {low[0][lane], low[1][lane], low[2][lane]},
                        {high[0][lane], high[1][lane], high[2][lane]}) &
          ~sharing_a_fan(one, lane, other) & second_lanes;
      if (&a == &b) partners &= ~1U << static_cast<unsigned>(lane);
      for (++looked_at_; partners != 0; partners &= partners - 1, ++looked_at_)
        pairs_[count_++] = {one.ids[lane], other.ids[std::countr_zero(partners)]};
    }
    if (looked_at_ >= batch) flush();
  }

  static unsigned sharing_a_fan(const Leaf& one, int lane, const Leaf& other) {
    return lane_bits([&](int half) {
      FourInts shares{};
      for (const Lanes<Index>& own : one.fans) {
        // No vertex has this number, and so a corner without a fan matches nothing.
        const auto vertex = static_cast<std::int32_t>(std::min(own[lane], no_index - 1));
        for (const Lanes<Index>& theirs : other.fans)
          shares |= half_of_lanes<FourInts>(theirs, half) == vertex;
      }
      return shares;
    });
  }

  const TriangleTree& tree_;
  const PairVisit& visit_;
  std::array<TrianglePair, batch + lane_count * lane_count> pairs_;
  std::size_t count_ = 0;
  std::size_t looked_at_ = 0;
  bool stopped_ = false;
};

void TriangleTree::find_pairs(const Job& job, const PairVisit& visit,
                              std::span<const OrientedBox> oriented) const {
  PairSearch search(*this, visit);
  oriented.empty() ? search.search(job) : search.search(job.first, job.second, oriented);
  search.flush();
}

}  // namespace inertia
