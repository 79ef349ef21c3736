#include "repair/bridges.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "repair/rim.hpp"
#include "repair/zip.hpp"

namespace inertia {
namespace {

/// Of a loop's length, weighted by how near and how parallel its partners are.
constexpr double least_matched_share = 0.15;
constexpr int probes_per_loop = 24;
/// In boxes looked at.
constexpr std::uint64_t bridge_work_limit = 100'000'000;

std::pair<Index, Index> ends_of_edge(const Loop& loop, Index edge) {
  return {loop.vertices[edge], loop.vertices[(edge + 1) % loop.vertices.size()]};
}

Vector3 position_of(std::span<const Vector3> vertices, const Loop& loop, const RimPoint& point) {
  const auto [from, to] = ends_of_edge(loop, point.edge);
  return vertices[from] + point.along * (vertices[to] - vertices[from]);
}

/// An end of the edge if the point is next to it, else a new vertex.
Index vertex_at(std::vector<Vector3>& vertices, const Loop& loop, const RimPoint& point) {
  const auto [from, to] = ends_of_edge(loop, point.edge);
  if (point.along <= 1e-3) return from;
  if (point.along >= 1 - 1e-3) return to;
  vertices.push_back(position_of(vertices, loop, point));
  return static_cast<Index>(vertices.size() - 1);
}

class BridgeFinder {
 public:
  BridgeFinder(const TriangleMesh& mesh, const std::vector<Loop>& loops,
               std::span<const OwnCap> own_caps)
      : mesh_(mesh), loops_(loops), own_caps_(own_caps), tree_(edge_boxes()) {}

  /// None unless enough of the loop has partners.
  std::vector<Bridge> bridges_of(Index l, Budget& budget) const {
    std::vector<Bridge> bridges;
    double share = 0;
    Index partner = no_index;
    double narrowest = 0;
    for (const auto& [from, weight] : probes_on(l)) {
      const std::optional<Match> match = nearest_to(from, budget);
      if (match) share += weight * match->opposition * (1 - match->gap / own_caps_[l].width);
      const Index last =
          std::exchange(partner, match && match->opposition > 0.5 ? match->point.loop : no_index);
      if (partner == no_index) continue;
      if (partner != last) bridges.emplace_back();
      if (partner != last || match->gap < 0.9 * narrowest) {
        bridges.back() = {from, match->point};
        narrowest = match->gap;
      }
    }
    if (share < least_matched_share) bridges.clear();
    return bridges;
  }

 private:
  struct Match {
    RimPoint point;
    double gap;
    /// Minus the cosine between the two edges.
    double opposition;
  };

  BoxTree edge_boxes() {
    std::vector<BoxTree::Item> items;
    for (Index l = 0; l < loops_.size(); ++l) {
      for (Index edge = 0; edge < loops_[l].vertices.size(); ++edge) {
        const auto [from, to] = ends_of_edge(loops_[l], edge);
        items.push_back({Bounds(mesh_.vertices[from]).extend(mesh_.vertices[to]),
                         static_cast<Index>(edges_.size())});
        edges_.push_back({l, edge, 0});
      }
    }
    return BoxTree(std::move(items));
  }

  Vector3 edge_vector(const RimPoint& point) const {
    const auto [from, to] = ends_of_edge(loops_[point.loop], point.edge);
    return mesh_.vertices[to] - mesh_.vertices[from];
  }

  /// The unit vector from the rim into the face beside it.
  Vector3 into_face(const RimPoint& point) const {
    const Vector3 normal = normal_of(mesh_[loops_[point.loop].beside[point.edge]]);
    return edge_vector(point).cross(normal).normalized();
  }

  /// Points round the loop, each with the share of it that it stands for.
  std::vector<std::pair<RimPoint, double>> probes_on(Index l) const {
    const Loop& loop = loops_[l];
    const double stride = loop.perimeter / probes_per_loop;
    std::vector<std::pair<RimPoint, double>> probes;
    double passed = 0;
    for (Index edge = 0; edge < loop.vertices.size(); ++edge) {
      const double length = edge_vector({l, edge, 0}).norm();
      passed += length;
      if (passed < stride / 4 || length == 0) continue;
      const int count = 1 + static_cast<int>(length / stride);
      for (int i = 0; i < count; ++i)
        probes.emplace_back(RimPoint{l, edge, (i + 0.5) / count}, passed / count / loop.perimeter);
      passed = 0;
    }
    return probes;
  }

