#include "write/gltf_file.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/name_choice.hpp"
#include "io/text.hpp"
#include "mesh_io/binary.hpp"
#include "mesh_io/gltf.hpp"
#include "write/json_edit.hpp"
#include "write/json_values.hpp"

namespace inertia {
namespace {

using json_edit::entries_of;
using json_edit::member_of;
using json_edit::Replacement;
using json_edit::text_in;
using json_edit::with_member;

constexpr const char* physics_extension = "KHR_physics_rigid_bodies";
constexpr std::string_view own_extra = "inertia";
/// Where a GLB has its own length, that of its JSON, and the JSON.
constexpr std::size_t glb_length_at = 8;
constexpr std::size_t json_length_at = 12;
constexpr std::size_t json_at = 20;

std::size_t word_at(std::string_view bytes, std::size_t at) {
  return reading::load<std::uint32_t, std::endian::little>(&bytes[at]);
}

void set_word_at(std::string& bytes, std::size_t at, std::size_t word) {
  if (word > std::numeric_limits<std::uint32_t>::max())
    throw Error(ErrorCode::out_of_range, "a GLB cannot hold more than 4 GiB");
  for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<char>(word >> (8 * i));
}

bool is_object_or_none(std::string_view json) {
  return json.empty() || json == "null" || json.starts_with('{');
}

std::string_view object_member(std::string_view json, std::string_view key) {
  const std::string_view value = member_of(json, key);
  if (is_object_or_none(value)) return value;
  throw Error(ErrorCode::malformed, fmt::format("the glTF key '{}' must be an object", key));
}

std::string_view physics_of(std::string_view node) {
  return member_of(member_of(node, "extensions"), physics_extension);
}

std::string_view motion_of(std::string_view node) { return member_of(physics_of(node), "motion"); }

bool has_own_extra(std::string_view holder) {
  return !member_of(member_of(member_of(holder, "extras"), own_extra), "relative_error").empty();
}

bool is_baked_node(std::string_view node) {
  return has_own_extra(node) || has_own_extra(motion_of(node));
}

/// Extras may be of any type, and our key may be the user's already.
bool has_room_in_extras(std::string_view holder) {
  const std::string_view extras = member_of(holder, "extras");
  return has_own_extra(holder) ||
         (is_object_or_none(extras) && member_of(extras, own_extra).empty());
}

std::string with_own_extra(std::string_view holder, const Analysis& analysis) {
  Json extra{{"status", to_string(analysis.status)},
             {"relative_error", json_number(analysis.relative_error)},
             {"volume", analysis.volume},
             {"density", analysis.density},
             {"density_assumed", analysis.density_assumed}};
  if (analysis.mass_range) extra["mass_range"] = *analysis.mass_range;
  // glTF wants no empty arrays.
  for (const Finding& finding : analysis.findings) extra["findings"].push_back(finding.code);
  return with_member(holder, "extras",
                     with_member(member_of(holder, "extras"), own_extra, json_text(extra)));
}

std::string baked_node(std::string_view node, const ModelBody& body) {
  const Analysis& analysis = body.analysis.value();
  Json values = gltf_node(analysis.properties)["extensions"][physics_extension]["motion"];
  // The centre is in the node's own coordinates, which an importer scales. The moments it does not.
  const Vector3& center = analysis.properties.center_of_mass();
  const Vector3 in_node = body.scale.isDiagonal(0)
                              ? Vector3(center.cwiseQuotient(body.scale.diagonal()))
                              : Vector3(body.scale.inverse() * center);
  if (!in_node.allFinite()) {
    throw Error(ErrorCode::malformed,
                quoted_name(body.name) + " has a scale of zero, so its node can hold no centre");
  }
  values["centerOfMass"] = json_vector(in_node, Wholes::bare);

  const std::string_view extensions = object_member(node, "extensions");
  const std::string_view physics = object_member(extensions, physics_extension);
  std::string motion(object_member(physics, "motion"));
  for (const auto& entry : values.items())
    motion = with_member(motion, entry.key(), json_text(entry.value()));
  const bool in_node_extras = has_room_in_extras(node);
  if (!in_node_extras && has_room_in_extras(motion)) motion = with_own_extra(motion, analysis);
  const std::string changed = with_member(
      node, "extensions",
      with_member(extensions, physics_extension, with_member(physics, "motion", motion)));
  return in_node_extras ? with_own_extra(changed, analysis) : changed;
}

/// An index that is no whole number is past every end.
std::size_t index_in(std::string_view json) {
  std::size_t index = std::numeric_limits<std::size_t>::max();
  std::from_chars(json.data(), json.data() + json.size(), index);
  return index;
}

/// The nodes that these JSON arrays list, and all below them.
std::set<std::size_t> nodes_from(std::vector<std::string_view> lists,
                                 const std::vector<json_edit::Entry>& nodes) {
  std::set<std::size_t> reached;
  while (!lists.empty()) {
    const std::string_view list = lists.back();
    lists.pop_back();
    for (const json_edit::Entry& entry : entries_of(list)) {
      const std::size_t index = index_in(entry.value);
      if (index < nodes.size() && reached.insert(index).second)
        lists.push_back(member_of(nodes[index].value, "children"));
    }
  }
  return reached;
}

/// The nodes that have a node with a motion above them.
std::set<std::size_t> carried_nodes(const std::vector<json_edit::Entry>& nodes) {
  std::vector<std::string_view> lists;
  for (const auto& [key, node] : nodes) {
    if (!motion_of(node).empty() && !is_baked_node(node))
      lists.push_back(member_of(node, "children"));
  }
  return nodes_from(lists, nodes);
}

/// Of the nodes with a mesh that the default scene, or else the first, does not have.
NameSet names_outside_scene(std::string_view json, const std::vector<json_edit::Entry>& nodes) {
  const std::vector<json_edit::Entry> scenes = entries_of(member_of(json, "scenes"));
  if (scenes.empty()) return {};
  const std::size_t chosen = index_in(member_of(json, "scene"));
  const std::set<std::size_t> shown =
      nodes_from({member_of(scenes[chosen < scenes.size() ? chosen : 0].value, "nodes")}, nodes);
  NameSet names;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (shown.contains(i) || member_of(nodes[i].value, "mesh").empty()) continue;
    const std::string name = text_in(member_of(nodes[i].value, "name"));
    names.insert(name.empty() ? fmt::format("node {}", i) : name);
  }
  return names;
}

void note_names(const NameSet& names, std::string_view what, std::vector<std::string>& notes) {
  if (names.empty()) return;
  notes.push_back(
      fmt::format("{} {}; `exclude` leaves a node as it is", quoted_names(names, 4), what));
}

/// The strings under keys such as "uri" and "schemaUri".
void find_uris(std::string_view json, int depth, std::vector<std::string_view>& uris) {
  constexpr int deepest = 6;
  for (const auto& [key, value] : entries_of(json)) {
    if ((key == "uri" || key.ends_with("Uri")) && value.starts_with('"')) {
      if (!value.starts_with("\"data:")) uris.push_back(value);
    } else if (depth == 0 ? key == "buffers" || key == "images" || key == "extensions"
                          : key != "extras" && depth < deepest) {
      find_uris(value, depth + 1, uris);
    }
  }
}

}  // namespace

