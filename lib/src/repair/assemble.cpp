#include "repair/assemble.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "core/parallel.hpp"
#include "mesh/xyz.hpp"
#include "repair/chambers.hpp"
#include "repair/copies.hpp"

namespace inertia {
namespace {

/// Marks the two-sided faces that lie between two parts: those in a stretch of such faces that ends
/// mostly where more than two meet.
std::vector<bool> find_walls(const Edges& edges, const std::vector<Copies>& copies) {
  const auto is_two_sided = [&](Index t) { return copies[t].along == copies[t].against; };
  if (std::all_of(copies.begin(), copies.end(), [](Copies c) { return c.along != c.against; }))
    return std::vector<bool>(copies.size());
  const Labels stretches =
      patches_of(edges, [&](Index a, Index b) { return is_two_sided(a) && is_two_sided(b); });
  std::vector<int> votes(stretches.count);
  for (Index e = 0; e < edges.size(); ++e) {
    const auto halves = edges[e];
    if (halves.size() == 2 && stretches.of[halves[0] / 3] == stretches.of[halves[1] / 3]) continue;
    for (const Index half : halves) votes[stretches.of[half / 3]] += halves.size() > 2 ? 1 : -1;
  }
  std::vector<bool> is_wall(copies.size());
  for (Index t = 0; t < copies.size(); ++t)
    is_wall[t] = is_two_sided(t) && votes[stretches.of[t]] >= 0;
  return is_wall;
}

/// For each half-edge, the one across which its surface goes on, or no_index. Two faces alone at an
/// edge are not one surface if one is a wall beside a hole, or if they are the rims of two parts
/// that lie on each other.
std::vector<Index> pair_halves(const TriangleMesh& mesh, const Edges& edges,
                               const std::vector<Copies>& copies) {
  const std::vector<bool> is_wall = find_walls(edges, copies);
  std::vector<Index> twin(mesh.corners.size(), no_index);
  for_blocks(edges.size(), 65536, [&](Index begin, Index end) {
    for (Index e = begin; e < end; ++e) {
      if (edges[e].size() != 2) continue;
      const Index a = edges[e][0];
      const Index b = edges[e][1];
      if (is_wall[a / 3] != is_wall[b / 3] ||
          (mesh.from(a) == mesh.from(b) && lie_on_each_other(mesh, a, b)))
        continue;
      twin[a] = b;
      twin[b] = a;
    }
  });
  return twin;
}

/// Labels the patches, which end where half-edges are not paired, and marks the triangles that
/// must turn to be wound like the first of theirs. `copies` is changed as if they had.
Labels wind_patches(const TriangleMesh& mesh, const Edges& edges, std::vector<Copies>& copies,
                    std::vector<bool>& turned) {
  const std::vector<Index> twin = pair_halves(mesh, edges, copies);
  Labels patches;
  patches.of.reserve(mesh.size() + mesh.size() / 16);
  patches.of.assign(mesh.size(), no_index);
  std::vector<Index> queue;
  for (Index seed = 0; seed < mesh.size(); ++seed) {
    if (patches.of[seed] != no_index) continue;
    patches.of[seed] = patches.count++;
    queue.assign(1, seed);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Index t = queue[next];
      if (turned[t]) std::swap(copies[t].along, copies[t].against);
      for (Index half = 3 * t; half < 3 * t + 3; ++half) {
        if (twin[half] == no_index || patches.of[twin[half] / 3] != no_index) continue;
        const Index other = twin[half] / 3;
        patches.of[other] = patches.of[t];
        turned[other] = turned[t] != (mesh.from(half) == mesh.from(twin[half]));
        queue.push_back(other);
      }
    }
  }
  return patches;
}

std::vector<Patch> describe_patches(const TriangleMesh& mesh, const Labels& labels,
                                    const std::vector<Copies>& copies,
                                    const std::vector<bool>& turned) {
  const Groups members = labels.groups();
  std::vector<Patch> patches(labels.count);
  for (Index p = 0; p < labels.count; ++p) {
    Patch& patch = patches[p];
    patch.anchor = mesh[members[p].front()][0];
    double vote = 0;
    int fewest = std::numeric_limits<int>::max();
    int most = 0;
    double area = 0;
    double triple_volume = 0;
    Xyz sum;
    for (const Index t : members[p]) {
      const Xyz vector_area = normal_at(mesh.span(), t) * (turned[t] ? -0.5 : 0.5);
      const int net = copies[t].along - copies[t].against;
      vote += vector_area.norm() * std::clamp(net, -1, 1);
      fewest = std::min(fewest, std::abs(net));
      most = std::max(most, std::abs(net));
      area += vector_area.norm();
      sum = sum + vector_area;
      triple_volume += vector_area.dot(from_to(patch.anchor, mesh.span().point(t, 0)));
    }
    patch.area = area;
    patch.vector_area = sum.vector();
    patch.volume = triple_volume / 3;
    patch.given = most == 0 ? 0 : (vote < 0 ? -1 : 1) * std::max(fewest, 1);
  }
  return patches;
}

void add_rims(const TriangleMesh& mesh, const Labels& labels, std::span<const Index> open,
              std::vector<Patch>& patches) {
  for (const Index half : open) {
    Patch& patch = patches[labels.of[half / 3]];
    const Vector3 from = mesh.vertices[mesh.from(half)] - patch.anchor;
    const Vector3 to = mesh.vertices[mesh.to(half)] - patch.anchor;
    patch.rim_length += (to - from).norm();
    patch.rim_moment += (to - from).norm() * (from + to) / 2;
  }
}

/// Adds a triangle to each shell that uses its patch, and returns how often. `turned` and `copies`
/// are as from wind_patches().
int add_to_shells(const TriangleMesh& mesh, Index t, bool turned, const Copies& copies,
                  std::span<const PatchUse> uses, Shells& shells) {
  int added = 0;
  for (const PatchUse& use : uses) {
    const bool flip = turned != (use.times < 0);
    const int given = (copies.along - copies.against) * use.times;
    Sense sense = given > 0 ? Sense::as_given : Sense::reversed;
    if (given == 0) sense = flip ? Sense::as_second_side : Sense::as_first_side;
    if (uses.size() > 1) sense = Sense::unknown;
    for (int copy = 0; copy < std::abs(use.times); ++copy, ++added) {
      shells.add(mesh.from(3 * t), mesh.corners[3 * t + (flip ? 2 : 1)],
                 mesh.corners[3 * t + (flip ? 1 : 2)], use.shell, sense);
    }
  }
  return added;
}

/// The same for all triangles, where each patch has one use and each triangle no copy. They can
/// then stay where they are.
void turn_into_shells(TriangleMesh mesh, Labels patches, const std::vector<bool>& turned,
                      const std::vector<Copies>& copies,
                      const std::vector<std::vector<PatchUse>>& uses, Shells& shells) {
  shells.sense.reserve(mesh.size() + mesh.size() / 16);
  shells.sense.resize(mesh.size());
  for_blocks(mesh.size(), 65536, [&](Index begin, Index end) {
    for (Index t = begin; t < end; ++t) {
      const PatchUse& use = uses[patches.of[t]].front();
      if (turned[t] != (use.times < 0)) mesh.flip(t);
      const int given = (copies[t].along - copies[t].against) * use.times;
      shells.sense[t] = given > 0 ? Sense::as_given : Sense::reversed;
      patches.of[t] = use.shell;
    }
  });
  shells.mesh = std::move(mesh);
  shells.labels.of = std::move(patches.of);
}

}  // namespace

