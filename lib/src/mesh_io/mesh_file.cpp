#include <bit>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <string>

#include <fmt/format.h>

#include <inertia/mesh_io.hpp>
#include <inertia/messages.hpp>

#include "io/output_file.hpp"
#include "io/text.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

/// Refuses what would not read back.
void check_writable(const Mesh& mesh) {
  const auto require = [&](bool holds, const char* fault) {
    if (!holds) throw Error(ErrorCode::invalid_argument, fault, mesh.source);
  };
  require(!mesh.corners.empty(), "the mesh has no faces");
  require(mesh.negative_volumes.empty(),
          "these formats have no negative volumes; write what repaired_mesh() gives");
  std::size_t end = mesh.face_ends.empty() ? mesh.corners.size() / 3 * 3 : 0;
  for (const std::uint32_t next : mesh.face_ends) {
    require(next >= end + 3, "a face has fewer than 3 corners");
    end = next;
  }
  require(end == mesh.corners.size(), "the faces do not end where the corners do");
  for (const std::uint32_t corner : mesh.corners) {
    require(corner < mesh.vertices.size(), "a face names a vertex that the mesh does not have");
  }
  for (const Vector3& vertex : mesh.vertices) {
    require(vertex.allFinite(), "a coordinate is not finite");
  }
}

/// Each number is the shortest that reads back to the same double.
void append_vertex_lines(std::string& text, const Mesh& mesh, std::string_view prefix) {
  for (const Vector3& v : mesh.vertices) {
    text += fmt::format("{}{} {} {}\n", prefix, v.x(), v.y(), v.z());
  }
}

void append_index_line(std::string& text, std::span<const std::uint32_t> face, std::size_t first) {
  for (const std::uint32_t corner : face) (text += ' ') += fmt::format_int(corner + first).c_str();
  text += '\n';
}

std::string obj_content(const Mesh& mesh) {
  std::map<std::size_t, std::string> group_from;
  for (const auto& [name, begin, end, kind, is_shared] : mesh.names) {
    if (kind != NamedFaces::Kind::group) continue;
    group_from[begin] = printable(name);
    group_from.try_emplace(end, "default");
  }
  std::string text = "# OBJ written by inertia\n";
  append_vertex_lines(text, mesh, "v ");
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    if (const auto group = group_from.find(i); group != group_from.end())
      text += "g " + group->second + '\n';
    append_index_line(text += 'f', mesh.face(i), 1);
  }
  return text;
}

std::string off_content(const Mesh& mesh) {
  std::string text =
      fmt::format("OFF\n# written by inertia\n{} {} 0\n", mesh.vertices.size(), mesh.face_count());
  append_vertex_lines(text, mesh, "");
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    append_index_line(text += std::to_string(mesh.face(i).size()), mesh.face(i), 0);
  }
  return text;
}

void append_little_endian(std::string& bytes, std::uint32_t value) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
}

void append_floats(std::string& bytes, const Vector3& vector) {
  for (const double x : vector) {
    append_little_endian(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(x)));
  }
}

void check_fits_floats(const Mesh& mesh) {
  double largest = 0;
  for (const std::uint32_t corner : mesh.corners) {
    largest = std::max(largest, mesh.vertices[corner].cwiseAbs().maxCoeff());
  }
  using Limits = std::numeric_limits<float>;
  if (largest > Limits::max() || (largest > 0 && largest < Limits::min())) {
    throw Error(ErrorCode::out_of_range,
                "the coordinates are out of range for the floats of STL; write OBJ or OFF",
                mesh.source);
  }
}

std::string stl_content(const Mesh& mesh) {
  check_fits_floats(mesh);
  const std::vector<std::uint32_t> corners =
      mesh.face_ends.empty() ? mesh.corners : triangulate(mesh).corners;
  const std::size_t triangles = corners.size() / 3;
  std::string bytes = fmt::format("{:80}", "Binary STL written by inertia");
  bytes.reserve(84 + 50 * triangles);
  append_little_endian(bytes, triangles);
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Vector3& a = mesh.vertices[corners[i]];
    const Vector3& b = mesh.vertices[corners[i + 1]];
    const Vector3& c = mesh.vertices[corners[i + 2]];
    append_floats(bytes, (b - a).cross(c - a).normalized());
    for (const Vector3& corner : {a, b, c}) append_floats(bytes, corner);
    bytes.append(2, '\0');
  }
  return bytes;
}

}  // namespace

void write_mesh(const std::filesystem::path& file, const Mesh& mesh) {
  check_writable(mesh);
  const std::string extension = file.extension().string();
  if (reading::is_keyword(extension, ".obj")) return write_file_atomically(file, obj_content(mesh));
  if (reading::is_keyword(extension, ".off")) return write_file_atomically(file, off_content(mesh));
  if (reading::is_keyword(extension, ".stl")) return write_file_atomically(file, stl_content(mesh));
  throw Error(ErrorCode::invalid_argument, "the name of a mesh file must end in .obj, .off or .stl",
              file.string());
}

}  // namespace inertia
