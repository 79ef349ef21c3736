#include "analyze/preview.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "analyze/decimate.hpp"
#include "solid/solid.hpp"

namespace inertia {
namespace {

constexpr std::size_t bytes_per_mark = 400'000;

/// The reversed triangles of the shells that have others too, and those of the remaining shells.
std::array<std::vector<Index>, 2> reversed_of(const Filling& filling,
                                              const std::vector<Sense>& senses) {
  std::vector<bool> any_as_given(filling.is_cavity.size());
  for (Index t = 0; t < senses.size(); ++t) {
    if (senses[t] == Sense::as_given) any_as_given[filling.shell_of[t]] = true;
  }
  std::array<std::vector<Index>, 2> reversed;
  for (Index t = 0; t < senses.size(); ++t) {
    if (senses[t] == Sense::reversed)
      reversed[any_as_given[filling.shell_of[t]] ? 0 : 1].push_back(t);
  }
  return reversed;
}

TriangleMesh faces_of(const std::vector<WideTriangle>& fragments) {
  std::vector<Triangle> triangles;
  triangles.reserve(fragments.size());
  for (const WideTriangle& fragment : fragments) triangles.push_back(fragment.high);
  return loose_mesh(triangles);
}

}  // namespace

void ShapePreview::add_faces(const Mesh& mesh, const Vector3& scale, std::size_t triangles) {
  faces = decimated(mesh, scale, geometry_bytes);
  simplified = faces.size() < triangles && 48 * triangles > geometry_bytes;
}

void ShapePreview::add_marks(const Solid& solid, const Vector3& scale) {
  const RayTarget closed = solid.ray_target();
  const auto mark = [&](const char* code, const std::vector<Index>& triangles) {
    if (triangles.empty()) return;
    std::vector<Index> corners;
    for (const Index t : triangles) {
      for (int i = 0; i < 3; ++i) corners.push_back(closed.triangles.corners[3 * t + i]);
    }
    marks.push_back(
        {code, decimated(TriangleSpan{closed.triangles.vertices, corners}, scale, bytes_per_mark)});
  };
  if (solid.repairs().flat_holes.count + solid.repairs().curved_holes.count > 0) {
    std::vector<Index> caps(closed.triangles.size() - solid.first_cap());
    std::iota(caps.begin(), caps.end(), solid.first_cap());
    mark("holes", caps);
  }
  const auto [flipped, inside_out] = reversed_of(closed.filling, solid.senses());
  mark("flipped_faces", flipped);
  mark("inside_out", inside_out);

  const std::optional<Boundary>& boundary = solid.boundary();
  if (!boundary || !boundary->overlap_at) return;
  std::vector<Index> buried;
  for (Index t = 0; t < boundary->verdicts.size(); ++t) {
    if (boundary->verdicts[t] <= 0) buried.push_back(t);
  }
  mark("overlap", buried);
  // Simplified, the two would no longer cancel.
  if (!buried.empty() && 24 * std::max(buried.size(), boundary->fragments.size()) <= bytes_per_mark)
    marks.back().except = decimated(faces_of(boundary->fragments).span(), scale, bytes_per_mark);
}

}  // namespace inertia