GltfFile::GltfFile(std::string content) : content_(std::move(content)), json_(content_) {
  const bool is_first_glb = is_binary() && content_[4] == 1;
  if (is_binary() && !is_first_glb) {
    if (content_.size() < json_at || word_at(content_, glb_length_at) > content_.size() ||
        json_at + word_at(content_, json_length_at) > word_at(content_, glb_length_at)) {
      throw Error(ErrorCode::malformed, "the binary glTF is cut short");
    }
    json_ = json_.substr(json_at, word_at(content_, json_length_at));
  }
  if (json_.starts_with("\xEF\xBB\xBF")) json_.remove_prefix(3);
  json_ = reading::without_padding(json_);
  json_.remove_prefix(std::min(json_.find_first_not_of(" \t\r\n"), json_.size()));
  const bool is_json =
      json_.starts_with('{') && json_.find('\0') == std::string_view::npos && Json::accept(json_);
  if (!is_json || !text_in(member_of(member_of(json_, "asset"), "version")).starts_with('2')) {
    throw Error(ErrorCode::unsupported_format,
                "only a glTF 2 model, in UTF-8 or as a GLB, can be baked; export it as one, or "
                "use `bodies` for the values alone");
  }
}

bool GltfFile::is_binary() const { return reading::is_glb(content_); }

