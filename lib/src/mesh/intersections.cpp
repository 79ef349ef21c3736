#include "mesh/intersections.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/groups.hpp"
#include "core/parallel.hpp"
#include "mesh/predicates.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// Far above the relative rounding error of the short sums below, and above underflow.
constexpr double sure_margin = 1e-13;
constexpr double sure_floor = 1e-280;

/// Whether, seen along some direction, the triangles around a vertex all face the viewer and go
/// round it once. They then cover each point of that view once, so they cannot intersect. This
/// settles most pairs of a mesh without looking at them. `halves` start at the vertex.
bool is_plain_star(const TriangleMesh& mesh, std::span<const Index> halves) {
  if (halves.empty()) return false;
  const Vector3& centre = mesh.vertices[mesh.from(halves[0])];
  const auto spokes = [&](Index half) {
    const Index* corners = &mesh.corners[half - half % 3];
    constexpr std::array<Index, 4> following{1, 2, 0, 1};
    return std::pair(from_to(centre, mesh.vertices[corners[following[half % 3]]]),
                     from_to(centre, mesh.vertices[corners[following[half % 3 + 1]]]));
  };
  Xyz view;
  for (const Index half : halves) {
    const auto [a, b] = spokes(half);
    const Xyz normal = a.cross(b);
    view = view + normal * (1 / (normal.norm() + sure_floor));
  }
  if (!(view.dot(view) > 1e-6)) return false;
  view = view * (1 / view.norm());
  // Arbitrary, so that spokes seldom lie along it.
  const Xyz across = view.cross({0.4813, 0.7319, -0.5507});
  int rounds = 0;
  for (const Index half : halves) {
    const auto [a, b] = spokes(half);
    const double margin = sure_margin * a.sum_of_sizes();
    if (view.dot(a.cross(b)) <= margin * b.sum_of_sizes() + sure_floor) return false;
    if (std::abs(across.dot(a)) <= margin + sure_floor) return false;
    rounds += static_cast<int>(across.dot(a) < 0) & static_cast<int>(across.dot(b) > 0);
  }
  return rounds == 1;
}

/// Whether, seen along `axis`, an edge of `a` surely has all of `b` on its outer side.
bool edge_separates(const Triangle& a, int axis, const Triangle& b) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const auto sure_turn = [&](const Vector3& p, const Vector3& q, const Vector3& r) {
    const double left = (q[u] - p[u]) * (r[v] - p[v]);
    const double right = (q[v] - p[v]) * (r[u] - p[u]);
    const double margin = sure_margin * (std::abs(left) + std::abs(right)) + sure_floor;
    return static_cast<int>(left - right > margin) - static_cast<int>(right - left > margin);
  };
  const int inner = sure_turn(a[0], a[1], a[2]);
  for (int i = 0; i < 3 && inner != 0; ++i) {
    const auto turn = [&](const Vector3& p) { return sure_turn(a[i], a[(i + 1) % 3], p); };
    if (turn(b[0]) + turn(b[1]) + turn(b[2]) == -3 * inner) return true;
  }
  return false;
}

/// Whether a segment in the triangle's plane meets it. They are apart just if the line of the one,
/// or of an edge of the other, has them on different sides.
bool meets_in_plane(const Vector3& from, const Vector3& to, const Triangle& triangle, int axis) {
  const Vector2 p = seen_along(from, axis);
  const Vector2 q = seen_along(to, axis);
  const int outer = -facing(triangle, axis);
  int turns = 0;
  for (int i = 0; i < 3; ++i) {
    const Vector2 a = seen_along(triangle[i], axis);
    const Vector2 b = seen_along(triangle[(i + 1) % 3], axis);
    if (orientation(a, b, p) == outer && orientation(a, b, q) == outer) return false;
    turns += orientation(p, q, a);
  }
  return std::abs(turns) != 3;
}

/// A point, and its side_of() the triangle that it is held against.
struct SegmentEnd {
  const Vector3& point;
  int side;
};

/// Touching counts. `axis` is the triangle's viewing_axis().
bool segment_meets(SegmentEnd from, SegmentEnd to, const Triangle& triangle, int axis) {
  if (from.side == to.side)
    return from.side == 0 && meets_in_plane(from.point, to.point, triangle, axis);
  // Its line passes through the triangle unless it passes two edges in opposite ways.
  int way = 0;
  for (int i = 0; i < 3; ++i) {
    const int turn = side_of({from.point, triangle[i], triangle[(i + 1) % 3]}, to.point);
    if (turn * way < 0) return false;
    if (turn != 0) way = turn;
  }
  return true;
}

/// Whether the edge of `a` that does not end at `corner` meets `b`.
bool far_edge_meets(const Triangle& a, int corner, const Triangle& b, int axis_of_b) {
  const Vector3& from = a[(corner + 1) % 3];
  const Vector3& to = a[(corner + 2) % 3];
  return segment_meets({from, side_of(b, from)}, {to, side_of(b, to)}, b, axis_of_b);
}

