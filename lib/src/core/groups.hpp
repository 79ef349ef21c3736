#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// The numbers 0 to n - 1, sorted into numbered groups and ascending within each.
class Groups {
 public:
  Groups() = default;

  /// `group_of(item)` is below `group_count`, or no_index to leave the item out.
  template <class GroupOf>
  Groups(std::size_t item_count, std::size_t group_count, const GroupOf& group_of)
      : starts_(group_count + 1) {
    if (group_count == 1) {
      // The usual mesh has one shell, and the loops below would wait on its one counter.
      items_.resize(item_count);
      Index count = 0;
      for (Index item = 0; item < item_count; ++item) {
        items_[count] = item;
        count += static_cast<Index>(group_of(item) != no_index);
      }
      items_.resize(starts_[1] = count);
      return;
    }
    for (Index item = 0; item < item_count; ++item) {
      if (const Index group = group_of(item); group != no_index) ++starts_[group];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    for (auto item = static_cast<Index>(item_count); item-- > 0;) {
      if (const Index group = group_of(item); group != no_index) items_[--starts_[group]] = item;
    }
  }

  Index size() const { return static_cast<Index>(starts_.size() - 1); }
  std::span<const Index> operator[](Index group) const {
    return std::span(items_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
  }

 private:
  std::vector<Index> starts_{0};
  std::vector<Index> items_;
};

/// Each item's group, with the groups numbered from 0 in the order of their first items.
struct Labels {
  std::vector<Index> of;
  Index count = 0;

  Groups groups() const {
    return {of.size(), count, [&](Index item) { return of[item]; }};
  }
};

/// Sets that can be joined. A set is named by its lowest item.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) {
    std::iota(parent_.begin(), parent_.end(), Index{0});
  }

  Index find(Index item) {
    while (parent_[item] != item) {
      parent_[item] = parent_[parent_[item]];
      item = parent_[item];
    }
    return item;
  }

  void join(Index a, Index b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  Labels labels() {
    Labels labels{std::vector<Index>(parent_.size())};
    for (Index item = 0; item < parent_.size(); ++item) {
      const Index root = find(item);
      labels.of[item] = root == item ? labels.count++ : labels.of[root];
    }
    return labels;
  }

 private:
  std::vector<Index> parent_;
};

}  // namespace inertia
