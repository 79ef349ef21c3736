#include "mass_model/thin_shell.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mass_model/skin.hpp"
#include "mesh/edges.hpp"
#include "mesh/predicates.hpp"
#include "overlaps/boundary.hpp"
#include "repair/close.hpp"
#include "repair/copies.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

template <class Triangles>
double total_area(const Triangles& triangles) {
  double area = 0;
  for (std::size_t t = 0; t < triangles.size(); ++t) area += area_of(triangles[t]);
  return area;
}

ThinShell shell_as_drawn(const Mesh& mesh) {
  const Triangulation split =
      mesh.face_ends.empty() ? Triangulation{mesh.corners} : triangulate(mesh);
  ThinShell shell{.given_triangles = split.corners.size() / 3};
  shell.repairs.warped_faces = split.warped;
  TriangleMesh faces = weld({mesh.vertices, split.corners});
  drop_triangles_without_area(faces);
  if (faces.size() == 0) throw Error(ErrorCode::no_solid, "the mesh has no faces with an area");
  Edges edges(faces);
  split_copies_alike(faces, edges, shell.repairs);
  const std::vector<Copies> copies = merge_copies(faces, edges);
  shell.triangles.reserve(faces.size());
  for (Index t = 0; t < faces.size(); ++t) {
    shell.triangles.push_back(faces[t]);
    for (int copy = 1; copy < copies[t].along + copies[t].against; ++copy)
      shell.repairs.duplicate_faces.add(bounds_of(faces[t]));
  }
  return shell;
}

void leave_out_hidden_faces(const Solid& solid, std::uint64_t seed, ThinShell& shell) {
  const Repairs& repairs = solid.repairs();
  shell.tested_exactly = solid.tested_exactly();
  shell.overlap_at = solid.overlap_at();
  if (repairs.flat_holes.count + repairs.curved_holes.count + repairs.sheets.count +
          repairs.curved_sheets.count >
      0)
    return;
  Skin skin = skin_of(solid, seed);
  const double drawn = total_area(shell.triangles);
  const double closed = total_area(solid.ray_target().triangles);
  const double hidden = 1 - total_area(skin.triangles) / drawn;
  // Closing seams changes the area too, and then the faces as drawn are the better answer.
  const double seams =
      repairs.welding.volume() > 0 || repairs.cracks.count > 0 ? std::abs(closed / drawn - 1) : 0;
  if (!shell.overlap_at && hidden <= 2 * seams + 1e-12) return;
  shell.triangles = std::move(skin.triangles);
  shell.repairs.duplicate_faces = repairs.duplicate_faces;
  shell.hidden_share = std::max(hidden, 1e-12);
  shell.uncertain_share = skin.uncertain_share + seams;
}

/// Whether, seen along `axis`, an edge of `a` has no corner of `b` on its inner side.
bool is_beyond_an_edge(const Triangle& a, const Triangle& b, int axis) {
  const int inner = facing(a, axis);
  for (int i = 0; i < 3; ++i) {
    const auto is_inner = [&](const Vector3& p) {
      return facing({a[i], a[(i + 1) % 3], p}, axis) == inner;
    };
    if (std::none_of(b.begin(), b.end(), is_inner)) return true;
  }
  return false;
}

/// Sheets hide nothing, so only faces that lie on each other count as an overlap.
void look_for_layers(const SolidOptions& options, ThinShell& shell) {
  const TriangleMesh faces = weld(loose_mesh(shell.triangles).span());
  const SearchableMesh searchable(faces);
  Budget budget(options.limits.pairs_looked_at);
  const auto intersections =
      find_intersecting_pairs(searchable, options.limits.intersections, budget);
  shell.tested_exactly = intersections.has_value();
  if (!intersections) return;
  for (const auto& [first, second] : *intersections) {
    const Triangle a = faces[first];
    const Triangle b = faces[second];
    const int axis = searchable.axis(first);
    const double tilt = normal_of(a).normalized().cross(normal_of(b).normalized()).norm();
    if (tilt > same_angle || is_beyond_an_edge(a, b, axis) || is_beyond_an_edge(b, a, axis))
      continue;
    shell.overlap_at = bounds_of(a).intersection(bounds_of(b)).center();
    return;
  }
}

}  // namespace

ThinShell thin_shell_of(const Mesh& mesh, const SolidOptions& options) {
  ThinShell shell = shell_as_drawn(mesh);
  try {
    leave_out_hidden_faces(Solid(mesh, options, find_boundary), options.seed, shell);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::no_solid) throw;
    look_for_layers(options, shell);
  }
  return shell;
}

std::vector<std::vector<Triangle>> connected_sheets(const std::vector<Triangle>& triangles) {
  const TriangleMesh mesh = weld(loose_mesh(triangles).span());
  DisjointSets sets(mesh.vertices.size());
  for (Index half = 0; half < mesh.corners.size(); ++half)
    sets.join(mesh.from(half), mesh.to(half));
  const Labels labels = sets.labels();
  std::vector<std::vector<Triangle>> sheets(labels.count);
  for (Index t = 0; t < mesh.size(); ++t) sheets[labels.of[mesh.from(3 * t)]].push_back(mesh[t]);
  std::erase_if(sheets, [](const auto& sheet) { return total_area(sheet) == 0; });
  return sheets;
}

}  // namespace inertia