/// Two triangles meet just if an edge of one meets the other.
bool triangles_meet(const Triangle& a, int axis_of_a, const Triangle& b, int axis_of_b) {
  using Sides = std::array<int, 3>;
  const auto sides = [](const Triangle& t, const Triangle& plane) {
    return Sides{side_of(plane, t[0]), side_of(plane, t[1]), side_of(plane, t[2])};
  };
  const auto is_clear = [](const Sides& s) { return std::abs(s[0] + s[1] + s[2]) == 3; };
  const auto an_edge_meets = [](const Triangle& t, const Sides& s, const Triangle& other,
                                int axis) {
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      if (segment_meets({t[i], s[i]}, {t[j], s[j]}, other, axis)) return true;
    }
    return false;
  };
  const Sides of_a = sides(a, b);
  if (is_clear(of_a)) return false;
  const Sides of_b = of_a == Sides{} ? of_a : sides(b, a);
  return !is_clear(of_b) &&
         (an_edge_meets(a, of_a, b, axis_of_b) || an_edge_meets(b, of_b, a, axis_of_a));
}

bool intersect(const SearchableMesh& searchable, Index first, Index second) {
  const TriangleMesh& mesh = searchable.mesh;
  int shared = 0;
  int sum_in_a = 0;  // Of the places of the shared corners.
  int sum_in_b = 0;
  for (int i = 0; i < 3; ++i) {
    const Index vertex = mesh.corners[3 * first + i];
    for (int j = 0; j < 3; ++j) {
      if (vertex != mesh.corners[3 * second + j]) continue;
      ++shared;
      sum_in_a += i;
      sum_in_b += j;
    }
  }
  const Triangle a = mesh[first];
  const Triangle b = mesh[second];
  const int axis = searchable.axis(first);
  const int other_axis = searchable.axis(second);
  if (shared == 0) {
    return !edge_separates(a, axis, b) && !edge_separates(b, other_axis, a) &&
           triangles_meet(a, axis, b, other_axis);
  }
  if (shared == 1)
    return far_edge_meets(a, sum_in_a, b, other_axis) || far_edge_meets(b, sum_in_b, a, axis);
  if (shared == 3) return true;
  // Two triangles on one edge meet elsewhere only if they are folded flat onto each other.
  Triangle swapped = a;
  swapped[3 - sum_in_a] = b[3 - sum_in_b];
  return facing(swapped, axis) == facing(a, axis) && side_of(a, b[3 - sum_in_b]) == 0;
}

std::vector<std::int8_t> viewing_axes(const TriangleMesh& mesh) {
  std::vector<std::int8_t> axes(mesh.size());
  for_blocks(mesh.size(), 8192, [&](Index begin, Index end) {
    for (Index t = begin; t < end; ++t) axes[t] = static_cast<std::int8_t>(viewing_axis(mesh[t]));
  });
  return axes;
}

/// As is_plain_star(), for the views along the axes. They need no list of each vertex's triangles,
/// and settle all but the sharp corners.
struct StarAlongAxes {
  /// Two bits for each axis: whether all triangles so far surely face along it, and against it.
  std::uint8_t facings = 0x3f;
  /// For the same views, whether the triangles have passed a fixed direction once, and again.
  std::uint8_t once = 0;
  std::uint8_t again = 0;

  bool is_plain() const { return (facings & once & ~again) != 0; }
};

std::vector<StarAlongAxes> stars_along_axes(const TriangleMesh& mesh) {
  const TriangleSpan all = mesh.span();
  // For each triangle, a byte of facings, and one of passings for each corner.
  std::vector<std::array<std::uint8_t, 4>> seen(mesh.size());
  for_blocks(mesh.size(), 8192, [&](Index begin, Index end) {
    for (Index t = begin; t < end; ++t) {
      const Vector3& a = all.point(t, 0);
      const Vector3& b = all.point(t, 1);
      const Vector3& c = all.point(t, 2);
      unsigned facings = 0;
      std::array<unsigned, 3> rises{};
      std::array<unsigned, 3> falls{};
#pragma GCC unroll 3
      for (unsigned axis = 0; axis < 3; ++axis) {
        const unsigned u = (axis + 1) % 3;
        const unsigned v = (axis + 2) % 3;
        const double left = (b[u] - a[u]) * (c[v] - a[v]);
        const double right = (b[v] - a[v]) * (c[u] - a[u]);
        const double margin = sure_margin * (std::abs(left) + std::abs(right)) + sure_floor;
        const auto bit = [axis](bool is_set) { return static_cast<unsigned>(is_set) << axis; };
        facings |= bit(left - right > margin) | bit(right - left > margin) << 3U;
        rises = {rises[0] | bit(b[u] > a[u]), rises[1] | bit(c[u] > b[u]),
                 rises[2] | bit(a[u] > c[u])};
        falls = {falls[0] | bit(b[u] < a[u]), falls[1] | bit(c[u] < b[u]),
                 falls[2] | bit(a[u] < c[u])};
      }
      // Each turn round a corner enters the open half-plane beyond it once.
      const auto enters = [&](int i) {
        return static_cast<std::uint8_t>(9 * (~rises[i] & falls[(i + 2) % 3]));
      };
      seen[t] = {enters(0), enters(1), enters(2), static_cast<std::uint8_t>(facings)};
    }
  });
  std::vector<StarAlongAxes> stars(mesh.vertices.size());
  for (Index t = 0; t < mesh.size(); ++t) {
    const std::array<std::uint8_t, 4> own = seen[t];
    for (Index i = 0; i < 3; ++i) {
      StarAlongAxes& star = stars[all.corners[3 * t + i]];
      star.facings &= own[3];
      star.again |= star.once & own[i];
      star.once |= own[i];
    }
  }
  return stars;
}

