#include "overlaps/burial.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// Among fewer parts in one place, cutting everything is about as quick.
constexpr std::size_t fewest_cores = 4;
/// A triangle that is in so many pieces is not divided further.
constexpr std::size_t most_pieces = 64;
/// So many triangles share one search for the cores near them.
constexpr Index triangles_per_search = 32;

BoxTree tree_of_cores(const std::vector<Core>& cores) {
  std::vector<BoxTree::Item> items;
  items.reserve(cores.size());
  for (Index c = 0; c < cores.size(); ++c) items.push_back({cores[c].bounds, c});
  return BoxTree(std::move(items));
}

}  // namespace

/// Takes the cores away from one triangle after the other.
class Burial::Digger {
 public:
  /// In boxes and planes looked at.
  std::uint64_t work = 0;
  std::optional<Vector3> hidden_point;

  /// What is left of the triangle, unless nothing was taken. Reorders `near`.
  std::optional<std::vector<Polygon>> dig(const Triangle& triangle, Index shell,
                                          std::vector<const Core*>& near) {
    work += near.size();
    for (const Core*& core : near) {
      if (!std::ranges::all_of(triangle, [&](const Vector3& p) { return core->ball_holds(p); }))
        continue;
      // It will likely hold the next triangle too.
      std::swap(core, near.front());
      hidden_point = triangle[0];
      return std::vector<Polygon>();
    }
    pieces_.clear();
    bool is_touched = false;
    for (const Core* core : near) {
      if (core->shell == shell || !find_cutting_planes(*core, triangle)) continue;
      if (pieces_.empty()) pieces_.emplace_back(triangle.begin(), triangle.end());
      for (std::size_t i = pieces_.size(); i-- > 0;) is_touched = take(*core, i) || is_touched;
      if (pieces_.empty()) break;
    }
    return is_touched ? std::optional(pieces_) : std::nullopt;
  }

 private:
  /// How many of the corners are behind the plane.
  static std::size_t count_behind(const Core& core, const Core::Plane& plane,
                                  std::span<const Vector3> corners) {
    return std::ranges::count_if(corners,
                                 [&](const Vector3& p) { return core.height(plane, p) < 0; });
  }

  /// False if the triangle is clear of the core.
  bool find_cutting_planes(const Core& core, const Triangle& triangle) {
    if (core.planes.empty() || !boxes_meet(core.bounds, bounds_of(triangle))) return false;
    cutting_.clear();
    for (const Core::Plane& plane : core.planes) {
      ++work;
      const std::size_t behind = count_behind(core, plane, triangle);
      if (behind == 0) return false;
      if (behind < 3) cutting_.push_back(&plane);
    }
    return true;
  }

  /// Puts what is outside the core in the place of a piece. False if the piece stays.
  bool take(const Core& core, std::size_t piece) {
    work += cutting_.size();
    for (const Core::Plane* plane : cutting_) {
      if (count_behind(core, *plane, pieces_[piece]) == 0) return false;
    }
    const std::size_t before = pieces_.size();
    inside_ = pieces_[piece];
    for (const Core::Plane* plane : cutting_) {
      if (count_behind(core, *plane, inside_) < inside_.size()) cut_off(core, *plane);
    }
    if (inside_.empty() || pieces_.size() > std::max(before, most_pieces)) {
      pieces_.resize(before);
      return false;
    }
    hidden_point = inside_.front();
    std::swap(pieces_[piece], pieces_.back());
    pieces_.pop_back();
    return true;
  }

  /// Makes a new piece of what is in front of the plane.
  void cut_off(const Core& core, const Core::Plane& plane) {
    work += 4 * inside_.size();
    Polygon& outside = pieces_.emplace_back();
    outside.reserve(inside_.size() + 1);
    spare_.clear();
    Vector3 from = inside_.back();
    for (const Vector3& to : inside_) {
      const double start = core.height(plane, from);
      const double end = core.height(plane, to);
      if ((start < 0) != (end < 0))
        outside.push_back(spare_.emplace_back(from + start / (start - end) * (to - from)));
      (end < 0 ? spare_ : outside).push_back(to);
      from = to;
    }
    std::swap(inside_, spare_);
  }

  std::vector<const Core::Plane*> cutting_;
  std::vector<Polygon> pieces_;
  Polygon inside_;
  Polygon spare_;
};

Burial::Burial(const TriangleMesh& mesh, std::vector<Core> cores, double slack)
    : mesh_(&mesh), cores_(std::move(cores)), tree_(tree_of_cores(cores_)), slack_(slack) {}

