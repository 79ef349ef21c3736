#include "repair/stitch.hpp"

#include <cmath>

namespace inertia {
namespace {

/// Estimates how far stitching may be from the intended surface. Shifts that share a sign add up;
/// those of separate patches of surface are taken as independent.
class CrackUncertainty {
 public:
  explicit CrackUncertainty(const TriangleMesh& mesh) {
    DisjointSets sets(mesh.vertices.size());
    for (Index h = 0; h < mesh.corners.size(); ++h) sets.join(mesh.from(h), mesh.to(h));
    patch_of_ = sets.labels();
    patches_.resize(patch_of_.count);
    for (Index t = 0; t < mesh.size(); ++t) patch_at(mesh.from(3 * t)).area += area_of(mesh[t]);
  }

  /// A point of `triangle`, in the patch that has `vertex`, moves by `shift`.
  void add(Index vertex, const Triangle& triangle, const Vector3& point, const Vector3& shift) {
    const double volume = normal_of(triangle).dot(shift) / 6;
    MovedPatch& patch = patch_at(vertex);
    patch.volume += volume;
    patch.shift += shift;
    ++patch.moves;
    squares_ += volume * volume;
    // Faces that have all shrunk meet inside a convex surface. This sign does not rest on their
    // winding.
    shrinkage_ += std::copysign(volume, shift.dot(point - centroid_of(triangle)));
    const double swept = area_of(triangle) * shift.norm();
    for (int i = 0; i < 3; ++i) {
      // The midpoints of its edges have the same first and second moments as a triangle.
      const Bounds place(Vector3((triangle[i] + triangle[(i + 1) % 3]) / 2));
      places_ += UncertainVolume(swept, place);
      places_by_square_ += UncertainVolume(swept * swept, place);
    }
  }

  UncertainVolume uncertainty() const {
    double squares = squares_;
    for (const MovedPatch& patch : patches_) {
      if (patch.moves == 0) continue;
      // The whole patch may be out of place, and not only its rim.
      const double displaced = patch.shift.norm() / patch.moves * patch.area / 2;
      squares += patch.volume * patch.volume + displaced * displaced;
    }
    return places_.with_volume(2 * std::abs(shrinkage_)) +
           places_by_square_.with_volume(2 * std::sqrt(squares));
  }

 private:
  struct MovedPatch {
    double area = 0;
    double volume = 0;
    Vector3 shift = Vector3::Zero();
    Index moves = 0;
  };

  MovedPatch& patch_at(Index vertex) { return patches_[patch_of_.of[vertex]]; }

  Labels patch_of_;
  std::vector<MovedPatch> patches_;
  double squares_ = 0;
  double shrinkage_ = 0;
  UncertainVolume places_;
  UncertainVolume places_by_square_;
};

}  // namespace

void stitch(TriangleMesh& mesh, const Stitches& stitches, Repairs& repairs) {
  CrackUncertainty uncertainty(mesh);
  for (const Foot& foot : stitches.splits) {
    const Vector3& start = mesh.vertices[mesh.from(foot.half)];
    const Vector3 on_edge = start + foot.along * (mesh.vertices[mesh.to(foot.half)] - start);
    repairs.cracks.add(Bounds(on_edge).extend(mesh.vertices[foot.vertex]));
    uncertainty.add(mesh.from(foot.half), mesh[foot.half / 3], on_edge,
                    mesh.vertices[foot.vertex] - on_edge);
  }
  if (!stitches.splits.empty()) split_edges(mesh, stitches.splits);

  DisjointSets sets(mesh.vertices.size());
  for (const auto& [a, b] : stitches.merges) {
    if (sets.find(a) != sets.find(b))
      repairs.cracks.add(Bounds(mesh.vertices[a]).extend(mesh.vertices[b]));
    sets.join(a, b);
  }
  std::vector<Vector3> means = mesh.vertices;
  std::vector<Index> members(mesh.vertices.size());
  for (Index v = 0; v < means.size(); ++v) {
    const Index first = sets.find(v);
    means[first] += (mesh.vertices[v] - means[first]) / ++members[first];
  }
  for (Index h = 0; h < mesh.corners.size(); ++h) {
    const Index v = mesh.from(h);
    if (members[sets.find(v)] > 1)
      uncertainty.add(v, mesh[h / 3], mesh.vertices[v], means[sets.find(v)] - mesh.vertices[v]);
  }
  mesh.vertices = std::move(means);
  merge_vertices(mesh, sets);
  repairs.cracks.uncertainty += uncertainty.uncertainty();
}

}  // namespace inertia
