#include "mesh_io/slicer_objects.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

/// PrusaSlicer's words, and Bambu Studio's. Both take any other for a part.
VolumeRole role_named(std::string_view type) {
  using enum VolumeRole;
  if (type == "NegativeVolume" || type == "negative_part") return negative;
  if (type == "ParameterModifier" || type == "modifier_part" || type == "1") return modifier;
  if (type == "SupportBlocker" || type == "support_blocker") return blocker;
  if (type == "SupportEnforcer" || type == "support_enforcer") return enforcer;
  return part;
}

SlicerVolume described_volume(Element element) {
  SlicerVolume volume{.role = role_named(element.attribute("subtype").value())};
  // The last word counts: a blocker has "modifier" for old versions, and then its own type.
  for (const Element entry : element.children("metadata")) {
    const std::string key = entry.attribute("key").value();
    const std::string value = entry.attribute("value").value();
    if (key == "volume_type" || key == "part_type" || (key == "modifier" && value == "1")) {
      volume.role = role_named(value);
    } else if (key == "name") {
      volume.name = value;
    } else {
      volume.settings[key] = value;
    }
  }
  return volume;
}

SlicerObject described_object(const XmlFile& file, Element element) {
  SlicerObject object{described_volume(element)};
  for (const Element child : element.children()) {
    const std::string_view kind = child.name();
    if (kind != "volume" && kind != "part") continue;
    SlicerVolume volume = described_volume(child);
    if (child.attribute("lastid")) {
      volume.triangles = {file.index(child, "firstid"), file.index(child, "lastid")};
    } else {
      volume.id = file.index(child, "id");
      object.first_with_id.try_emplace(volume.id, object.volumes.size());
    }
    object.volumes.push_back(std::move(volume));
  }
  return object;
}

}  // namespace

const SlicerVolume* SlicerObject::component(std::size_t position, std::uint32_t id) const {
  const auto first = first_with_id.find(id);
  if (first == first_with_id.end()) return nullptr;
  const bool in_place = position < volumes.size() && volumes[position].id == id;
  return &volumes[in_place ? position : first->second];
}

SlicerProject::SlicerProject(ZipArchive& archive) {
  for (const char* name : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"}) {
    if (!archive.has(name)) continue;
    const std::string content = archive.unpack(name);
    if (without_padding(content).empty()) continue;
    const XmlFile file(content, name);
    for (const Element object : file.root().children("object"))
      objects.try_emplace(file.index(object, "id"), described_object(file, object));
    for (const Element plate : file.root().children("plate")) {
      if (plate.child("model_instance")) ++plates;
    }
  }
}

SlicerVolume cura_volume(Element object) {
  SlicerVolume volume;
  for (const auto& [group, key] : {std::pair{"settings", "key"}, {"metadatagroup", "name"}}) {
    for (const Element entry : object.child(group).children()) {
      const std::string name = entry.attribute(key).value();
      const std::size_t colon = name.find(':');
      const std::string prefix = colon == std::string::npos ? "cura" : name.substr(0, colon);
      if (prefix == "cura" || mentions(namespace_of(entry, prefix), "/cura/"))
        volume.settings[name.substr(colon + 1)] = entry.child_value();
    }
  }
  using enum VolumeRole;
  for (const auto& [key, role] : {std::pair{"infill_mesh", modifier},
                                  {"cutting_mesh", modifier},
                                  {"support_mesh", support},
                                  {"anti_overhang_mesh", blocker}}) {
    const auto value = volume.settings.find(key);
    if (value != volume.settings.end() && (mentions(value->second, "true") || value->second == "1"))
      volume.role = role;
  }
  return volume;
}

void UnprintedVolumes::add(VolumeRole role, std::string_view name) {
  names_[role].push_back(name.empty() ? "" : quote(name));
}

std::optional<Finding> UnprintedVolumes::finding() const {
  if (names_.empty()) return std::nullopt;
  // In the order of the enumerators.
  constexpr std::array nouns{
      "part",           "negative volume", "modifier", "support blocker", "support enforcer",
      "support object", "unprintable item"};
  constexpr std::size_t most_names = 8;
  Finding finding{"slicer_volumes", "as the slicer prints it:"};
  for (const auto& [role, names] : names_) {
    std::string list;
    for (std::size_t i = 0; i < std::min(names.size(), most_names); ++i) {
      if (!names[i].empty()) list += (list.empty() ? " (" : ", ") + names[i];
    }
    if (!list.empty()) list += names.size() > most_names ? ", ...)" : ")";
    finding.message +=
        fmt::format("{} {} {}{}{} {}", finding.count > 0 ? ";" : "", names.size(),
                    nouns.at(static_cast<std::size_t>(role)), names.size() == 1 ? "" : "s", list,
                    role == VolumeRole::negative ? "cut out" : "left out");
    finding.count += names.size();
  }
  return finding;
}

}  // namespace inertia::reading