std::optional<Burial> Burial::find(const SearchableMesh& searchable, const Filling& filling) {
  if (filling.is_cavity.size() < fewest_cores) return std::nullopt;
  const Bounds& all = searchable.tree.bounds();
  const double slack = 1e-10 * all.min().cwiseAbs().cwiseMax(all.max().cwiseAbs()).sum();
  Burial burial(searchable.mesh, find_cores(searchable, filling, 2 * slack), slack);
  if (!burial.cores_overlap() || !burial.dig(searchable, filling)) return std::nullopt;
  return burial;
}

bool Burial::cores_overlap() const {
  return std::ranges::any_of(cores_, [&](const Core& core) {
    std::size_t count = 0;
    tree_.for_each_meeting(core.bounds, [&](Index /*other*/) { ++count; });
    return count >= fewest_cores;
  });
}

bool Burial::dig(const SearchableMesh& searchable, const Filling& filling) {
  struct Block {
    std::vector<std::pair<Index, std::vector<Polygon>>> in_pieces;
    std::optional<Vector3> hidden_point;
  };
  const TriangleMesh& mesh = *mesh_;
  states_.assign(mesh.size(), untouched);
  Budget budget(200'000'000 + std::uint64_t{200} * mesh.size());
  auto blocks = map_blocks(mesh.size(), 8 * triangles_per_search, [&](Index begin, Index end) {
    Block block;
    Digger digger;
    std::vector<const Core*> near;
    for (Index first = begin; first < end && !budget.exhausted(); first += triangles_per_search) {
      const Index last = std::min(first + triangles_per_search, end);
      Bounds box;
      for (Index t = first; t < last; ++t) box.extend(bounds_of(mesh[t]));
      near.clear();
      digger.work += tree_.for_each_meeting(box, [&](Index c) { near.push_back(&cores_[c]); });
      for (Index t = first; t < last; ++t) {
        if (!searchable.has_area(t)) continue;
        auto left = digger.dig(mesh[t], filling.shell_of[t], near);
        if (left) states_[t] = buried;
        if (left && !left->empty()) block.in_pieces.emplace_back(t, std::move(*left));
      }
      budget.spend(std::exchange(digger.work, 0));
    }
    block.hidden_point = digger.hidden_point;
    return block;
  });
  std::optional<Vector3> point;
  for (Block& block : blocks) {
    if (!point) point = block.hidden_point;
    for (auto& [t, pieces] : block.in_pieces) expose(t, std::move(pieces));
  }
  some_point_ = point.value_or(Vector3::Zero());
  return point && !budget.exhausted();
}

void Burial::expose(Index triangle, std::vector<Polygon> pieces) {
  states_[triangle] = static_cast<Index>(exposed_.size());
  Bounds box;
  for (const Polygon& piece : pieces) {
    for (const Vector3& corner : piece) box.extend(corner);
  }
  exposed_.push_back({{box.min().array() - slack_, box.max().array() + slack_}, std::move(pieces)});
}

bool Burial::hides(const Vector3& point) const {
  bool is_hidden = false;
  tree_.for_each_meeting(Bounds(point),
                         [&](Index c) { is_hidden = is_hidden || cores_[c].holds(point); });
  return is_hidden;
}

bool Burial::hides_meeting(Index a, Index b) const {
  if (hides(a) || hides(b)) return true;
  if (states_[a] != untouched && states_[b] != untouched &&
      !boxes_meet(exposed_[states_[a]].bounds, exposed_[states_[b]].bounds))
    return true;
  return !is_exposed_to(a, b) || !is_exposed_to(b, a);
}

/// Whether the plane of `other` may pass through what is not hidden of the triangle.
bool Burial::is_exposed_to(Index triangle, Index other) const {
  if (states_[triangle] == untouched) return true;
  const Triangle plane = (*mesh_)[other];
  const Xyz u = from_to(plane[0], plane[1]);
  const Xyz v = from_to(plane[0], plane[2]);
  const Xyz normal = u.cross(v);
  const double margin = slack_ * u.sum_of_sizes() * v.sum_of_sizes() + 1e-200;
  return std::ranges::any_of(exposed_[states_[triangle]].pieces, [&](const Polygon& piece) {
    bool reaches_front = false;
    bool reaches_back = false;
    for (const Vector3& corner : piece) {
      const double height = normal.dot(from_to(plane[0], corner));
      reaches_front = reaches_front || height >= -margin;
      reaches_back = reaches_back || height <= margin;
    }
    return reaches_front && reaches_back;
  });
}

}  // namespace inertia
