#include "mesh_io/import.hpp"

#include <string>

#include "io/text.hpp"
#include "mesh_io/collada.hpp"
#include "mesh_io/fbx.hpp"
#include "mesh_io/gltf.hpp"
#include "mesh_io/three_mf.hpp"
#include "mesh_io/xml.hpp"
#include "mesh_io/zip.hpp"

namespace inertia::reading {
namespace {

/// The COLLADA file that a ZAE archive's manifest names, or else its first.
std::string zae_root(ZipArchive& archive) {
  if (archive.has("manifest.xml")) {
    const std::string content = archive.unpack("manifest.xml");
    const XmlFile manifest(content, "manifest.xml");
    std::string name = text_of(manifest.root());
    name = name.substr(0, name.find('#'));
    name.erase(name.find_last_not_of(" \t\r\n") + 1);
    name.erase(0, name.find_first_not_of(" \t\r\n"));
    if (archive.has(name)) return name;
  }
  const std::vector<std::string> models = archive.names_ending(".dae");
  return models.empty() ? "" : models.front();
}

std::optional<Model> read_archive(std::string_view bytes) {
  ZipArchive archive(bytes);
  if (const std::string model = find_3mf_model(archive); !model.empty()) {
    return read_3mf(archive, model);
  }
  if (const std::string name = zae_root(archive); !name.empty()) {
    if (!archive.has("manifest.xml") && archive.names_ending(".dae").size() > 1)
      return std::nullopt;
    return read_collada(archive.unpack(name), name);
  }
  return std::nullopt;
}

/// The name of the first element, without its prefix.
std::string_view xml_root_name(std::string_view text) {
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    const std::string_view tag = text.substr(at + 1);
    if (tag.starts_with("!--")) {
      at = text.find("-->", at);
      if (at == std::string_view::npos) break;
    } else if (!tag.starts_with('!') && !tag.starts_with('?')) {
      const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
      return name.substr(name.find(':') + 1);
    }
  }
  return {};
}

}  // namespace

std::optional<Model> read_graph_format(const Input& input, std::string_view text) {
  if (input.content.starts_with("PK\3\4")) return read_archive(input.content);
  if (is_glb(input.content)) return read_glb(input);
  if (input.content.starts_with("Kaydara FBX")) return read_fbx(input.content);
  if (begins_as_fbx_text(text)) return read_fbx(text);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (text.starts_with('<') && xml_root_name(text) == "COLLADA") return read_collada(input.content);
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  if (text.starts_with('{') && (has("\"asset\"") || has("\"accessors\""))) {
    return read_gltf(input, text);
  }
  return std::nullopt;
}

}  // namespace inertia::reading