Shells assemble_shells(TriangleMesh mesh, Edges edges, Repairs& repairs) {
  split_copies_alike(mesh, edges, repairs);
  std::vector<Copies> copies = merge_copies(mesh, edges);
  std::vector<bool> turned(mesh.size());
  Labels labels = wind_patches(mesh, edges, copies, turned);
  std::vector<Patch> patches;
  PatchEnds ends;
  for_blocks(2, mesh.size() > 65536 ? 1 : 2, [&](std::size_t first, std::size_t end) {
    if (first == 0) patches = describe_patches(mesh, labels, copies, turned);
    if (end == 2) ends = find_patch_ends(mesh, edges, labels, turned);
  });
  add_rims(mesh, labels, ends.open, patches);

  Shells shells;
  std::vector<std::vector<PatchUse>> uses(patches.size());
  std::vector<bool> is_unused;
  for (const PatchUse& use : use_patches(patches, ends.junctions)) {
    uses[use.patch].push_back(use);
    is_unused.resize(std::max<std::size_t>(is_unused.size(), use.shell + 1), true);
    is_unused[use.shell] = false;
  }
  shells.labels.count = static_cast<Index>(is_unused.size());
  const auto is_plain = [](const auto& own) {
    return own.size() == 1 && std::abs(own[0].times) == 1;
  };
  if (std::ranges::all_of(uses, is_plain) &&
      std::ranges::all_of(copies, [](Copies c) { return c.along + c.against == 1; })) {
    turn_into_shells(std::move(mesh), std::move(labels), turned, copies, uses, shells);
    shells.remove(is_unused);
    return shells;
  }
  // With room for the caps of some holes.
  const std::size_t expected = mesh.size() + mesh.size() / 16;
  shells.mesh.corners.reserve(3 * expected);
  shells.labels.of.reserve(expected);
  shells.sense.reserve(expected);
  std::vector<Bounds> inner_walls(patches.size());
  for (Index t = 0; t < mesh.size(); ++t) {
    const Index p = labels.of[t];
    int needed = add_to_shells(mesh, t, turned[t], copies[t], uses[p], shells);
    // Parts that touch each have the face between them, and that is no defect.
    if (needed == 0) needed = patches[p].given == 0 ? 2 : 1;
    if (uses[p].empty() && patches[p].given != 0) inner_walls[p].extend(bounds_of(mesh[t]));
    for (; needed < copies[t].along + copies[t].against; ++needed) {
      repairs.duplicate_faces.add(bounds_of(mesh[t]));
    }
  }
  for (const Bounds& wall : inner_walls) {
    if (!wall.isEmpty()) repairs.sheets.add(wall);
  }
  shells.mesh.vertices = std::move(mesh.vertices);
  shells.remove(is_unused);
  return shells;
}

}  // namespace inertia
