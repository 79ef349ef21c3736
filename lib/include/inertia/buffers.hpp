#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/mass_properties.hpp>
#include <inertia/material.hpp>
#include <inertia/status.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>

namespace inertia {

enum class CoordinateType { float32, float64 };
enum class IndexType { uint16, uint32 };

/// Positions in the caller's memory, each x, y, z in a row. They need no alignment.
struct VertexBuffer {
  VertexBuffer(const void* first_x, CoordinateType coordinate_type, std::size_t vertex_count,
               std::size_t vertex_stride = 0)
      : data(first_x), type(coordinate_type), count(vertex_count), stride(vertex_stride) {}
  VertexBuffer(const float* first_x, std::size_t vertex_count, std::size_t vertex_stride = 0)
      : VertexBuffer(first_x, CoordinateType::float32, vertex_count, vertex_stride) {}
  VertexBuffer(const double* first_x, std::size_t vertex_count, std::size_t vertex_stride = 0)
      : VertexBuffer(first_x, CoordinateType::float64, vertex_count, vertex_stride) {}

  const void* data;
  CoordinateType type;
  /// Of vertices.
  std::size_t count;
  /// Bytes from one vertex to the next; 0 if there is no gap.
  std::size_t stride;
};

/// Triangles in the caller's memory, each three indices in a row. They count from 0, run
/// counter-clockwise when seen from outside, and need no alignment.
struct IndexBuffer {
  IndexBuffer(const void* first, IndexType index_type, std::size_t index_count,
              std::size_t triangle_stride = 0)
      : data(first), type(index_type), count(index_count), stride(triangle_stride) {}
  IndexBuffer(const std::uint16_t* first, std::size_t index_count, std::size_t triangle_stride = 0)
      : IndexBuffer(first, IndexType::uint16, index_count, triangle_stride) {}
  IndexBuffer(const std::uint32_t* first, std::size_t index_count, std::size_t triangle_stride = 0)
      : IndexBuffer(first, IndexType::uint32, index_count, triangle_stride) {}

  const void* data;
  IndexType type;
  /// Of indices: three for each triangle.
  std::size_t count;
  /// Bytes from one triangle to the next; 0 if there is no gap.
  std::size_t stride;
};

/// Later versions add fields at the end only.
struct BufferOptions {
  Material material = default_density;
  /// The unit of the coordinates.
  Unit units = Unit::metre;
  /// Applied after the unit. A negative factor mirrors.
  Vector3 scale = Vector3::Ones();
  /// Round volume, mass, centre and tensor correctly.
  bool exact = false;
  /// At most this many threads; 0 means one for each core. It never changes the result.
  unsigned threads = 0;
  /// Repair a copy of the mesh by the rules of analyze(), and count overlaps once, by rays.
  bool repair = false;
  /// With `repair`: rays refine the result towards this error limit. Default: 1e-3. What was
  /// guessed may still leave BufferAnalysis::relative_error above it.
  std::optional<double> max_error;
};

/// SI units, in the mesh's own axes.
struct BufferAnalysis {
  MassProperties properties;
  /// A limit on the error, as defined in docs/method.md. Without BufferOptions::repair it is for a
  /// mesh without overlaps.
  double relative_error = 0;
  double volume = 0;
  double surface_area = 0;
  double density = 0;
  /// Whether, by their bounding boxes, two bodies or two cavities may share a volume, or a cavity
  /// may reach out of its body. If they do, the result is wrong. A shell that passes through itself
  /// does not set this, and BufferOptions::repair never does.
  bool shells_may_overlap = false;
  Status status = Status::exact;
  std::vector<Finding> findings;
  /// Where repairs leave the status `estimated`: the lowest and the highest plausible mass.
  std::optional<std::array<double, 2>> mass_range;
};

/// Later versions may add faults.
enum class SurfaceFault {
  not_closed,       ///< It has a hole or a crack, or a triangle is wound against its neighbours.
  inside_out,       ///< A shell faces inward, and is not a cavity in another.
  no_volume,        ///< It is empty or flat.
  duplicate_faces,  ///< A solid has its faces once for each side, so that they cancel, or twice.
};

/// Valid triangles that are not the surface of a solid. Its code() is ErrorCode::no_solid.
class SurfaceError : public Error {
 public:
  SurfaceError(SurfaceFault fault, std::string cause)
      : Error(ErrorCode::no_solid, std::move(cause)), fault_(fault) {}

  SurfaceFault fault() const noexcept { return fault_; }

 private:
  SurfaceFault fault_;
};

/// Integrates a closed mesh where it lies. Vertices at equal positions count as one, and those that
/// no triangle uses are not read. Throws SurfaceError, or Error for a bad index, coordinate or
/// option.
///
/// Without BufferOptions::repair it does not test triangles for overlaps: where the surface passes
/// through itself, or one body lies in another, the shared volume counts twice. With it, the mesh
/// may be any triangles, and the only fault is SurfaceFault::no_volume.
BufferAnalysis analyze_buffers(const VertexBuffer& vertices, const IndexBuffer& indices,
                               const BufferOptions& options = {});

}  // namespace inertia
