#include "mesh_io/formats.hpp"

#include <string>
#include <utility>

#include "core/invariant.hpp"
#include "io/encoding.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/foreign.hpp"
#include "mesh_io/import.hpp"
#include "mesh_io/obj.hpp"
#include "mesh_io/off.hpp"
#include "mesh_io/ply.hpp"
#include "mesh_io/scanner.hpp"
#include "mesh_io/step.hpp"
#include "mesh_io/stl.hpp"

namespace inertia::reading {
namespace {

constexpr std::size_t sample_bytes = 4096;

/// Text may hold a stray NUL in a name. In an array of floats, one byte in ten or more is a
/// control character. Decoded because its header began like UTF-16, it still has the zeros that end
/// each triangle, one character in 25; like UTF-32, nearly all of it is replaced.
bool looks_binary(std::string_view content, bool decoded) {
  const std::string_view sample = content.substr(0, sample_bytes);
  std::size_t characters = 0;
  std::size_t controls = 0;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (!decoded || (sample[i] & 0xC0) != 0x80) ++characters;
    if (is_control(sample[i]) || (decoded && sample.substr(i).starts_with(replacement_character)))
      ++controls;
  }
  if (50 * controls <= characters) return false;
  // A text STL whose name was padded with NULs. The first 84 bytes could be a binary header.
  return sample.size() < 84 || !mentions(sample.substr(84), "vertex ");
}

Mesh read_text(const Input& input) {
  const std::string_view text = input.content;
  if (find_off_keyword(text)) return read_text_off(input);
  // OBJ has no signature, and may begin with a title such as "Solid model" or "2024 05".
  const bool obj_geometry = has_obj_geometry(text.substr(0, sample_bytes));
  if (!obj_geometry && begins_as_text_stl(text)) return read_text_stl(input);
  if (!obj_geometry && begins_with_off_counts(text)) return read_text_off(input);
  if (begins_as_obj(text) || has_obj_geometry(text)) return read_obj(input);

  Scanner scanner(text);
  if (!scanner.more()) return {};
  const char* start = scanner.position();
  scanner.skip_line();
  scanner.fail(
      "the content is not OBJ, OFF, STL, PLY, glTF, COLLADA, 3MF or STEP: it begins with " +
          quote({start, scanner.position()}),
      ErrorCode::unsupported_format);
}

}  // namespace

Model read_model(const Input& input) {
  // The header of a binary STL can hold anything, so its size is the only safe sign.
  if (has_binary_stl_size(input.content)) return {read_binary_stl(input)};
  if (const auto keyword = find_off_keyword(input.content); keyword && keyword->binary) {
    return {read_binary_off(input, *keyword)};
  }
  if (begins_as_ply(input.content)) return {read_ply(input.content)};
  std::string storage;
  Input text = input;
  text.content = decode_text(input.content, storage);
  if (without_padding(text.content).empty()) {
    throw Error(ErrorCode::malformed, input.content.empty()
                                          ? "the file is empty"
                                          : "the file is empty but for white space or zero bytes");
  }
  if (begins_as_ply(text.content)) return {read_ply(text.content)};
  if (begins_as_step(text.content)) return {read_step(text)};
  if (auto model = read_graph_format(input, text.content)) return std::move(*model);
  if (const auto description = describe_foreign(text.content)) {
    throw Error(ErrorCode::unsupported_format, *description);
  }
  return {looks_binary(text.content, !storage.empty()) ? read_binary_stl(input) : read_text(text)};
}

Mesh whole_mesh(Model model) {
  Mesh mesh = std::move(model.mesh);
  if (mesh.corners.empty()) flatten(model.root, mesh);
  check_size(mesh.vertices.size(), mesh.corners.size());
  invariant(mesh.face_ends.empty() ? mesh.corners.size() % 3 == 0
                                   : mesh.face_ends.back() == mesh.corners.size(),
            "a reader's corners divide into faces");
  if (mesh.corners.empty()) {
    const std::size_t count = mesh.vertices.size();
    throw Error(ErrorCode::no_solid,
                "the file has no faces" +
                    (count > 1 ? ", only " + std::to_string(count) + " vertices" : ""));
  }
  return mesh;
}

}  // namespace inertia::reading
