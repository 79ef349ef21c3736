#include "buffers/shells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include "core/edge_hash.hpp"
#include "core/groups.hpp"
#include "core/position_hash.hpp"
#include "mesh/ray_triangle.hpp"

namespace inertia {
namespace {

/// The closed shells of a closed mesh. Triangles that share an index are one patch. A patch that is
/// closed is a shell, even if it touches another; the rest are joined where their positions meet.
class BufferShells {
 public:
  BufferShells(const BufferMesh& mesh, const BufferExtent& extent)
      : mesh_(mesh), lowest_(extent.lowest), count_(extent.highest - lowest_ + 1), sets_(count_) {
    for (std::size_t t = 0; t < mesh.size(); ++t) {
      const auto [a, b, c] = mesh.corners(t);
      sets_.join(a - lowest_, b - lowest_);
      sets_.join(a - lowest_, c - lowest_);
    }
    bool one_patch = true;
    for (std::size_t t = 1; t < mesh.size() && one_patch; ++t) one_patch = of(t) == of(0);
    if (one_patch) return;
    find_stand_ins();
    join_open_patches();
  }

  /// The same number for all the triangles of a shell.
  Index of(std::size_t triangle) { return sets_.find(mesh_.corners(triangle)[0] - lowest_); }

  /// Whether two triangles run the same way along one edge, which those of a sound shell never do.
  /// It looks at just the first edge from each position. Repeated faces repeat all their edges but
  /// for the diagonals of polygons, so that is enough to meet one. `left_out` is ascending.
  bool repeats_an_edge(const std::vector<Index>& left_out) const {
    std::vector<Index> first_to(count_, no_index);
    for (std::size_t t = 0; t < mesh_.size(); ++t) {
      if (std::binary_search(left_out.begin(), left_out.end(), t)) continue;
      std::array<Index, 3> v = mesh_.corners(t);
      for (Index& corner : v)
        corner = stand_ins_.empty() ? corner - lowest_ : stand_ins_[corner - lowest_];
      if (v[0] == v[1] || v[1] == v[2] || v[2] == v[0]) continue;
      for (int i = 0; i < 3; ++i) {
        Index& known = first_to[v[i]];
        if (known == v[(i + 1) % 3]) return true;
        if (known == no_index) known = v[(i + 1) % 3];
      }
    }
    return false;
  }

 private:
  std::vector<bool> vertices_of_open_patches() {
    std::vector<std::uint64_t> edges(count_);
    for (std::size_t t = 0; t < mesh_.size(); ++t) {
      const Triangle p = mesh_[t];
      edges[of(t)] += edge_hashes(position_hash(p[0]), position_hash(p[1]), position_hash(p[2]));
    }
    std::vector<bool> open(count_);
    for (Index v = 0; v < count_; ++v) open[v] = edges[sets_.find(v)] != 0;
    return open;
  }

  void find_stand_ins() {
    stand_ins_.assign(count_, no_index);
    for (std::size_t t = 0; t < mesh_.size(); ++t) {
      for (const Index corner : mesh_.corners(t)) stand_ins_[corner - lowest_] = 0;
    }
    std::vector<Index> table(2 * std::count(stand_ins_.begin(), stand_ins_.end(), 0), no_index);
    for (Index v = 0; v < count_; ++v) {
      if (stand_ins_[v] == no_index) continue;
      const Vector3 point = mesh_.point(lowest_ + v);
      std::size_t slot = position_hash(point) % table.size();
      while (table[slot] != no_index && mesh_.point(lowest_ + table[slot]) != point)
        slot = (slot + 1) % table.size();
      if (table[slot] == no_index) table[slot] = v;
      stand_ins_[v] = table[slot];
    }
  }

  void join_open_patches() {
    const std::vector<bool> is_open = vertices_of_open_patches();
    std::vector<Index> first_open(count_, no_index);
    for (Index v = 0; v < count_; ++v) {
      if (!is_open[v]) continue;
      Index& first = first_open[stand_ins_[v]];
      if (first == no_index) first = v;
      sets_.join(first, v);
    }
  }

  const BufferMesh& mesh_;
  Index lowest_;
  Index count_;
  DisjointSets sets_;
  /// For each vertex in use, the first at its position. Empty if the indices make one patch.
  std::vector<Index> stand_ins_;
};

struct ShellVolume {
  Vector3 origin;
  double six_volume = 0;
  /// The same with every product taken as positive, which is the scale of its rounding.
  double magnitude = 0;
  double largest_normal = 0;
  std::size_t largest_triangle = 0;
  Bounds bounds;

  /// +1 outward, -1 inward, and 0 for a sheet with two sides, whose volume is only rounding.
  int facing() const {
    if (std::abs(six_volume) <= 0x1p-50 * magnitude) return 0;
    return six_volume > 0 ? 1 : -1;
  }

