#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include <inertia/mesh.hpp>

namespace inertia::reading {

/// The most vertices, and the most corners, that a mesh can have.
constexpr std::size_t most_elements = std::numeric_limits<std::uint32_t>::max();

/// Throws if either count is past the limit.
void check_size(std::uint64_t vertices, std::uint64_t corners);

/// Makes the last `count` corners a face. Fewer than three are taken back, and give false.
bool close_polygon(Mesh& mesh, std::size_t count);

/// The same, quickly where there are only triangles.
inline bool close_face(Mesh& mesh, std::size_t count) {
  return (count == 3 && mesh.face_ends.empty()) || close_polygon(mesh, count);
}

/// Add the triangles of a strip or a fan, less those that use a vertex twice.
void add_strip(Mesh& faces, std::span<const std::uint32_t> strip);
void add_fan(Mesh& faces, std::span<const std::uint32_t> fan);

/// Appends a chunk's vertices and faces, with its indices as they are.
void append(Mesh& mesh, const Mesh& chunk);

/// Empties a chunk, but keeps its memory.
Mesh recycled(Mesh&& chunk);

/// Sets corner i to vertex i, from the corner `first` to the last vertex: STL has no indices.
void number_corners(Mesh& mesh, std::size_t first);

/// Adds a finding for what follows a file's last face, unless it is mere padding. Binary data or
/// rows of numbers could be more faces, and a line of words could not.
void report_trailing_bytes(Mesh& mesh, std::string_view rest);

}  // namespace inertia::reading
