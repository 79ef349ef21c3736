#include <cmath>

#include <fmt/core.h>

#include "mesh_io/binary.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/stl.hpp"
#include "mesh_io/stl_corners.hpp"

namespace inertia::reading {
namespace {

// 80 bytes of anything and a count; then a record for each triangle.
constexpr std::size_t stl_header_bytes = 84;

std::size_t stated_triangles(std::string_view bytes) {
  return load<std::uint32_t, std::endian::little>(bytes.data() + stl_header_bytes - 4);
}

/// Whether the bytes begin with a triangle, rather than with text or noise: nine random floats
/// are all of a sensible size about once in 200 times.
bool begins_with_triangle(std::string_view bytes) {
  if (bytes.size() < stl_record_bytes) return false;
  const std::string_view record = without_padding(bytes.substr(0, stl_record_bytes));
  if (std::all_of(record.begin(), record.end(),
                  [](char c) { return !is_control(c) && static_cast<unsigned char>(c) < 0x80; }) &&
      !record.empty()) {
    return false;
  }
  for (std::size_t corner = 0; corner < 3; ++corner) {
    for (const double x : stl_corner(bytes.data(), corner)) {
      const bool sensible = x == 0 || (std::abs(x) > 1e-30 && std::abs(x) < 1e12);
      if (!sensible) return false;
    }
  }
  return true;
}

bool begins_with_another_stl(std::string_view rest) {
  if (rest.size() < stl_header_bytes || rest.size() % stl_record_bytes == 0) return false;
  const std::size_t count = stated_triangles(rest);
  const std::string_view body = rest.substr(stl_header_bytes);
  return count > 0 && count <= body.size() / stl_record_bytes && begins_with_triangle(body);
}

/// How many triangles there are. Programs that write to a stream cannot go back to set the count.
std::size_t count_triangles(std::string_view bytes) {
  if (bytes.size() < stl_header_bytes) {
    throw Error(ErrorCode::unsupported_format,
                "the content is binary, but too short for a binary STL");
  }
  const std::string_view body = bytes.substr(stl_header_bytes);
  const std::size_t stated = stated_triangles(bytes);
  const std::size_t room = body.size() / stl_record_bytes;
  const std::string_view rest = body.substr(std::min(stated, room) * stl_record_bytes);
  const std::size_t unpadded = without_padding(rest).size();
  if (stated <= room && unpadded == 0) return stated;

  if (room > 0 && !begins_with_triangle(body)) {
    throw Error(
        ErrorCode::unsupported_format,
        "the content is not OBJ, OFF, STL, PLY, glTF, COLLADA, 3MF or STEP: it is binary, but "
        "its size does not fit the "
        "triangle count of a binary STL");
  }
  if (stated > room) {
    throw Error(ErrorCode::malformed,
                fmt::format("the file ends after {} of the {} triangles that its header counts",
                            room, stated));
  }
  if (begins_with_another_stl(rest)) {
    throw Error(ErrorCode::malformed,
                "a second STL file follows the triangles that the header counts");
  }
  if (!begins_with_triangle(rest)) return stated;
  return std::min(room, stated + (unpadded + stl_record_bytes - 1) / stl_record_bytes);
}

}  // namespace

bool has_binary_stl_size(std::string_view bytes) {
  if (bytes.size() < stl_header_bytes) return false;
  // Four characters of text make a count of over 150 million, which a huge text could fit.
  const std::string_view start = bytes.substr(0, 1024);
  return bytes.size() - stl_header_bytes == stated_triangles(bytes) * stl_record_bytes &&
         std::any_of(start.begin(), start.end(), is_control);
}

Mesh read_binary_stl(const Input& input) {
  const std::size_t count = count_triangles(input.content);
  const std::string_view body = input.content.substr(stl_header_bytes);
  Mesh mesh = mesh_of_stl_records(input, body.substr(0, count * stl_record_bytes));
  if (const std::size_t stated = stated_triangles(input.content); stated != count) {
    mesh.findings.push_back(
        {"wrong_count",
         fmt::format("the header counts {} triangles, but the file holds {}; all were read", stated,
                     count)});
  }
  report_trailing_bytes(mesh, body.substr(count * stl_record_bytes));
  return mesh;
}

}  // namespace inertia::reading
