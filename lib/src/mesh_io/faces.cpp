#include "mesh_io/faces.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "core/invariant.hpp"
#include "io/text.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

/// Spells out the ends of the triangles in the first `corners` corners, unless that has been done.
void list_face_ends(Mesh& mesh, std::size_t corners) {
  if (!mesh.face_ends.empty()) return;
  for (std::size_t end = 3; end <= corners; end += 3) mesh.face_ends.push_back(end);
}

// Strips are joined by triangles that use a vertex twice.
void add_unless_collapsed(Mesh& faces, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  if (a != b && b != c && c != a) faces.add_face({a, b, c});
}

bool could_hold_faces(std::string_view rest) {
  if (rest.find_first_not_of(rest.front()) == std::string_view::npos) return false;
  if (std::ranges::any_of(rest, is_control)) return true;
  for (Scanner scanner(rest); scanner.more(); scanner.skip_line()) {
    if (starts_like_number(scanner.word()) && starts_like_number(scanner.next_word())) return true;
  }
  return false;
}

}  // namespace

void report_trailing_bytes(Mesh& mesh, std::string_view rest) {
  const std::string_view unpadded = without_padding(rest);
  if (unpadded.empty()) return;
  mesh.findings.push_back(
      {"trailing_data", std::to_string(rest.size()) + " bytes after the last face were ignored"});
  mesh.incomplete = mesh.incomplete || could_hold_faces(unpadded);
}

void check_size(std::uint64_t vertices, std::uint64_t corners) {
  if (vertices > most_elements || corners > most_elements) {
    throw Error(ErrorCode::out_of_range,
                "the mesh is past the limit of 2^32 - 1 vertices or corners");
  }
}

bool close_polygon(Mesh& mesh, std::size_t count) {
  invariant(count <= mesh.corners.size(), "a face is closed after its corners were added");
  const std::size_t begin = mesh.corners.size() - count;
  if (count < 3) {
    mesh.corners.resize(begin);
    return false;
  }
  list_face_ends(mesh, begin);
  mesh.face_ends.push_back(mesh.corners.size());
  return true;
}

// Every second triangle is reversed, so that all are wound as the first.
void add_strip(Mesh& faces, std::span<const std::uint32_t> strip) {
  for (std::size_t i = 0; i + 2 < strip.size(); ++i) {
    add_unless_collapsed(faces, strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]);
  }
}

void add_fan(Mesh& faces, std::span<const std::uint32_t> fan) {
  for (std::size_t i = 1; i + 1 < fan.size(); ++i) {
    add_unless_collapsed(faces, fan[0], fan[i], fan[i + 1]);
  }
}

void append(Mesh& mesh, const Mesh& chunk) {
  const std::size_t before = mesh.corners.size();
  check_size(mesh.vertices.size() + chunk.vertices.size(), before + chunk.corners.size());
  mesh.vertices.insert(mesh.vertices.end(), chunk.vertices.begin(), chunk.vertices.end());
  mesh.corners.insert(mesh.corners.end(), chunk.corners.begin(), chunk.corners.end());
  if (!chunk.face_ends.empty()) {
    list_face_ends(mesh, before);
    for (const std::uint32_t end : chunk.face_ends) mesh.face_ends.push_back(before + end);
  } else if (!mesh.face_ends.empty()) {
    for (std::size_t end = before + 3; end <= mesh.corners.size(); end += 3) {
      mesh.face_ends.push_back(end);
    }
  }
}

Mesh recycled(Mesh&& chunk) {
  chunk.vertices.clear();
  chunk.corners.clear();
  chunk.face_ends.clear();
  return std::move(chunk);
}

void number_corners(Mesh& mesh, std::size_t first) {
  mesh.corners.resize(mesh.vertices.size());
  std::iota(mesh.corners.begin() + first, mesh.corners.end(), static_cast<std::uint32_t>(first));
}

}  // namespace inertia::reading
