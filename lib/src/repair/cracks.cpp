#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "repair/rim.hpp"
#include "repair/seams.hpp"
#include "repair/slab.hpp"
#include "repair/stitch.hpp"

namespace inertia {
namespace {

// A crack is narrow beside both its edges and the model.
constexpr double widest_by_edge = 0.1;
constexpr double widest_by_model = 0.003;

/// Which open edges may be two sides of one crack.
class CrackRules {
 public:
  CrackRules(const TriangleMesh& mesh, const Edges& edges, std::span<const Index> open,
             const ModelScale& model)
      : mesh_(mesh), model_size_(model.size) {
    DisjointSets sets(mesh.vertices.size());
    std::vector<bool> on_rim(mesh.vertices.size());
    std::vector<bool> is_open(mesh.corners.size());
    for (const Index half : open) {
      sets.join(mesh.from(half), mesh.to(half));
      on_rim[mesh.from(half)] = on_rim[mesh.to(half)] = is_open[half] = true;
    }
    outlines_ = sets.labels();
    const Groups members = outlines_.groups();
    for (Index o = 0; o < members.size(); ++o) {
      is_flat_.push_back(members[o].size() <= 3 ||
                         slab_around(mesh.vertices, members[o]).is_flat(model));
    }
    const auto joined_among = [&](Index begin, Index end) {
      std::vector<VertexPair> found;
      for (Index e = begin; e < end; ++e) {
        const Index half = edges[e][0];
        if (on_rim[mesh.from(half)] && on_rim[mesh.to(half)] && !is_open[half])
          found.emplace_back(std::minmax({mesh.from(half), mesh.to(half)}));
      }
      return found;
    };
    for (const auto& found : map_blocks(edges.size(), 65536, joined_among))
      joined_.insert(joined_.end(), found.begin(), found.end());
    std::sort(joined_.begin(), joined_.end());
  }

  double widest(Index half) const {
    return std::min(widest_by_edge * mesh_.vector_of(half).norm(), widest_by_model * model_size_);
  }

  bool allows(Index a, Index b) const {
    // A flat outline is a hole, however narrow, and has one right cap.
    const Index outline = outlines_.of[mesh_.from(a)];
    if (a / 3 == b / 3 || (outline == outlines_.of[mesh_.from(b)] && is_flat_[outline]))
      return false;
    const Vector3 along = mesh_.vector_of(a).normalized();
    if (std::abs(along.dot(mesh_.vector_of(b).normalized())) < 0.9) return false;
    // Faces that leave the gap the same way are the two sides of a thin wall.
    return inward_from(mesh_, a).dot(inward_from(mesh_, b)) < 0.98;
  }

  bool allows(const Foot& foot) const {
    const auto is_apart = [&](Index end) {
      return end != foot.vertex && !are_joined(end, foot.vertex);
    };
    return foot.distance < widest(foot.half) && foot.vertex != mesh_.opposite(foot.half) &&
           is_apart(mesh_.from(foot.half)) && is_apart(mesh_.to(foot.half));
  }

  /// Whether an edge of the foot's vertex runs beside the foot's edge, rather than on from its end.
  bool runs_alongside(Index own, const Foot& foot) const {
    const Index far = mesh_.from(own) == foot.vertex ? mesh_.to(own) : mesh_.from(own);
    const double shared = std::abs(foot_on(mesh_, foot.half, far).along - foot.along);
    return shared * mesh_.vector_of(foot.half).norm() > 2 * foot.distance && allows(own, foot.half);
  }

  /// Whether surface, and not a gap, lies between two vertices.
  bool are_joined(Index a, Index b) const {
    return std::binary_search(joined_.begin(), joined_.end(), VertexPair(std::minmax(a, b)));
  }

