#include "buffers/repaired.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include <inertia/mesh.hpp>

#include "core/validate.hpp"
#include "integrate/signed_volume.hpp"
#include "solid/assess.hpp"

namespace inertia {
namespace {

/// The triangles in `only`, or all if it is empty, with just the vertices that they use.
Mesh copy_of(const BufferMesh& buffers, const BufferExtent& extent,
             std::span<const Index> only = {}) {
  const std::size_t count = only.empty() ? buffers.size() : only.size();
  Mesh mesh;
  mesh.corners.reserve(3 * count);
  std::vector<Index> copied(extent.highest - extent.lowest + 1, no_index);
  for (std::size_t t = 0; t < count; ++t) {
    for (const Index vertex : buffers.corners(only.empty() ? t : only[t])) {
      Index& copy = copied[vertex - extent.lowest];
      if (copy == no_index) {
        copy = static_cast<Index>(mesh.vertices.size());
        mesh.vertices.push_back(buffers.point(vertex));
      }
      mesh.corners.push_back(copy);
    }
  }
  validate(mesh);
  return mesh;
}

}  // namespace

BufferAnalysis analyze_repaired(const BufferMesh& mesh, const BufferExtent& extent,
                                const IntegralOptions& options) try {
  const Mesh copy = copy_of(mesh, extent);
  const Solid solid(copy, {.exact_overlap_test = options.arithmetic == Arithmetic::integers},
                    find_uncut_boundary);
  const Measurement measured = measure_uncut_solid(solid, options);
  Assessment assessment =
      assess(solid, measured, measured, metres_per_unit(options), Audience::of_buffers);
  return {.properties = measured.properties,
          .relative_error = assessment.relative_error,
          .volume = measured.volume,
          .surface_area = measured.surface_area,
          .density = measured.density,
          .status = assessment.status,
          .findings = std::move(assessment.findings),
          .mass_range = assessment.mass_range};
} catch (const Error& error) {
  if (error.code() != ErrorCode::no_solid) throw;
  throw SurfaceError(SurfaceFault::no_volume,
                     "the mesh encloses no solid: it has only sheets, or shells that cancel");
}

FacesTakenOnce take_faces_once(const BufferMesh& mesh, const BufferExtent& extent,
                               std::span<const Index> only) try {
  const Mesh copy = copy_of(mesh, extent, only);
  // A plain sum needs no boundary.
  const BoundaryFinder none = [](const SearchableMesh&, const Filling&, const WorkLimits&, bool) {
    return std::optional<Boundary>();
  };
  const Solid solid(copy, {.with_parts = true}, none);
  const RayTarget closed = solid.ray_target();
  const Repairs& repairs = solid.repairs();
  const double volume = signed_volume(closed.triangles, closed.bounds);
  return {.volume = volume,
          .margin = 1e-8 * std::abs(volume) + repairs.welding.volume(),
          .sheets = repairs.sheets.count + repairs.curved_sheets.count};
} catch (const Error& error) {
  if (error.code() != ErrorCode::no_solid) throw;
  return {};
}

}  // namespace inertia
