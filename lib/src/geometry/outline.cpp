#include "mesh/outline.hpp"

#include <cstdlib>
#include <map>
#include <utility>

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

namespace inertia {
namespace {

using OutlineKernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Outline = CGAL::Constrained_Delaunay_triangulation_2<
    OutlineKernel,
    CGAL::Triangulation_data_structure_2<
        CGAL::Triangulation_vertex_base_with_info_2<std::optional<Index>, OutlineKernel>,
        CGAL::Triangulation_face_base_with_info_2<
            std::optional<int>, OutlineKernel,
            CGAL::Constrained_triangulation_face_base_2<OutlineKernel>>>,
    CGAL::No_constraint_intersection_requiring_constructions_tag>;

/// How often the loops run along each edge in its direction, less how often against it.
using EdgeCounts = std::map<std::pair<Outline::Vertex_handle, Outline::Vertex_handle>, int>;

/// Gives each face the number of times that the loops wind around it.
void mark_windings(const Outline& outline, const EdgeCounts& counts) {
  std::vector<Outline::Face_handle> pending{outline.infinite_face()};
  pending.back()->info() = 0;
  while (!pending.empty()) {
    const Outline::Face_handle face = pending.back();
    pending.pop_back();
    for (int i = 0; i < 3; ++i) {
      if (face->neighbor(i)->info()) continue;
      const auto edge = counts.find({face->vertex(Outline::ccw(i)), face->vertex(Outline::cw(i))});
      face->neighbor(i)->info() = *face->info() - (edge == counts.end() ? 0 : edge->second);
      pending.push_back(face->neighbor(i));
    }
  }
}

/// Empty if distinct vertices coincide in this view, or edges cross or pass through a vertex.
std::optional<EdgeCounts> insert_loops(Outline& outline, std::span<const Vector3> vertices,
                                       std::span<const DirectedEdge> edges, int axis) {
  std::map<Index, Outline::Vertex_handle> handles;
  Outline::Face_handle near;
  for (const auto& [from, to] : edges) {
    const Vector3& p = vertices[from];
    const auto handle = outline.insert({p[(axis + 1) % 3], p[(axis + 2) % 3]}, near);
    near = handle->face();
    if (!handle->info()) handle->info() = from;
    if (vertices[*handle->info()] != p) return std::nullopt;
    handles[from] = handle;
  }
  if (outline.dimension() < 2) return std::nullopt;
  EdgeCounts counts;
  for (const DirectedEdge& edge : edges) {
    const auto from = handles.at(edge[0]);
    const auto to = handles.at(edge[1]);
    if (from == to) continue;
    try {
      outline.insert_constraint(from, to);
    } catch (const Outline::Intersection_of_constraints_exception&) {
      return std::nullopt;
    }
    if (!outline.is_edge(from, to)) return std::nullopt;
    ++counts[{from, to}];
    --counts[{to, from}];
  }
  return counts;
}

}  // namespace

std::optional<std::vector<Index>> fill_outline(std::span<const Vector3> vertices,
                                               std::span<const DirectedEdge> edges,
                                               const Vector3& normal) {
  Outline outline;
  const auto counts = insert_loops(outline, vertices, edges, main_axis(normal));
  if (!counts) return std::nullopt;
  mark_windings(outline, *counts);
  std::vector<Index> corners;
  for (const auto face : outline.finite_face_handles()) {
    const int winding = *face->info();
    for (int copy = 0; copy < std::abs(winding); ++copy) {
      for (const int i : {0, winding > 0 ? 1 : 2, winding > 0 ? 2 : 1}) {
        corners.push_back(*face->vertex(i)->info());
      }
    }
  }
  return corners;
}

}  // namespace inertia
