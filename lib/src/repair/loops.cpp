#include "repair/loops.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/budget.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "mesh/box_tree.hpp"
#include "mesh/edges.hpp"

namespace inertia {
namespace {

/// An edge that a shell lacks.
struct Step {
  Index shell;
  Index from;
  Index to;
  Index beside;

  bool operator<(const Step& other) const {
    return std::tie(shell, from, to, beside) <
           std::tie(other.shell, other.from, other.to, other.beside);
  }
};

/// Marks the vertices at which some shell is open, by a 64-bit hash of the edges in and out.
std::vector<bool> open_vertices(const Shells& shells) {
  const TriangleMesh& mesh = shells.mesh;
  std::vector<std::uint64_t> balance(mesh.vertices.size());
  for (Index t = 0; t < mesh.size(); ++t) {
    const Index* corner = &mesh.corners[3 * t];
    const auto hash = [&](int i) {
      return scramble(std::uint64_t{shells.labels.of[t]} << 32U | corner[i]);
    };
    const std::array hashes{hash(0), hash(1), hash(2)};
    for (int i = 0; i < 3; ++i) balance[corner[i]] += hashes[(i + 1) % 3] - hashes[(i + 2) % 3];
  }
  std::vector<bool> is_open(balance.size());
  for (std::size_t v = 0; v < balance.size(); ++v) is_open[v] = balance[v] != 0;
  return is_open;
}

std::vector<Step> missing_edges(const Shells& shells) {
  const std::vector<bool> is_open = open_vertices(shells);
  // Only the triangles with an edge between open vertices matter.
  const auto near_among = [&](Index begin, Index end) {
    std::vector<Index> found;
    for (Index t = begin; t < end; ++t) {
      const Index* corner = &shells.mesh.corners[3 * t];
      if (std::count_if(corner, corner + 3, [&](Index v) { return is_open[v]; }) >= 2)
        found.push_back(t);
    }
    return found;
  };
  std::vector<Index> ids;
  for (const auto& found : map_blocks(shells.mesh.size(), 65536, near_among))
    ids.insert(ids.end(), found.begin(), found.end());
  TriangleMesh near{.corners = corners_of(shells.mesh, ids)};
  // Edges only counts the vertices, and these are left unset.
  near.vertices.resize(shells.mesh.vertices.size());
  const Edges edges(near);
  const auto shell_of = [&](Index half) { return shells.labels.of[ids[half / 3]]; };
  std::vector<Step> steps;
  std::vector<int> excess(shells.labels.count);
  for (Index e = 0; e < edges.size(); ++e) {
    if (!is_open[near.from(edges[e][0])] || !is_open[near.to(edges[e][0])]) continue;
    for (const Index half : edges[e]) excess[shell_of(half)] += direction(near, half);
    for (const Index half : edges[e]) {
      const Index shell = shell_of(half);
      if (excess[shell] * direction(near, half) <= 0) continue;
      excess[shell] -= direction(near, half);
      steps.push_back({shell, near.to(half), near.from(half), ids[half / 3]});
    }
  }
  std::sort(steps.begin(), steps.end());
  return steps;
}

Loop loop_along(const std::vector<Vector3>& vertices, std::span<const Step> steps) {
  Loop loop{steps.front().shell};
  const Vector3& first = vertices[steps.front().from];
  for (const Step& step : steps) {
    loop.vertices.push_back(step.from);
    loop.beside.push_back(step.beside);
    loop.vector_area += normal_of({first, vertices[step.from], vertices[step.to]}) / 2;
    loop.perimeter += (vertices[step.to] - vertices[step.from]).norm();
  }
  loop.slab = slab_around(vertices, loop.vertices);
  const Slab across = slab_around(vertices, loop.vertices, loop.vector_area);
  if (!across.normal.isZero() && across.thickness < loop.slab.thickness) loop.slab = across;
  return loop;
}

/// By counting the crossings of a half-line, in the loop's plane.
bool surrounds(const std::vector<Vector3>& vertices, const Loop& loop, const Vector3& point) {
  const int u = (main_axis(loop.slab.normal) + 1) % 3;
  const int v = (u + 1) % 3;
  bool inside = false;
  Vector3 a = vertices[loop.vertices.back()] - point;
  for (const Index id : loop.vertices) {
    const Vector3 b = vertices[id] - point;
    if ((a[v] > 0) != (b[v] > 0) && (a[u] * b[v] > a[v] * b[u]) == (b[v] > 0)) inside = !inside;
    a = b;
  }
  return inside;
}

bool lies_within(const std::vector<Vector3>& vertices, const Loop& inner, const Loop& outer,
                 const ModelScale& model) {
  const double tolerance = outer.slab.flat_limit(model);
  const Vector3& anchor = vertices[outer.vertices.front()];
  return std::all_of(inner.vertices.begin(), inner.vertices.end(),
                     [&](Index id) {
                       return std::abs(outer.slab.normal.dot(vertices[id] - anchor)) <= tolerance;
                     }) &&
         surrounds(vertices, outer,
                   (vertices[inner.vertices[0]] + vertices[inner.vertices[1]]) / 2);
}

/// How far a shell reaches along a direction, from a point: the least and the most.
std::pair<double, double> reach_of(const TriangleMesh& mesh, std::span<const Index> triangles,
                                   const Vector3& from, const Vector3& direction) {
  std::pair<double, double> reach;
  for (const Index t : triangles) {
    for (const Vector3& corner : mesh[t]) {
      reach.first = std::min(reach.first, direction.dot(corner - from));
      reach.second = std::max(reach.second, direction.dot(corner - from));
    }
  }
  return reach;
}

/// Whether the inner loop's shell stays within the outer one's depth, as a bore does. If not, it is
/// another part that happens to be open in the same plane.
bool could_be_bore(const TriangleMesh& mesh, const Groups& members, const Loop& inner,
                   const Loop& outer) {
  if (inner.shell == outer.shell) return true;
  const Vector3& from = mesh.vertices[outer.vertices.front()];
  const auto [low, high] = reach_of(mesh, members[inner.shell], from, outer.slab.normal);
  const auto [least, most] = reach_of(mesh, members[outer.shell], from, outer.slab.normal);
  return std::min(high, most) - std::max(low, least) >= 0.9 * (high - low);
}

}  // namespace

std::vector<Loop> find_loops(const Shells& shells) {
  const std::vector<Step> steps = missing_edges(shells);
  // For the first step out of each vertex of a shell, how many of them have been taken. As many
  // lead in as out, so a walk can only end where it began.
  std::vector<Index> taken(steps.size());
  const auto take_step = [&](Index shell, Index from) -> const Step* {
    const auto first = std::lower_bound(steps.begin(), steps.end(), Step{shell, from, 0, 0});
    const auto next = first + taken[first - steps.begin()];
    if (next == steps.end() || next->shell != shell || next->from != from) return nullptr;
    ++taken[first - steps.begin()];
    return &*next;
  };
  std::vector<Loop> loops;
  std::vector<Step> path;
  std::vector<Index> place_in_path(shells.mesh.vertices.size(), no_index);
  for (const Step& start : steps) {
    for (const Step* step = take_step(start.shell, start.from); step != nullptr;
         step = take_step(start.shell, step->to)) {
      place_in_path[step->from] = static_cast<Index>(path.size());
      path.push_back(*step);
      const Index place = place_in_path[step->to];
      if (place == no_index) continue;
      const auto cycle = std::span(path).subspan(place);
      for (const Step& done : cycle) place_in_path[done.from] = no_index;
      loops.push_back(loop_along(shells.mesh.vertices, cycle));
      path.resize(place);
    }
  }
  invariant(path.empty(), "open edges form closed loops");
  return loops;
}

Groups find_openings(const Shells& shells, const std::vector<Loop>& loops,
                     const std::vector<bool>& is_flat_sheet, const ModelScale& model) {
  const std::vector<Vector3>& vertices = shells.mesh.vertices;
  const Groups members = shells.labels.groups();
  std::vector<Index> order;
  std::vector<BoxTree::Item> items;
  for (Index l = 0; l < loops.size(); ++l) {
    if (!loops[l].slab.is_flat(model)) continue;
    order.push_back(l);
    items.push_back({Bounds(vertices[loops[l].vertices.front()]), l});
  }
  const BoxTree tree(std::move(items));
  const auto area = [&](Index l) { return loops[l].vector_area.norm(); };
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return area(a) > area(b); });

  // From the largest down, so that each loop ends up with the smallest one around it. Loops that
  // the budget does not reach get caps of their own, which give the same solid.
  std::vector<Index> opening_in(loops.size(), no_index);
  Budget budget(200'000'000);
  for (const Index outer : order) {
    const Loop& loop = loops[outer];
    const double margin = loop.slab.flat_limit(model);
    const Bounds box(loop.slab.bounds.min().array() - margin,
                     loop.slab.bounds.max().array() + margin);
    const std::size_t work = tree.for_each_meeting(box, [&](Index inner) {
      const bool is_stray_sheet = loops[inner].shell != loop.shell &&
                                  (is_flat_sheet[loops[inner].shell] || is_flat_sheet[loop.shell]);
      if (is_stray_sheet || area(inner) >= area(outer) || !box.contains(loops[inner].slab.bounds) ||
          !budget.spend(loop.vertices.size()) ||
          !lies_within(vertices, loops[inner], loop, model)) {
        return;
      }
      const bool opposite = loops[inner].vector_area.dot(loop.vector_area) < 0;
      const bool is_opening =
          opposite && opening_in[outer] == no_index &&
          budget.spend(loops[inner].shell == loop.shell
                           ? 0
                           : members[loops[inner].shell].size() + members[loop.shell].size()) &&
          could_be_bore(shells.mesh, members, loops[inner], loop);
      opening_in[inner] = is_opening ? outer : no_index;
    });
    if (!budget.spend(work)) break;
  }
  return {loops.size(), loops.size(), [&](Index l) { return opening_in[l]; }};
}

}  // namespace inertia
