#include <inertia/output_guard.hpp>

#include <fstream>
#include <optional>
#include <string>
#include <system_error>

#include <fmt/core.h>

#include <inertia/error.hpp>

#include "assembly_io/any_input.hpp"
#include "assembly_io/json_text.hpp"
#include "batch/file_kinds.hpp"
#include "io/encoding.hpp"
#include "io/text.hpp"
#include "mesh_io/obj.hpp"
#include "mesh_io/off.hpp"
#include "mesh_io/ply.hpp"
#include "mesh_io/stl.hpp"

namespace inertia {
namespace {

constexpr std::size_t sampled_bytes = std::size_t{1} << 20;

struct Model {
  std::string_view description;
  /// What may take its place.
  std::optional<OutputKind> kind;
};

constexpr Model mesh_model{"a mesh", OutputKind::mesh};
constexpr Model robot_model{"a robot", OutputKind::robot};
constexpr Model foreign_model{"a model"};

constexpr auto model_signatures = std::to_array<std::string_view>(
    {"ISO-10303-21", "#usda", "PXR-USDC", "Kaydara FBX", "; FBX", "BLENDER", "#VRML",
     "3D Geometry File Format", "DBRep_DrawableShape", "**ABCDEFGHIJ", "\xD0\xCF\x11\xE0",
     "PK\x03\x04", "version https://git-lfs"});

// A result begins with its input's name, which may read like any format's first word.
bool is_text_result(std::string_view text) {
  const std::string_view second = text.substr(text.find('\n') + 1);
  return second.starts_with("  Mass    ") || second.starts_with("  No result    ");
}

// Empty where there are only comments, as in the block of an input that failed.
std::string_view root_element_of(std::string_view xml) {
  for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<')) {
    xml.remove_prefix(at + 1);
    if (xml.starts_with("!--")) {
      xml.remove_prefix(std::min(xml.find("-->"), xml.size()));
    } else if (!xml.starts_with('?') && !xml.starts_with('!')) {
      return xml.substr(0, xml.find_first_of(" \t\r\n/>"));
    }
  }
  return {};
}

std::optional<Model> model_in_xml(std::string_view xml, const std::filesystem::path& file) {
  const std::string_view root = root_element_of(xml);
  if (root.empty() || root == "inertial" || reading::is_keyword(root, "html")) return std::nullopt;
  for (const std::string_view name : {"robot", "sdf", "gazebo", "mujoco", "mujocoinclude"}) {
    if (root == name) return robot_model;
  }
  if (root == "COLLADA") return mesh_model;
  if (root.starts_with("xacro:") || batch::has_extension(file, batch::robot_extensions))
    return robot_model;
  const bool is_model = root == "model" || root == "amf" || root == "X3D" || root == "VTKFile" ||
                        batch::has_extension(file, batch::mesh_extensions);
  return is_model ? std::optional(foreign_model) : std::nullopt;
}

std::optional<Model> model_in_json(std::string_view text) {
  const JsonKind kind = json_kind_of(text);
  if (kind == JsonKind::assembly) return Model{"an assembly"};
  if (kind == JsonKind::scene) return Model{"a scene"};
  if (kind == JsonKind::unclear) return Model{"what may be an assembly"};
  if (kind == JsonKind::result) return std::nullopt;
  for (const std::string_view key : {"asset", "accessors", "buffers", "meshes"}) {
    if (mentions_key(text, key)) return mesh_model;
  }
  return std::nullopt;
}

// No result holds a zero byte. Binary STL has no signature, and a glTF's buffer has none either.
std::optional<Model> model_in_binary(const std::filesystem::path& file, std::uintmax_t size) {
  if (batch::has_extension(file, batch::mesh_extensions) || (size > 84 && (size - 84) % 50 == 0))
    return mesh_model;
  constexpr auto others = std::to_array<std::string_view>({".bin", ".usd", ".gz"});
  const bool is_model = batch::has_extension(file, batch::foreign_extensions) ||
                        batch::has_extension(file, batch::robot_extensions) ||
                        batch::has_extension(file, others);
  return is_model ? std::optional(foreign_model) : std::nullopt;
}

bool begins_as_mesh(std::string_view text) {
  return text.starts_with("glTF") || reading::begins_as_ply(text) ||
         reading::find_off_keyword(text) || reading::begins_with_off_counts(text) ||
         (reading::begins_as_text_stl(text) && reading::mentions(text, "facet")) ||
         reading::has_obj_geometry(text);
}

// `file` is behind any links.
std::optional<Model> model_in(const std::filesystem::path& file, std::uintmax_t size) {
  std::string bytes(std::min<std::uintmax_t>(size, sampled_bytes), '\0');
  // What cannot be read stays zero, and so is judged by its name.
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  std::string storage;
  std::string_view text = reading::decode_text(bytes, storage);
  if (is_text_result(text)) return std::nullopt;
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (std::ranges::any_of(model_signatures, [&](auto start) { return text.starts_with(start); }))
    return text.starts_with("PK") && batch::has_extension(file, batch::mesh_extensions)
               ? mesh_model
               : foreign_model;
  const bool is_binary = (storage.empty() ? bytes : text).find('\0') != std::string_view::npos;
  if (const auto model = is_binary ? model_in_binary(file, size) : std::nullopt) return model;
  if (text.starts_with('<')) return model_in_xml(text, file);
  if (begins_as_json_object(text)) return model_in_json(text);
  if (begins_as_mesh(text)) return mesh_model;
  return batch::has_extension(file, batch::foreign_extensions) ? std::optional(foreign_model)
                                                               : std::nullopt;
}

}  // namespace

void protect_model(const std::filesystem::path& file, OutputKind writing) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size == 0) return;
  const std::filesystem::path target = std::filesystem::canonical(file, error);
  const std::optional<Model> model = model_in(error ? file : target, size);
  if (!model || model->kind == writing) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the output would overwrite {}, which holds {}; give another name",
                          file.string(), model->description));
}

}  // namespace inertia