  void add(const Triangle& p, std::size_t triangle) {
    bounds.extend(bounds_of(p));
    const Vector3 normal = normal_of(p);
    const Vector3 to_corner = p[0] - origin;
    six_volume += to_corner.dot(normal);
    magnitude += to_corner.lpNorm<1>() * (p[1] - p[0]).lpNorm<1>() * (p[2] - p[0]).lpNorm<1>();
    if (normal.lpNorm<1>() <= largest_normal) return;
    largest_normal = normal.lpNorm<1>();
    largest_triangle = triangle;
  }
};

/// A point just within a shell that faces inward, and how often the other shells wind round it.
struct Hollow {
  Vector3 point;
  Index shell;
  std::size_t triangle;
  int winding = 0;
};

using ShellVolumes = std::map<Index, ShellVolume>;

ShellVolumes volumes_of(const BufferMesh& mesh, BufferShells& shells) {
  ShellVolumes volumes;
  auto current = volumes.end();
  for (std::size_t t = 0; t < mesh.size(); ++t) {
    const Triangle p = mesh[t];
    if (current == volumes.end() || current->first != shells.of(t))
      current = volumes.try_emplace(shells.of(t), ShellVolume{p[0]}).first;
    current->second.add(p, t);
  }
  return volumes;
}

using ShellBoxes = std::vector<const Bounds*>;

/// With more pairs of boxes than this to look at, shells are taken to overlap.
constexpr std::size_t pairs_per_shell = 1000;

ShellBoxes boxes_facing(const ShellVolumes& volumes, int facing) {
  ShellBoxes boxes;
  for (const auto& [shell, volume] : volumes) {
    if (volume.facing() == facing) boxes.push_back(&volume.bounds);
  }
  return boxes;
}

bool any_reaches_out(const ShellBoxes& cavities, const ShellBoxes& bodies) {
  if (std::min(cavities.size(), bodies.size()) > pairs_per_shell) return true;
  return std::any_of(cavities.begin(), cavities.end(), [&](const Bounds* cavity) {
    return std::none_of(bodies.begin(), bodies.end(),
                        [&](const Bounds* body) { return body->contains(*cavity); });
  });
}

bool any_share_volume(ShellBoxes boxes) {
  if (boxes.size() < 2) return false;
  Bounds all;
  for (const Bounds* box : boxes) all.extend(*box);
  const int axis = main_axis(all.sizes());
  std::stable_sort(boxes.begin(), boxes.end(), [&](const Bounds* a, const Bounds* b) {
    return a->min()[axis] < b->min()[axis];
  });
  std::size_t pairs_left = pairs_per_shell * boxes.size();
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t j = i + 1; j < boxes.size() && boxes[j]->min()[axis] < boxes[i]->max()[axis];
         ++j) {
      if (--pairs_left == 0 || boxes[i]->intersection(*boxes[j]).sizes().minCoeff() > 0)
        return true;
    }
  }
  return false;
}

std::vector<Hollow> hollows_of(const BufferMesh& mesh, const ShellVolumes& volumes) {
  std::vector<Hollow> hollows;
  for (const auto& [shell, volume] : volumes) {
    if (volume.facing() >= 0) continue;
    const Triangle p = mesh[volume.largest_triangle];
    // Off the surface, which may touch another, by less than the shell's mean thickness.
    const double step =
        std::min(std::sqrt(volume.largest_normal), -volume.six_volume / volume.largest_normal) *
        1e-4;
    hollows.push_back(
        {centroid_of(p) + step * normal_of(p).normalized(), shell, volume.largest_triangle});
  }
  return hollows;
}

std::optional<std::size_t> find_inside_out(const BufferMesh& mesh, BufferShells& shells,
                                           std::vector<Hollow> hollows) {
  if (hollows.empty()) return std::nullopt;
  std::stable_sort(hollows.begin(), hollows.end(),
                   [](const Hollow& a, const Hollow& b) { return a.point.x() < b.point.x(); });
  for (std::size_t t = 0; t < mesh.size(); ++t) {
    const Triangle p = mesh[t];
    const Bounds box = bounds_of(p);
    const Index shell = shells.of(t);
    auto hollow = std::partition_point(hollows.begin(), hollows.end(), [&](const Hollow& h) {
      return h.point.x() < box.min().x();
    });
    for (; hollow != hollows.end() && hollow->point.x() < box.max().x(); ++hollow) {
      if (hollow->shell == shell || hollow->point.z() >= box.max().z()) continue;
      const auto hit = line_crossing(p, hollow->point, 2);
      if (hit && hit->depth > 0) hollow->winding += hit->facing;
    }
  }
  for (const Hollow& hollow : hollows) {
    if (hollow.winding < 1) return hollow.triangle;
  }
  return std::nullopt;
}

}  // namespace

ShellLayout layout_of_shells(const BufferMesh& mesh, const BufferExtent& extent) {
  BufferShells shells(mesh, extent);
  const ShellVolumes volumes = volumes_of(mesh, shells);
  const ShellBoxes bodies = boxes_facing(volumes, 1);
  const ShellBoxes cavities = boxes_facing(volumes, -1);
  ShellLayout layout{
      find_inside_out(mesh, shells, hollows_of(mesh, volumes)),
      any_share_volume(bodies) || any_share_volume(cavities) || any_reaches_out(cavities, bodies)};
  // Triangles without an area have no volume either, and are no fault.
  const auto cancels = [](const ShellVolume& shell) {
    return shell.facing() == 0 && shell.largest_normal > 0;
  };
  for (const auto& [shell, volume] : volumes) layout.cancelling_shells += cancels(volume) ? 1 : 0;
  for (Index t = 0; layout.cancelling_shells > 0 && t < mesh.size(); ++t) {
    if (cancels(volumes.at(shells.of(t)))) layout.cancelling_triangles.push_back(t);
  }
  layout.may_repeat_faces = shells.repeats_an_edge(layout.cancelling_triangles);
  return layout;
}

}  // namespace inertia