bool GltfFile::is_baked() const {
  return std::ranges::any_of(
      entries_of(member_of(json_, "nodes")),
      [](const json_edit::Entry& node) { return is_baked_node(node.value); });
}

std::vector<std::string> GltfFile::relative_uris() const {
  std::vector<std::string_view> found;
  find_uris(json_, 0, found);
  std::set<std::string> uris;
  for (const std::string_view json : found) {
    const std::string uri = text_in(json);
    if (!uri.empty() && !uri.starts_with('/') && uri.find(':') >= uri.find('/')) uris.insert(uri);
  }
  return {uris.begin(), uris.end()};
}

std::string GltfFile::baked(std::span<const ModelBody> bodies,
                            const std::map<std::string, std::string>& uris,
                            std::vector<std::string>& notes) const {
  const std::vector<json_edit::Entry> nodes = entries_of(member_of(json_, "nodes"));
  const std::set<std::size_t> carried = carried_nodes(nodes);
  std::vector<Replacement> edits;
  std::set<std::size_t> done;
  NameSet overruled;
  NameSet freed;
  for (const ModelBody& body : bodies) {
    if (!body.analysis) continue;
    if (!body.node)
      throw Error(ErrorCode::unsupported_format, "the model has no nodes to hold the values");
    if (!done.insert(*body.node).second) {
      throw Error(ErrorCode::malformed,
                  "the node " + quoted_name(body.name) + " is in the scene more than once");
    }
    const std::string_view node = nodes.at(*body.node).value;
    edits.push_back({node, baked_node(node, body)});
    const std::string_view motion = motion_of(node);
    const auto states = [&](const char* key) { return !member_of(motion, key).empty(); };
    if ((states("mass") || states("centerOfMass") || states("inertiaDiagonal")) &&
        !is_baked_node(node)) {
      overruled.insert(body.name);
    }
    if (motion.empty() && (!physics_of(node).empty() || carried.contains(*body.node)))
      freed.insert(body.name);
  }
  note_names(overruled, "had stated mass properties, which are now replaced", notes);
  note_names(freed, "stood still or moved with a node above, and will now move freely", notes);
  if (const NameSet outside = names_outside_scene(json_, nodes); !outside.empty())
    notes.push_back(quoted_names(outside, 4) + " got no values: only the default scene is baked");

  std::vector<std::string_view> found;
  find_uris(json_, 0, found);
  for (const std::string_view json : found) {
    if (const auto uri = uris.find(text_in(json)); uri != uris.end())
      edits.push_back({json, json_text(Json(uri->second))});
  }
  const std::string json = json_edit::replaced(json_, std::move(edits));
  std::string_view used = member_of(json, "extensionsUsed");
  if (used.empty() || used == "null") used = "[]";
  if (!used.starts_with('['))
    throw Error(ErrorCode::malformed, "the glTF key 'extensionsUsed' must be an array");
  const auto is_ours = [](const auto& entry) { return text_in(entry.value) == physics_extension; };
  if (std::ranges::any_of(entries_of(used), is_ours)) return with_json(json);
  return with_json(with_member(json, "extensionsUsed",
                               json_edit::with_entry(used, json_text(Json(physics_extension)))));
}

std::string GltfFile::with_json(const std::string& json) const {
  if (!is_binary()) return json_edit::replaced(content_, {{json_, json}});
  const std::size_t old_size = word_at(content_, json_length_at);
  const std::size_t size = (json.size() + 3) / 4 * 4;
  std::string bytes = content_.substr(0, json_at) + json;
  bytes.resize(json_at + size, ' ');
  bytes.append(content_, json_at + old_size);
  set_word_at(bytes, glb_length_at, word_at(content_, glb_length_at) - old_size + size);
  set_word_at(bytes, json_length_at, size);
  return bytes;
}

}  // namespace inertia