std::vector<Index> fan_sizes_of(const TriangleMesh& mesh) {
  const std::vector<StarAlongAxes> stars = stars_along_axes(mesh);
  std::vector<Index> sizes(stars.size());
  std::vector<Index> doubtful;
  for (Index half = 0; half < mesh.corners.size(); ++half) {
    ++sizes[mesh.from(half)];
    if (!stars[mesh.from(half)].is_plain()) doubtful.push_back(half);
  }
  if (doubtful.empty()) return sizes;
  const Groups places(doubtful.size(), stars.size(),
                      [&](Index i) { return mesh.from(doubtful[i]); });
  for_blocks(stars.size(), 4096, [&](Index begin, Index end) {
    std::vector<Index> halves;
    for (Index v = begin; v < end; ++v) {
      halves.clear();
      for (const Index i : places[v]) halves.push_back(doubtful[i]);
      if (!halves.empty() && !is_plain_star(mesh, halves)) sizes[v] = 0;
    }
  });
  return sizes;
}

std::vector<Index> with_area(std::span<const std::int8_t> axes) {
  std::vector<Index> ids;
  ids.reserve(axes.size());
  for (Index t = 0; t < axes.size(); ++t) {
    if (axes[t] >= 0) ids.push_back(t);
  }
  return ids;
}

std::optional<std::vector<TrianglePair>> intersections_in(const TriangleTree& tree,
                                                          const SearchableMesh& searchable,
                                                          std::size_t most, Budget& budget,
                                                          const PairFilter* filter) {
  Budget room(most);
  const std::vector<OrientedBox> oriented = tree.boxes_for_slivers();
  const std::vector<TriangleTree::Job> jobs = tree.pair_jobs();
  const auto found = map_blocks(jobs.size(), 1, [&](std::size_t job, std::size_t /*end*/) {
    std::vector<TrianglePair> pairs;
    if (budget.exhausted() || room.exhausted()) return pairs;
    const auto test = [&](std::span<const TrianglePair> candidates, std::size_t looked_at) {
      const std::size_t before = pairs.size();
      for (const auto& [a, b] : candidates) {
        if (filter != nullptr && filter->skips_pair(a, b)) continue;
        if (intersect(searchable, a, b)) pairs.emplace_back(std::minmax(a, b));
      }
      return room.spend(pairs.size() - before) && budget.spend(looked_at);
    };
    tree.find_pairs(jobs[job], test, oriented);
    return pairs;
  });
  if (budget.exhausted() || room.exhausted()) return std::nullopt;
  std::vector<TrianglePair> all;
  for (const auto& pairs : found) all.insert(all.end(), pairs.begin(), pairs.end());
  std::sort(all.begin(), all.end());
  return all;
}

}  // namespace

SearchableMesh::SearchableMesh(const TriangleMesh& closed)
    : mesh(closed),
      axes(viewing_axes(closed)),
      fan_sizes(fan_sizes_of(closed)),
      tree(closed.span(), with_area(axes), fan_sizes) {}

std::optional<std::vector<TrianglePair>> find_intersecting_pairs(const SearchableMesh& searchable,
                                                                 std::size_t most, Budget& budget,
                                                                 const PairFilter* filter) {
  if (filter != nullptr) {
    std::vector<Index> ids = with_area(searchable.axes);
    std::erase_if(ids, filter->skips_triangle);
    if (ids.size() < searchable.mesh.size() / 4 * 3) {
      const TriangleTree rest(searchable.mesh.span(), std::move(ids), searchable.fan_sizes);
      return intersections_in(rest, searchable, most, budget, filter);
    }
  }
  return intersections_in(searchable.tree, searchable, most, budget, filter);
}

}  // namespace inertia
