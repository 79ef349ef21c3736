#include <inertia/buffers.hpp>

#include <optional>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "buffers/inspect.hpp"
#include "buffers/repaired.hpp"
#include "buffers/shells.hpp"
#include "core/material.hpp"
#include "core/parallel.hpp"
#include "integrate/triangle_source.hpp"
#include "solid/assessor.hpp"

namespace inertia {
namespace {

/// Throws if faces that are there twice change `volume`, the plain integral. Returns how many
/// sheets they make, which do not.
std::size_t check_repeated_faces(const BufferMesh& mesh, const BufferExtent& extent,
                                 const ShellLayout& shells, double volume) {
  // A large mesh with a few leaves or decals is spared the look at all of it.
  if (!shells.may_repeat_faces &&
      (shells.cancelling_shells == 0 ||
       take_faces_once(mesh, extent, shells.cancelling_triangles).volume == 0))
    return shells.cancelling_shells;
  const FacesTakenOnce once = take_faces_once(mesh, extent);
  if (once.volume > volume + once.margin) {
    throw SurfaceError(SurfaceFault::duplicate_faces,
                       "a solid has its faces once for each side, so that they cancel and it would "
                       "be left out: remove the back faces, or use `repair`");
  }
  // A body that lies on another is an overlap, which the caller is told of.
  if (once.volume < volume - once.margin && !shells.may_overlap) {
    throw SurfaceError(SurfaceFault::duplicate_faces,
                       "some faces are there twice, and the volume that they enclose would count "
                       "wrongly: remove the copies, or use `repair`");
  }
  return once.sheets;
}

BufferAnalysis analyze_in_place(const BufferMesh& mesh, const BufferExtent& extent,
                                const IntegralOptions& options) {
  if (!extent.is_closed) {
    throw SurfaceError(SurfaceFault::not_closed,
                       "the mesh is not closed: it has a hole or a crack, or a triangle is wound "
                       "against its neighbours; `repair` mends these");
  }
  const ShellLayout shells = layout_of_shells(mesh, extent);
  if (shells.inside_out) {
    throw SurfaceError(
        SurfaceFault::inside_out,
        fmt::format("the shell that has triangle {} is inside out: its triangles must run "
                    "counter-clockwise when seen from outside",
                    *shells.inside_out));
  }
  const auto read = [&](std::size_t first, std::span<Vector3> corners) {
    for (std::size_t t = 0; t < corners.size() / 3; ++t) {
      const std::array<Index, 3> vertices = mesh.corners(first + t);
      for (std::size_t i = 0; i < 3; ++i) corners[3 * t + i] = mesh.point(vertices[i]);
    }
  };
  const std::optional<Integral> integral =
      integrate(TriangleSource{mesh.size(), read, extent.bounds}, options);
  const std::size_t sheets =
      check_repeated_faces(mesh, extent, shells, integral ? integral->shape.volume : 0);
  if (!integral) throw SurfaceError(SurfaceFault::no_volume, "the mesh encloses no volume");
  BufferAnalysis result{
      .properties = integral->properties,
      .relative_error = error_limit(integral->rounding, integral->shape) + final_rounding,
      .volume = integral->volume,
      .surface_area = integral->surface_area,
      .density = integral->density,
      .shells_may_overlap = shells.may_overlap};
  if (sheets > 0) {
    result.status = Status::repaired;
    result.findings.push_back(
        {"sheets", counted(sheets, "two-sided sheet") + " without a volume left out", sheets});
  }
  if (shells.may_overlap) {
    result.status = Status::estimated;
    result.findings.push_back({"shells_may_overlap",
                               "the boxes of some shells overlap; if the shells do too, the volume "
                               "that they share counts twice, beyond the limit: use `repair`"});
  }
  return result;
}

}  // namespace

BufferAnalysis analyze_buffers(const VertexBuffer& vertices, const IndexBuffer& indices,
                               const BufferOptions& options) {
  check_material(options.material);
  if (!options.scale.allFinite() || (options.scale.array() == 0).any()) {
    throw Error(ErrorCode::invalid_argument,
                "each factor of the scale must be finite and not zero");
  }
  if (options.max_error && !(*options.max_error > 0)) {
    throw Error(ErrorCode::invalid_argument, "`max_error` must be positive, such as 0.02 for 2%");
  }
  const BufferMesh mesh(vertices, indices);
  const IntegralOptions how{
      .material = options.material,
      .unit = options.units,
      .scale = options.scale,
      .arithmetic = options.exact ? Arithmetic::integers : Arithmetic::doubles,
      .wanted_error = options.max_error};
  std::optional<BufferAnalysis> result;
  with_threads(options.threads, [&] {
    result = (options.repair ? analyze_repaired : analyze_in_place)(mesh, inspect(mesh), how);
  });
  return std::move(*result);
}

}  // namespace inertia