 private:
  const TriangleMesh& mesh_;
  double model_size_;
  Labels outlines_;
  std::vector<bool> is_flat_;
  std::vector<VertexPair> joined_;
};

/// Edges whose ends both match, where neither has a much nearer match. More than two can meet, as
/// where parts touch.
Stitches match_edges(const TriangleMesh& mesh, std::span<const Index> open,
                     const CrackRules& rules) {
  struct Match {
    Index own;
    Index other;
    std::array<VertexPair, 2> ends;
    double width;
  };
  std::vector<Vector3> midpoints;
  midpoints.reserve(open.size());
  for (const Index half : open)
    midpoints.emplace_back(mesh.vertices[mesh.from(half)] + mesh.vector_of(half) / 2);
  const BoxTree tree = tree_of_points(midpoints);
  const auto distance = [&](const VertexPair& pair) {
    return (mesh.vertices[pair.first] - mesh.vertices[pair.second]).norm();
  };
  const auto matches = search_rim<Match>(midpoints, [&](Index i, std::vector<Match>& found) {
    const Index a = open[i];
    const double widest = rules.widest(a);
    return tree.for_each_meeting(around(midpoints[i], widest), [&](Index j) {
      const Index b = open[j];
      if (j <= i) return;
      const bool reversed = mesh.vector_of(a).dot(mesh.vector_of(b)) < 0;
      const VertexPair start(mesh.from(a), reversed ? mesh.to(b) : mesh.from(b));
      const VertexPair end(mesh.to(a), reversed ? mesh.from(b) : mesh.to(b));
      const double width = std::max(distance(start), distance(end));
      if (width < widest && rules.allows(a, b) && !rules.are_joined(start.first, start.second) &&
          !rules.are_joined(end.first, end.second)) {
        found.push_back({i, j, {start, end}, width});
      }
    });
  });
  std::vector<double> nearest(open.size(), std::numeric_limits<double>::infinity());
  for (const Match& match : matches) {
    for (const Index i : {match.own, match.other}) nearest[i] = std::min(nearest[i], match.width);
  }
  Stitches stitches;
  for (const Match& match : matches) {
    if (match.width > 5 * std::min(nearest[match.own], nearest[match.other])) continue;
    stitches.merges.insert(stitches.merges.end(), match.ends.begin(), match.ends.end());
  }
  return stitches;
}

/// Vertices beside an edge, where the two sides of a seam are divided differently.
Stitches match_vertices(const TriangleMesh& mesh, std::span<const Index> open,
                        const CrackRules& rules) {
  std::vector<BoxTree::Item> items;
  for (const Index half : open) {
    Bounds reach = around(mesh.vertices[mesh.from(half)], rules.widest(half));
    items.push_back({reach.extend(around(mesh.vertices[mesh.to(half)], rules.widest(half))), half});
  }
  const BoxTree tree(std::move(items));
  const Groups ends = ends_by_vertex(mesh, open);
  const std::vector<Index> vertices = ends_of(mesh, open);
  const auto feet =
      search_rim<Foot>(positions_of(mesh, vertices), [&](std::size_t i, std::vector<Foot>& found) {
        const Index v = vertices[i];
        std::optional<Foot> nearest;
        const std::size_t work = tree.for_each_meeting(Bounds(mesh.vertices[v]), [&](Index half) {
          const Foot foot = foot_on(mesh, half, v);
          if ((nearest && foot.distance >= nearest->distance) || !rules.allows(foot)) return;
          const auto runs_alongside = [&](Index end) {
            return rules.runs_alongside(open[end / 2], foot);
          };
          if (std::any_of(ends[v].begin(), ends[v].end(), runs_alongside)) nearest = foot;
        });
        if (nearest) found.push_back(*nearest);
        return 2 * work;
      });
  Stitches stitches;
  for (const Foot& foot : feet) {
    const double to_end = std::min(foot.along, 1 - foot.along) * mesh.vector_of(foot.half).norm();
    if (to_end <= 2 * foot.distance) {
      stitches.merges.emplace_back(foot.vertex,
                                   foot.along < 0.5 ? mesh.from(foot.half) : mesh.to(foot.half));
    } else {
      stitches.splits.push_back(foot);
    }
  }
  return stitches;
}

}  // namespace

void close_cracks(TriangleMesh& mesh, Edges& edges, const ModelScale& model, Repairs& repairs) {
  // These hold until the mesh changes.
  std::vector<Index> open = find_rim(mesh, edges).open;
  std::optional<CrackRules> rules;
  for (const auto match : {match_edges, match_vertices}) {
    std::size_t before = std::numeric_limits<std::size_t>::max();
    for (int pass = 0; pass < 3; ++pass) {
      if (open.empty()) return;
      if (!worth_another_pass(std::exchange(before, open.size()), open.size())) break;
      if (!rules) rules.emplace(mesh, edges, open, model);
      const Stitches stitches = match(mesh, open, *rules);
      if (stitches.merges.empty() && stitches.splits.empty()) break;
      stitch(mesh, stitches, repairs);
      edges = Edges(mesh);
      open = find_rim(mesh, edges).open;
      rules.reset();
    }
  }
}

}  // namespace inertia
