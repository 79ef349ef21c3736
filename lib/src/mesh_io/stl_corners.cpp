#include "mesh_io/stl_corners.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "io/pages.hpp"
#include "mesh_io/binary.hpp"
#include "mesh_io/faces.hpp"

namespace inertia::reading {
namespace {

/// Vertices are shared within a block of this many triangles, whatever the number of threads.
constexpr std::size_t stl_block = 32768;
constexpr std::size_t stl_blocks_at_once = 16;

const char* stl_corner_bytes(const char* record, std::size_t corner) {
  return record + 12 * (corner + 1);
}

/// A corner's three floats as they are in the file, and its vertex.
struct SeenCorner {
  std::uint64_t xy;
  std::uint32_t z;
  std::uint32_t vertex;

  static SeenCorner at(const char* bytes, std::uint32_t vertex) {
    return {load<std::uint64_t, std::endian::little>(bytes),
            load<std::uint32_t, std::endian::little>(bytes + 8), vertex};
  }
  /// Below 2^14.
  std::size_t hash() const {
    return ((xy ^ (xy >> 29U)) * 0x9e3779b97f4a7c15U + z * 0xbf58476d1ce4e5b9U) >> 50U;
  }
};

/// Numbers a block's corners from 0, and gives the offset in `records` of each vertex. A slot of
/// the table holds only the latest corner, so no input makes this slow.
std::vector<std::uint32_t> share_corners(std::string_view records,
                                         std::span<std::uint32_t> corners) {
  const std::size_t slots = std::min<std::size_t>(std::bit_ceil(corners.size()), 1U << 14U);
  const char* first = stl_corner_bytes(records.data(), 0);
  std::vector<SeenCorner> table(slots, SeenCorner::at(first, 0));
  std::vector<std::uint32_t> offsets(corners.size() + 1);
  offsets[0] = first - records.data();
  std::uint32_t count = 1;
  for (std::size_t t = 0; t < corners.size() / 3; ++t) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const char* bytes = stl_corner_bytes(records.data() + t * stl_record_bytes, corner);
      SeenCorner seen = SeenCorner::at(bytes, count);
      SeenCorner& slot = table[seen.hash() & (slots - 1)];
      // Without a branch, which an irregular mesh would make hard to predict.
      const std::uint32_t is_new = ((slot.xy ^ seen.xy) | (slot.z ^ seen.z)) != 0 ? 1 : 0;
      seen.vertex = slot.vertex + is_new * (count - slot.vertex);
      slot = seen;
      corners[3 * t + corner] = seen.vertex;
      offsets[count] = bytes - records.data();
      count += is_new;
    }
  }
  return {offsets.begin(), offsets.begin() + count};
}

/// Gives whether all coordinates are finite.
bool append_stl_blocks(std::string_view records, Mesh& mesh) {
  const std::size_t count = records.size() / stl_record_bytes;
  mesh.corners.resize(mesh.corners.size() + 3 * count);
  const std::span<std::uint32_t> corners = std::span(mesh.corners).last(3 * count);
  const auto offsets = map_blocks(count, stl_block, [&](std::size_t begin, std::size_t end) {
    return share_corners(records.substr(begin * stl_record_bytes),
                         corners.subspan(3 * begin, 3 * (end - begin)));
  });
  std::vector<std::size_t> firsts{mesh.vertices.size()};
  for (const auto& block : offsets) firsts.push_back(firsts.back() + block.size());
  mesh.vertices.resize(firsts.back());
  std::atomic<bool> finite = true;
  for_blocks(count, stl_block, [&](std::size_t begin, std::size_t end) {
    const auto first = static_cast<std::uint32_t>(firsts[begin / stl_block]);
    for (std::uint32_t& corner : corners.subspan(3 * begin, 3 * (end - begin))) corner += first;
    Vector3* vertex = &mesh.vertices[first];
    Vector3 sum = Vector3::Zero();  // Floats cannot overflow a double.
    for (const std::uint32_t offset : offsets[begin / stl_block]) {
      const Vector3 point =
          load_point<std::endian::little>(&records[begin * stl_record_bytes + offset]);
      *vertex++ = point;
      sum += point;
    }
    if (!sum.allFinite()) finite = false;
  });
  return finite;
}

}  // namespace

Vector3 stl_corner(const char* record, std::size_t corner) {
  return load_point<std::endian::little>(stl_corner_bytes(record, corner));
}

Mesh mesh_of_stl_records(const Input& input, std::string_view records) {
  const std::size_t count = records.size() / stl_record_bytes;
  check_size(3 * count, 3 * count);
  Mesh mesh;
  reserve_large(mesh.vertices, 3 * count);
  reserve_large(mesh.corners, 3 * count);
  while (!records.empty()) {
    const auto part = records.substr(0, stl_blocks_at_once * stl_block * stl_record_bytes);
    if (!append_stl_blocks(part, mesh)) {
      const auto fault = std::find_if(mesh.corners.begin(), mesh.corners.end(),
                                      [&](auto i) { return !mesh.vertices[i].allFinite(); });
      throw Error(ErrorCode::malformed,
                  fmt::format("triangle {} has a coordinate that is not finite",
                              (fault - mesh.corners.begin()) / 3 + 1));
    }
    input.release(part);
    records.remove_prefix(part.size());
  }
  return mesh;
}

}  // namespace inertia::reading
