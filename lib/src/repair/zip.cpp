#include "repair/zip.hpp"

#include <functional>
#include <queue>
#include <tuple>

namespace inertia {

std::vector<Index> zip_up(std::span<const Vector3> vertices, std::span<const Index> ids,
                          std::vector<Index> after) {
  std::vector<Index> before(after.size());
  for (Index node = 0; node < after.size(); ++node) before[after[node]] = node;
  using Ear = std::tuple<double, Index, Index, Index>;  // Its cost, and three nodes.
  std::priority_queue<Ear, std::vector<Ear>, std::greater<>> ears;
  const auto offer = [&](Index node) {
    if (before[node] == after[node]) return;
    const Triangle ear{vertices[ids[before[node]]], vertices[ids[node]],
                       vertices[ids[after[node]]]};
    // By area alone, a smooth rim would be cut down to a few corners before a slit was closed.
    const double cost = area_of(ear) + 0.1 * (ear[2] - ear[0]).squaredNorm();
    ears.emplace(cost, before[node], node, after[node]);
  };
  for (Index node = 0; node < after.size(); ++node) offer(node);
  std::vector<Index> corners;
  while (!ears.empty()) {
    const auto [cost, a, b, c] = ears.top();
    ears.pop();
    if (before[b] != a || after[b] != c) continue;
    if (ids[a] != ids[b] && ids[b] != ids[c] && ids[c] != ids[a])
      corners.insert(corners.end(), {ids[a], ids[b], ids[c]});
    after[a] = c;
    before[c] = a;
    after[b] = no_index;
    offer(a);
    offer(c);
  }
  return corners;
}

}  // namespace inertia