  std::optional<Match> nearest_to(const RimPoint& from, Budget& budget) const {
    const Loop& loop = loops_[from.loop];
    const Vector3 start = position_of(mesh_.vertices, loop, from);
    const Vector3 way = edge_vector(from).normalized();
    std::optional<Match> nearest;
    const auto consider = [&](RimPoint to, double reach) {
      if (own_caps_[to.loop].id == own_caps_[from.loop].id) return;
      const Vector3 edge = edge_vector(to);
      if (edge.isZero(0)) return;
      const Vector3 offset = start - position_of(mesh_.vertices, loops_[to.loop], to);
      to.along = std::clamp(offset.dot(edge) / edge.squaredNorm(), 0.0, 1.0);
      const Vector3 gap = to.along * edge - offset;
      if (gap.norm() > (nearest ? nearest->gap : reach)) return;
      // The two ends of a short duct have its own wall between them, and no gap.
      if (loops_[to.loop].shell == loop.shell && gap.dot(into_face(from)) > 0.3 * gap.norm() &&
          gap.dot(into_face(to)) < -0.3 * gap.norm()) {
        return;
      }
      nearest = Match{to, gap.norm(), -way.dot(edge.normalized())};
    };
    for (double share = 1.0 / 64; share <= 1 && !nearest && !budget.exhausted(); share *= 4) {
      const double reach = share * own_caps_[from.loop].width;
      budget.spend(tree_.for_each_meeting(around(start, reach),
                                          [&](Index e) { consider(edges_[e], reach); }));
    }
    return nearest;
  }

  const TriangleMesh& mesh_;
  const std::vector<Loop>& loops_;
  std::span<const OwnCap> own_caps_;
  std::vector<RimPoint> edges_;
  BoxTree tree_;
};

}  // namespace

std::vector<Bridge> find_bridges(const TriangleMesh& mesh, const std::vector<Loop>& loops,
                                 std::span<const OwnCap> own_caps) {
  const auto looks = [](const OwnCap& cap) { return cap.width > 0; };
  const auto lookers = std::count_if(own_caps.begin(), own_caps.end(), looks);
  // No probe takes less than some fifty boxes.
  if (lookers == 0 || loops.size() < 2 ||
      std::cmp_greater(50 * probes_per_loop * lookers, bridge_work_limit)) {
    return {};
  }
  const BridgeFinder finder(mesh, loops, own_caps);
  Budget budget(bridge_work_limit);
  const auto blocks = map_blocks(loops.size(), 64, [&](Index begin, Index end) {
    std::vector<Bridge> found;
    for (Index l = begin; l < end; ++l) {
      if (!looks(own_caps[l])) continue;
      const std::vector<Bridge> own = finder.bridges_of(l, budget);
      found.insert(found.end(), own.begin(), own.end());
    }
    return found;
  });
  std::vector<Bridge> bridges;
  if (budget.exhausted()) return bridges;
  // Bridges from the two banks could cross, so only those from one are kept.
  std::map<std::pair<Index, Index>, Index> bank;
  for (const auto& block : blocks) {
    for (const Bridge& bridge : block) {
      const Index from = bridge.from.loop;
      if (bank.emplace(std::minmax(from, bridge.to.loop), from).first->second == from)
        bridges.push_back(bridge);
    }
  }
  return bridges;
}

std::vector<Index> close_bridged(std::vector<Vector3>& vertices, const std::vector<Loop>& loops,
                                 std::span<const Index> members, std::span<const Bridge> bridges) {
  // Bridge b has the ends 2b and 2b + 1. Each is two nodes: the way in is 2e, the way on 2e + 1.
  std::vector<Index> ids;
  std::map<std::pair<Index, Index>, std::vector<std::pair<double, Index>>> ends_on_edge;
  for (const Bridge& bridge : bridges) {
    for (const RimPoint& end : {bridge.from, bridge.to}) {
      ends_on_edge[{end.loop, end.edge}].emplace_back(end.along, ids.size() / 2);
      ids.insert(ids.end(), 2, vertex_at(vertices, loops[end.loop], end));
    }
  }
  std::vector<Index> after(ids.size());
  for (Index end = 0; end < ids.size() / 2; ++end) after[2 * end] = 2 * (end ^ 1U) + 1;

  std::vector<Index> slivers;
  for (const Index l : members) {
    const auto first = static_cast<Index>(ids.size());
    const auto count = static_cast<Index>(loops[l].vertices.size());
    ids.insert(ids.end(), loops[l].vertices.begin(), loops[l].vertices.end());
    after.resize(ids.size());
    for (Index edge = 0; edge < count; ++edge) {
      const Index next = first + (edge + 1) % count;
      Index node = first + edge;
      if (const auto found = ends_on_edge.find({l, edge}); found != ends_on_edge.end()) {
        std::sort(found->second.begin(), found->second.end());
        for (const auto& [along, end] : found->second) {
          // A triangle without area splits the edge at the bridge.
          if (ids[2 * end] != ids[node] && ids[2 * end] != ids[next])
            slivers.insert(slivers.end(), {ids[node], ids[next], ids[2 * end]});
          after[node] = 2 * end;
          node = 2 * end + 1;
        }
      }
      after[node] = next;
    }
  }
  std::vector<Index> corners = zip_up(vertices, ids, std::move(after));
  corners.insert(corners.end(), slivers.begin(), slivers.end());
  return corners;
}

}  // namespace inertia
