#include "repair/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_set>

#include "core/parallel.hpp"
#include "core/position_hash.hpp"
#include "mesh/outline.hpp"
#include "mesh/predicates.hpp"
#include "repair/slab.hpp"

namespace inertia {
namespace {

class Polygon {
 public:
  Polygon(std::span<const Vector3> vertices, std::span<const Index> corners)
      : vertices_(vertices), corners_(corners) {
    for (std::size_t i = 1; i + 1 < size(); ++i) normal_ += normal_of(fan_triangle(0, i));
    normal_.normalize();
  }

  void split(std::vector<Index>& out) const {
    std::size_t hub = 0;
    if (!makes_fan(0)) {
      if (size() == 4 && makes_fan(1)) {
        hub = 1;
      } else if (const auto inside = split_inside_outline()) {
        out.insert(out.end(), inside->begin(), inside->end());
        return;
      }
    }
    // A fan is right as a signed sum even where the outline crosses itself.
    for (std::size_t i = 1; i + 1 < size(); ++i) {
      out.insert(out.end(), {corner(hub), corner(hub + i), corner(hub + i + 1)});
    }
  }

  /// A limit on the volume between any two ways to split the polygon, one of which is `split`.
  void note_warp(const TriangleSpan& split, Defects& warped) const {
    const Slab slab = slab_around(vertices_, corners_, normal_);
    double area = 0;
    for (std::size_t t = 0; t < split.size(); ++t) area += area_of(split[t]);
    const double volume = size() == 4 ? tetrahedron_volume() : area * slab.thickness;
    const bool visibly = slab.thickness > 1e-14 * slab.bounds.diagonal().norm();
    if (volume == 0 || (!visibly && is_exactly_flat(split))) return;
    if (visibly) warped.add(slab.bounds);
    warped.uncertainty += UncertainVolume(volume, slab.bounds);
  }

 private:
  std::size_t size() const { return corners_.size(); }
  Index corner(std::size_t i) const { return corners_[i < size() ? i : i - size()]; }
  const Vector3& point(std::size_t i) const { return vertices_[corner(i)]; }
  Triangle fan_triangle(std::size_t hub, std::size_t i) const {
    return {point(hub), point(hub + i), point(hub + i + 1)};
  }

  /// Whether every triangle of the fan faces forward. One with a straight angle does not count: it
  /// lies along the outline, where rounding could push it through the next face.
  bool makes_fan(std::size_t hub) const {
    for (std::size_t i = 1; i + 1 < size(); ++i) {
      const Triangle t = fan_triangle(hub, i);
      const Vector3 sides((t[1] - t[0]).norm(), (t[2] - t[1]).norm(), (t[0] - t[2]).norm());
      if (normal_of(t).dot(normal_) * sides.maxCoeff() < 1e-6 * sides.prod()) return false;
    }
    return true;
  }

  std::optional<std::vector<Index>> split_inside_outline() const {
    std::vector<DirectedEdge> edges;
    edges.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) edges.push_back({corner(i), corner(i + 1)});
    return fill_outline(vertices_, edges, normal_);
  }

  /// Rounded up.
  double tetrahedron_volume() const {
    const Vector3 a = point(1) - point(0);
    const Vector3 b = point(2) - point(0);
    const Vector3 c = point(3) - point(0);
    double magnitude = 0;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const int k = (i + 2) % 3;
      magnitude += std::abs(a[i]) * (std::abs(b[j] * c[k]) + std::abs(b[k] * c[j]));
    }
    return std::abs(a.dot(b.cross(c))) / 6 + 2e-16 * magnitude;
  }

  bool is_exactly_flat(const TriangleSpan& split) const {
    for (std::size_t t = 0; t < split.size(); ++t) {
      if (viewing_axis(split[t]) < 0) continue;
      return std::all_of(corners_.begin(), corners_.end(), [&](Index id) {
        const auto own = split.corners.subspan(3 * t, 3);
        return std::find(own.begin(), own.end(), id) != own.end() ||
               side_of(split[t], vertices_[id]) == 0;
      });
    }
    return true;
  }

  std::span<const Vector3> vertices_;
  std::span<const Index> corners_;
  Vector3 normal_ = Vector3::Zero();
};

}  // namespace

Triangulation triangulate(const Mesh& mesh) {
  const auto blocks = map_blocks(mesh.face_count(), 8192, [&](std::size_t begin, std::size_t end) {
    Triangulation block;
    for (std::size_t f = begin; f < end; ++f) {
      const auto face = mesh.face(f);
      if (face.size() == 3) block.corners.insert(block.corners.end(), face.begin(), face.end());
      if (face.size() <= 3) continue;
      const Polygon polygon(mesh.vertices, face);
      const std::size_t first = block.corners.size();
      polygon.split(block.corners);
      polygon.note_warp({mesh.vertices, std::span(block.corners).subspan(first)}, block.warped);
    }
    return block;
  });
  Triangulation all;
  std::size_t total = 0;
  for (const Triangulation& block : blocks) total += block.corners.size();
  all.corners.reserve(total);
  for (const Triangulation& block : blocks) {
    all.corners.insert(all.corners.end(), block.corners.begin(), block.corners.end());
    all.warped += block.warped;
  }
  return all;
}

Defects warp_without(const Mesh& mesh, std::span<const Vector3> points) {
  std::unordered_set<std::uint64_t> hashes;
  for (const Vector3& point : points) hashes.insert(position_hash(point));
  const auto is_among = [&](Index v) { return hashes.contains(position_hash(mesh.vertices[v])); };
  Mesh rest{mesh.vertices};
  for (std::size_t f = 0; f < mesh.face_count(); ++f) {
    const auto face = mesh.face(f);
    if (face.size() > 3 && std::none_of(face.begin(), face.end(), is_among)) rest.add_face(face);
  }
  return triangulate(rest).warped;
}

}  // namespace inertia
