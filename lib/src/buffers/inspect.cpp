#include "buffers/inspect.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include <fmt/core.h>

#include "core/edge_hash.hpp"
#include "core/parallel.hpp"
#include "core/position_hash.hpp"
#include "core/validate.hpp"

namespace inertia {
namespace {

struct Inspection {
  BufferExtent extent;
  std::uint64_t edges = 0;
  /// Kept and not thrown, so that which one the caller gets does not depend on the threads.
  std::optional<Error> error;
};

Error bad_corner(const BufferMesh& mesh, std::size_t triangle, Index vertex) {
  if (vertex >= mesh.vertex_count()) {
    return {ErrorCode::malformed,
            fmt::format("triangle {} uses index {}, but there are {} vertices", triangle, vertex,
                        mesh.vertex_count())};
  }
  if (!mesh.point(vertex).allFinite())
    return {ErrorCode::malformed, fmt::format("vertex {} is not finite", vertex)};
  return {ErrorCode::out_of_range,
          fmt::format("vertex {} is too large: the limit is {}", vertex, largest_coordinate)};
}

Inspection inspect_block(const BufferMesh& mesh, std::size_t begin, std::size_t end) {
  Inspection seen;
  for (std::size_t t = begin; t < end; ++t) {
    const std::array<Index, 3> corners = mesh.corners(t);
    Triangle p;
    for (int i = 0; i < 3; ++i) {
      const Index vertex = corners[i];
      if (vertex >= mesh.vertex_count()) return {.error = bad_corner(mesh, t, vertex)};
      p[i] = mesh.point(vertex);
      if (!(p[i].array().abs() <= largest_coordinate).all())
        return {.error = bad_corner(mesh, t, vertex)};
      seen.extent.lowest = std::min(seen.extent.lowest, vertex);
      seen.extent.highest = std::max(seen.extent.highest, vertex);
    }
    const std::uint64_t a = position_hash(p[0]);
    const std::uint64_t b = position_hash(p[1]);
    const std::uint64_t c = position_hash(p[2]);
    seen.edges += edge_hashes(a, b, c);
    if (a != b && b != c && c != a) seen.extent.bounds.extend(bounds_of(p));
  }
  return seen;
}

}  // namespace

BufferExtent inspect(const BufferMesh& mesh) {
  const auto blocks = map_blocks(mesh.size(), 16384, [&](std::size_t begin, std::size_t end) {
    return inspect_block(mesh, begin, end);
  });
  BufferExtent extent;
  std::uint64_t edges = 0;
  for (const Inspection& block : blocks) {
    if (block.error) throw Error(*block.error);
    extent.bounds.extend(block.extent.bounds);
    extent.lowest = std::min(extent.lowest, block.extent.lowest);
    extent.highest = std::max(extent.highest, block.extent.highest);
    edges += block.edges;
  }
  if (extent.bounds.isEmpty())
    throw SurfaceError(SurfaceFault::no_volume, "the mesh has no triangles with an area");
  if (extent.bounds.sizes().maxCoeff() < smallest_size) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the mesh is too small: the limit is {} across", smallest_size));
  }
  extent.is_closed = edges == 0;
  return extent;
}

}  // namespace inertia
