#include <fmt/core.h>

#include "io/pages.hpp"
#include "mesh_io/binary.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/off.hpp"

namespace inertia::reading {
namespace {

/// Binary OFF is all 4-byte big-endian words.
class BinaryOffParser {
 public:
  BinaryOffParser(std::string_view body, const OffKeyword& keyword)
      : rest_(body), keyword_(keyword) {}

  Mesh parse() && {
    if (words_left() < (keyword_.states_dimension ? 4 : 3)) fail("the file ends within its header");
    if (keyword_.states_dimension) {
      const std::uint32_t dimension = integer();
      if (dimension != 3)
        throw Error(ErrorCode::unsupported_format, off_dimension_fault(dimension));
    }
    const std::size_t vertex_count = integer();
    const std::size_t face_count = integer();
    skip(1);
    vertices(vertex_count);
    faces(face_count);
    report_trailing_bytes(mesh_, rest_);
    return std::move(mesh_);
  }

 private:
  [[noreturn]] static void fail(const std::string& cause) {
    throw Error(ErrorCode::malformed, cause);
  }
  std::size_t words_left() const { return rest_.size() / 4; }
  void skip(std::size_t words) { rest_.remove_prefix(4 * words); }
  std::uint32_t integer() {
    const auto value = load<std::uint32_t, std::endian::big>(rest_.data());
    skip(1);
    return value;
  }

  void vertices(std::size_t count) {
    const std::size_t width = keyword_.vertex_width();
    const std::size_t room = words_left() / width;
    if (count > room) fail(off_early_end_fault(room, count, "vertices"));
    reserve_large(mesh_.vertices, count);
    for (std::size_t i = 0; i < count; ++i, skip(width)) {
      Vector3 point = load_point<std::endian::big>(rest_.data());
      const float w = keyword_.homogeneous ? load<float, std::endian::big>(rest_.data() + 12) : 1;
      if (w != 1) point /= w;
      if (!point.allFinite() || !std::isfinite(w)) {
        fail(fmt::format("vertex {} (counting from 0) has a coordinate that is not finite", i));
      }
      mesh_.vertices.push_back(point);
    }
  }

  /// Each is a number of corners, the corners, a number of colour values, and those values.
  void faces(std::size_t count) {
    reserve_large(mesh_.corners, std::min(3 * count, words_left()));
    std::size_t short_faces = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const auto length = [&](std::size_t words_after) -> std::size_t {
        const bool present = words_left() > 0;
        const std::size_t value = present ? integer() : 0;
        if (!present || value + words_after > words_left()) {
          fail(off_early_end_fault(i, count, "faces"));
        }
        return value;
      };
      const std::size_t corners = length(1);
      for (std::size_t k = 0; k < corners; ++k) corner(i);
      if (!close_face(mesh_, corners)) ++short_faces;
      skip(length(0));
    }
    if (short_faces > 0) {
      mesh_.findings.push_back(
          {"short_faces",
           fmt::format("{} faces of fewer than 3 corners were left out", short_faces)});
    }
  }

  void corner(std::size_t face) {
    const std::uint32_t index = integer();
    if (index >= mesh_.vertices.size()) {
      fail(fmt::format("{} (face {})", off_index_fault(index, mesh_.vertices.size()), face));
    }
    mesh_.corners.push_back(index);
  }

  std::string_view rest_;
  OffKeyword keyword_;
  Mesh mesh_;
};

}  // namespace

Mesh read_binary_off(const Input& input, const OffKeyword& keyword) {
  return BinaryOffParser(input.content.substr(keyword.end), keyword).parse();
}

}  // namespace inertia::reading
