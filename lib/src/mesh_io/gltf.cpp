#include "mesh_io/gltf.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "mesh_io/binary.hpp"
#include "mesh_io/gltf_primitive.hpp"

namespace inertia::reading {
namespace {

bool mentions_any(std::string_view name, std::initializer_list<const char*> parts) {
  return std::ranges::any_of(parts, [&](const char* part) { return mentions(name, part); });
}

bool is_applied_extension(std::string_view name) {
  const auto applied = {"KHR_binary_glTF",         "KHR_mesh_quantization",
                        "KHR_accessor_float64",    "KHR_draco_mesh_compression",
                        "EXT_meshopt_compression", "KHR_meshopt_compression",
                        "KHR_node_visibility",     "EXT_mesh_gpu_instancing"};
  return std::ranges::find(applied, name) != applied.end();
}

/// By its subject: looks, sound, behaviour, or data about the model.
bool cannot_change_shape(std::string_view name) {
  return !mentions(name, "displace") && mentions_any(name, {"_material",
                                                            "_texture",
                                                            "_image",
                                                            "_light",
                                                            "_environment",
                                                            "_technique",
                                                            "_blend",
                                                            "_camera",
                                                            "_outline",
                                                            "_edge_visibility",
                                                            "_animation",
                                                            "_audio",
                                                            "_xmp",
                                                            "_metadata",
                                                            "_features",
                                                            "_physics",
                                                            "_implicit_shapes",
                                                            "_collision_shapes",
                                                            "_interactivity",
                                                            "_selectability",
                                                            "_hoverability",
                                                            "msft_lod",
                                                            "_manifold"});
}

/// The major and the minor number of a version such as "2.0"; zeros where there is none.
std::pair<unsigned, unsigned> gltf_version(const Json& stated) {
  std::pair version{0U, 0U};
  if (!stated.is_string() && !stated.is_number()) return version;
  const std::string text = stated.is_string() ? stated.get<std::string>() : stated.dump();
  const char* end = text.data() + text.size();
  const char* dot = std::from_chars(text.data(), end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

std::string gltf_name(const Json& object, const Json& reference) {
  const Json& name = object.contains("name") ? member(object, "name") : reference;
  return name.is_string() ? name.get_ref<const std::string&>().substr(0, 256) : "";
}

/// Each of the three may be null. The quaternion is x, y, z, w, and need not have unit length.
Placement placement_of(const double* translation, const double* rotation, const double* scale) {
  Placement placement = Placement::Identity();
  if (translation) placement.translate(Vector3(translation));
  if (rotation) {
    // q p q* = (w² - v·v) p + 2 (v·p) v + 2 w v × p for q = (w, v), which is the turned p times
    // |q|². Dividing by that takes no square root, so a quarter turn is exact.
    const double w = rotation[3];
    const Vector3 v(rotation);
    Matrix3 cross;
    cross << 0, -v.z(), v.y(), v.z(), 0, -v.x(), -v.y(), v.x(), 0;
    const Matrix3 turn =
        (w * w - v.squaredNorm()) * Matrix3::Identity() + 2 * v * v.transpose() + 2 * w * cross;
    placement.rotate(Matrix3(turn / (w * w + v.squaredNorm())));
  }
  if (scale) placement.scale(Vector3(scale));
  return placement;
}

Placement placement_of(const double* columns) {
  Placement placement(Eigen::Matrix4d::Map(columns));
  if ((placement.matrix().row(3) - Eigen::RowVector4d::UnitW()).cwiseAbs().maxCoeff() > 1e-5) {
    throw Error(ErrorCode::malformed, "the last row of a matrix must be 0 0 0 1");
  }
  placement.makeAffine();
  return placement;
}

const double* record_at(const std::vector<double>& values, std::size_t offset = 0) {
  return values.empty() ? nullptr : &values[offset];
}

bool has_matrix(const Json& node) {
  const std::vector<double> matrix = numbers_member(node, "matrix", 16);
  return !matrix.empty() && !Eigen::Matrix4d::Map(matrix.data()).isIdentity(0);
}

Placement placement_of(const Json& node) {
  if (has_matrix(node)) return placement_of(numbers_member(node, "matrix", 16).data());
  return placement_of(record_at(numbers_member(node, "translation", 3)),
                      record_at(numbers_member(node, "rotation", 4)),
                      record_at(numbers_member(node, "scale", 3)));
}

class GltfReader {
 public:
  explicit GltfReader(GltfData& data) : data_(data) {}

  Model read() && {
    check_requirements();
    result_.units = Unit::metre;
    result_.up = UpAxis::y;
    for (const Json& node : member(data_.root(), "nodes")) {
      for (const Json& child : array_member(node, "children")) {
        parents_[&data_.item("nodes", child)] = &node;
      }
    }
    NodePtr root = share({.children = read_roots()});
    return {std::move(result_), std::move(root)};
  }

 private:
  void check_requirements() const {
    const Json& root = data_.root();
    const Json& asset = member(root, "asset");
    if (gltf_version(member(asset, "version")).first > 2) {
      throw Error(ErrorCode::unsupported_format, "only versions 1 and 2 of glTF can be read");
    }
    if (const auto least = gltf_version(member(asset, "minVersion")); least > std::pair{2U, 0U}) {
      throw Error(ErrorCode::unsupported_format,
                  fmt::format("the file's minVersion asks for glTF {}.{}, but only 2.0 can be read",
                              least.first, least.second));
    }
    // Version 1 has its lists by id, and does not say which of its extensions are required.
    const bool is_first = member(root, "meshes").is_object();
    for (const std::string list : {"extensionsRequired", "extensionsUsed"}) {
      if (list == "extensionsUsed" && !is_first) break;
      for (const Json& entry : array_member(root, list.c_str())) {
        const std::string name = entry.is_string() ? entry.get<std::string>() : "";
        if (is_applied_extension(name) || cannot_change_shape(name)) continue;
        if (list == "extensionsUsed" && !mentions_any(name, {"quantiz", "compress", "_rtc"}))
          continue;
        refuse_gltf_extension(name);
      }
    }
  }

  std::vector<NodePtr> read_roots() {
    const Json& root = data_.root();
    const Json& scenes = member(root, "scenes");
    std::vector<NodePtr> roots;
    if (root.contains("scene") || !scenes.empty()) {
      if (!root.contains("scene") && scenes.size() > 1) {
        note_once(result_, "scene_assumed", "no scene is the default; the first was read");
      }
      const Json& scene =
          root.contains("scene") ? data_.item("scenes", member(root, "scene")) : scenes.front();
      for (const Json& node : array_member(scene, "nodes")) {
        roots.push_back(read_node(data_.item("nodes", node), 0));
      }
      return roots;
    }
    note_once(result_, "scene_assumed", "there is no scene; all that the file holds was read");
    for (const Json& node : member(root, "nodes")) {
      if (!parents_.contains(&node)) roots.push_back(read_node(node, 0));
    }
    if (!member(root, "nodes").empty()) return roots;
    for (std::size_t i = 0; i < member(root, "meshes").size(); ++i) {
      roots.push_back(share({.children = {read_gltf_mesh(i, {})}, .is_body = true}));
    }
    return roots;
  }

  Placement world_from_node(const Json& node, std::size_t depth) {
    check_depth(depth);
    data_.allowance.spend(16);
    const auto parent = parents_.find(&node);
    if (parent == parents_.end()) return placement_of(node);
    return world_from_node(*parent->second, depth + 1) * placement_of(node);
  }

  const std::vector<Placement>& joints_of(const Json& skin) {
    const auto [entry, is_new] = joints_.try_emplace(&skin);
    std::vector<Placement>& joints = entry->second;
    if (!is_new) return joints;
    std::vector<double> inverses;
    if (skin.contains("inverseBindMatrices")) {
      inverses = data_.numbers(member(skin, "inverseBindMatrices"), 16);
      if (inverses.size() < 16 * array_member(skin, "joints").size()) {
        throw Error(ErrorCode::malformed, "a skin has more joints than inverse bind matrices");
      }
    }
    for (const Json& joint : array_member(skin, "joints")) {
      Placement placement = world_from_node(data_.item("nodes", joint), 0);
      if (!inverses.empty()) placement = placement * placement_of(&inverses[16 * joints.size()]);
      joints.push_back(placement);
    }
    return joints;
  }

  static bool is_skinned(const Json& node) { return member(node, "skin").is_number(); }

  NodePtr read_gltf_mesh(const Json& reference, const Json& owner) {
    const Json& mesh = data_.item("meshes", reference);
    const bool own_shape = is_skinned(owner) || owner.contains("weights");
    if (!own_shape && nodes_.contains(&mesh)) return nodes_[&mesh];
    GltfPose pose{array_member(owner.contains("weights") ? owner : mesh, "weights")};
    if (is_skinned(owner)) {
      pose.joints = joints_of(data_.item("skins", member(owner, "skin")));
    }
    Node node{.name = gltf_name(mesh, reference), .is_shared = true};
    for (const Json& primitive : array_member(mesh, "primitives")) {
      data_.allowance.spend(16);
      Node painted{.kind = NamedFaces::Kind::material,
                   .children = {read_gltf_primitive(data_, primitive, pose)}};
      const Json& material = member(primitive, "material");
      const Json& materials = member(data_.root(), "materials");
      // A material that is missing changes no shape.
      if (material.is_string() ? materials.contains(material.get<std::string>())
                               : material.is_number_unsigned() && material < materials.size()) {
        painted.name = gltf_name(data_.item("materials", material), material);
      }
      node.children.push_back(share(std::move(painted)));
    }
    NodePtr shared = share(std::move(node));
    if (!own_shape) nodes_[&mesh] = shared;
    return shared;
  }

  /// The copies that EXT_mesh_gpu_instancing asks for.
  NodePtr read_copies(const Json& attributes, const NodePtr& original) {
    std::set<std::size_t> counts;
    const auto read = [&](const char* key, std::size_t width) {
      if (!attributes.contains(key)) return std::vector<double>();
      std::vector<double> values = data_.numbers(member(attributes, key), width);
      counts.insert(values.size() / width);
      return values;
    };
    const auto translations = read("TRANSLATION", 3);
    const auto rotations = read("ROTATION", 4);
    const auto scales = read("SCALE", 3);
    if (counts.size() != 1) {
      throw Error(ErrorCode::malformed,
                  "the instances' attributes are missing or differ in length");
    }
    data_.allowance.spend(32 * *counts.begin());
    Node copies;
    for (std::size_t i = 0; i < *counts.begin(); ++i) {
      copies.children.push_back(
          share({.placement = placement_of(record_at(translations, 3 * i),
                                           record_at(rotations, 4 * i), record_at(scales, 3 * i)),
                 .children = {original}}));
    }
    return share(std::move(copies));
  }

  NodePtr read_node(const Json& entry, std::size_t depth) {
    if (const auto known = nodes_.find(&entry); known != nodes_.end()) return known->second;
    check_depth(depth);
    const Json& extensions = member(entry, "extensions");
    if (member(member(extensions, "KHR_node_visibility"), "visible") == false) {
      note_once(result_, "skipped_geometry", "hidden nodes were left out");
      return nullptr;
    }
    Node node{.name = gltf_name(entry, {})};
    if (member(entry, "skin").is_string()) {
      note_once(result_, "pose_ignored", "a skin's shape at rest was read, not its pose");
    }
    for (const Json& mesh : array_member(entry, "meshes")) {
      node.children.push_back(read_gltf_mesh(mesh, entry));
    }
    if (entry.contains("mesh")) {
      NodePtr mesh = read_gltf_mesh(member(entry, "mesh"), entry);
      if (const Json& copies = member(extensions, "EXT_mesh_gpu_instancing"); !copies.is_null()) {
        mesh = read_copies(member(copies, "attributes"), mesh);
      }
      // Only its joints place a skinned mesh, not the nodes above it.
      if (is_skinned(entry)) mesh = share({.children = {mesh}, .is_in_world = true});
      node.children.push_back(mesh);
    }
    if (entry.contains("mesh") || entry.contains("meshes")) node.kind = NamedFaces::Kind::object;
    std::erase(node.children, nullptr);
    node.is_body = !node.children.empty();
    if (node.is_body && node.name.empty()) node.name = node.children.front()->name;
    if (const Json& all = member(data_.root(), "nodes"); all.is_array())
      node.number = &entry - &all.front();
    for (const Json& child : array_member(entry, "children")) {
      node.children.push_back(read_node(data_.item("nodes", child), depth + 1));
    }
    node.placement = placement_of(entry);
    if (!has_matrix(entry)) {
      const std::vector<double> scale = numbers_member(entry, "scale", 3);
      node.scale = scale.empty() ? Vector3::Ones() : Vector3(scale.data());
    }
    return nodes_[&entry] = share(std::move(node));
  }

  GltfData& data_;
  Mesh result_;
  /// For the file's nodes and meshes.
  std::map<const Json*, NodePtr> nodes_;
  std::map<const Json*, const Json*> parents_;
  std::map<const Json*, std::vector<Placement>> joints_;
};

std::string_view glb_slice(std::string_view content, std::size_t offset, std::size_t size) {
  if (offset + size > content.size()) {
    throw Error(ErrorCode::malformed,
                fmt::format("the binary glTF is cut short: it has {} bytes, and needs {}",
                            content.size(), offset + size));
  }
  return content.substr(offset, size);
}

std::size_t glb_word(std::string_view content, std::size_t offset) {
  return load<std::uint32_t, std::endian::little>(glb_slice(content, offset, 4).data());
}

/// Version 1 has no chunks: all that follows the JSON is the buffer.
Model read_glb_1(const Input& input) {
  const std::string_view content = input.content;
  const std::string_view json = glb_slice(content, 20, glb_word(content, 12));
  const std::size_t end = std::min((20 + json.size() + 3) / 4 * 4, content.size());
  Model model = read_gltf(input, without_padding(json), content.substr(end));
  if (const std::size_t stated = glb_word(content, 8); stated > content.size()) {
    note_incomplete(model.mesh, "missing_end",
                    fmt::format("the file has {} bytes, but its header says {}; it may be damaged",
                                content.size(), stated));
  }
  return model;
}

}  // namespace

bool is_glb(std::string_view content) {
  return content.starts_with("glTF") && content.size() > 4 && content[4] >= 1 && content[4] <= 8;
}

Model read_glb(const Input& input) {
  if (glb_word(input.content, 4) == 1) return read_glb_1(input);
  const std::string_view content = glb_slice(input.content, 0, glb_word(input.content, 8));
  const std::string_view json = glb_slice(content, 20, glb_word(content, 12));
  std::string_view binary;
  for (std::size_t at = 20 + json.size(); at + 8 <= content.size() && binary.empty();) {
    const std::string_view chunk = glb_slice(content, at + 8, glb_word(content, at));
    if (content.substr(at + 4, 3) == "BIN") binary = chunk;
    at += 8 + chunk.size();
  }
  return read_gltf(input, without_padding(json), binary);
}

Model read_gltf(const Input& input, std::string_view json, std::string_view binary) {
  GltfData data(input, json, binary);
  return GltfReader(data).read();
}

}  // namespace inertia::reading
