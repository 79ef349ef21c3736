#include "mesh_io/three_mf.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "io/text.hpp"
#include "mesh_io/slicer_settings.hpp"
#include "mesh_io/three_mf_part.hpp"

namespace inertia::reading {
namespace {

/// Of what a node places, without its negative volumes. Only good as a weight.
double enclosed_volume(const Node& node) {
  double volume = 0;
  for (std::size_t f = 0; f < node.mesh.face_count(); ++f) {
    const auto corner = [&](int i) { return node.mesh.vertices[node.mesh.face(f)[i]]; };
    volume += corner(0).dot(corner(1).cross(corner(2))) / 6;
  }
  volume = std::abs(volume);
  for (const NodePtr& child : node.children)
    volume += child->is_negative ? 0 : enclosed_volume(*child);
  return volume * std::abs(node.placement.linear().determinant());
}

bool is_full_resolution(Element element, pugi::xml_attribute resolution) {
  return is_keyword(resolution.as_string("fullres"), "fullres") &&
         !is_keyword(extension_attribute(element, "meshresolution", "/slice/").value(), "lowres");
}

/// What became of an <object>.
struct ReadObject {
  NodePtr node;
  SettingMap settings;
  /// Those of its parts and modifiers, with a part first.
  std::vector<const SettingMap*> within;
  /// Of which it is just another instance.
  const ReadObject* original = nullptr;
  bool is_read = false;
};

class PackageReader {
 public:
  PackageReader(ZipArchive& archive, const std::string& root_model)
      : archive_(archive), root_(part_named(root_model)), project_(archive) {}

  Model read() && {
    result_.units = root_.unit();
    result_.up = UpAxis::z;
    const Element build = root_.file.root().child("build");
    if (!build.child("item"))
      root_.file.fail(root_.file.root(), "the build has no items", ErrorCode::no_solid);
    Node all;
    for (const Element item : build.children("item")) all.children.push_back(read_item(item));
    NodePtr root = share(std::move(all));
    flatten(root, result_);
    if (const std::optional<Finding> unprinted = unprinted_.finding()) {
      if (result_.corners.empty())
        throw Error(ErrorCode::no_solid, "nothing is left " + unprinted->message);
      result_.findings.push_back(*unprinted);
    }
    read_print_settings(
        archive_, [&] { return printed_items(); }, result_);
    note_placement();
    for (const auto& [name, part] : parts_) {
      if (!part.file.had_decimal_commas()) continue;
      note_once(result_, "decimal_commas", "commas in numbers were read as decimal points");
    }
    return {std::move(result_), std::move(root)};
  }

 private:
  /// An object, and the file that it is in.
  struct Target {
    ModelPart& part;
    std::uint32_t id;

    Element element() const { return part.objects.at(id); }
  };

  ModelPart& part_named(const std::string& name) {
    return parts_.try_emplace(name, archive_, name).first->second;
  }

  /// Of a build item, a component or an alternative.
  Target target_of(ModelPart& part, Element reference, const std::string& path) {
    ModelPart& owner = path.empty() ? part : part_named(path);
    if (owner.unit() != result_.units) {
      owner.file.fail(owner.file.root(), "the unit differs from that of the root model",
                      ErrorCode::unsupported_format);
    }
    const std::uint32_t id = part.file.index(reference, "objectid");
    if (!owner.objects.contains(id)) {
      part.file.fail(reference, "there is no object with the id " + std::to_string(id));
    }
    return {owner, id};
  }

  Target target_of(ModelPart& part, Element reference) {
    return target_of(part, reference,
                     extension_attribute(reference, "path", "/production/").value());
  }

  static Node placed(ModelPart& part, Element reference, const NodePtr& object) {
    Node node{.children = {object}};
    if (const char* transform = reference.attribute("transform").value(); *transform != '\0') {
      const std::vector<double> v = part.file.numbers(reference, transform, 12);
      node.placement.affine() = Eigen::Matrix<double, 3, 4>::Map(v.data());
    }
    return node;
  }

  const SlicerObject& slicer_object(const Target& target) const {
    static const SlicerObject plain;
    const auto found = project_.objects.find(target.id);
    return &target.part == &root_ && found != project_.objects.end() ? found->second : plain;
  }

  std::string name_of(const Target& target) const {
    const std::string name = target.element().attribute("name").value();
    return name.empty() ? slicer_object(target).whole.name : name;
  }

  NodePtr read_item(Element item) {
    const Target target = target_of(root_, item);
    const std::string_view printable = item.attribute("printable").value();
    if (printable == "0" || is_keyword(printable, "false")) {
      unprinted_.add(VolumeRole::not_printable, name_of(target));
      return nullptr;
    }
    const ReadObject& object = read_object(target, 0);
    NodePtr node = share(placed(root_, item, object.node));
    if (node) items_.emplace_back(object.original != nullptr ? object.original : &object, node);
    return node;
  }

  /// The production extension: the first alternative in full resolution that can be read, and the
  /// object itself last.
  Target best_alternative(const Target& target) {
    const Element object = target.element();
    for (const Element other : extension_child(object, "alternatives", "/alternatives/")) {
      if (!std::string_view(other.name()).ends_with(":alternative") ||
          !is_full_resolution(other, other.attribute("modelresolution"))) {
        continue;
      }
      try {
        return target_of(target.part, other, other.attribute("path").value());
      } catch (const Error& error) {
        // It may be encrypted, or withheld.
        if (error.code() == ErrorCode::out_of_range) throw;
      }
    }
    const pugi::xml_attribute own =
        extension_attribute(object, "modelresolution", "/alternatives/");
    if (!is_full_resolution(object, own ? own : object.attribute("modelresolution"))) {
      note_incomplete(result_, "low_resolution",
                      "an object is only a stand-in of low resolution, and the file has no full "
                      "one that can be read");
    }
    return target;
  }

  const ReadObject& read_object(const Target& target, std::size_t depth) {
    check_depth(depth);
    const Element element = target.element();
    ReadObject& object = objects_[element];
    if (object.is_read) return object;
    const SlicerObject& described = slicer_object(target);
    SlicerVolume whole = cura_volume(element);
    object.settings = described.whole.settings;
    object.settings.merge(whole.settings);
    const std::string_view type = element.attribute("type").value();
    if (whole.role != VolumeRole::part) {
      unprinted_.add(whole.role, name_of(target));
      if (whole.role == VolumeRole::modifier) cura_modifiers_.push_back(&object.settings);
    } else if (type == "support" || type == "solidsupport") {
      note_once(result_, "skipped_geometry", "support structures were left out");
    } else {
      Node node{.name = name_of(target)};
      const Target content = best_alternative(target);
      add_mesh(content, described, node, object);
      add_components(content, described, depth, node, object);
      // A negative volume cuts what comes before it. A slicer sorts one that comes first to the
      // end.
      std::erase(node.children, nullptr);
      std::rotate(node.children.begin(),
                  std::ranges::find(node.children, false, &Node::is_negative), node.children.end());
      // The volumes of a slicer's object are printed as one.
      node.is_body = node.is_whole = content.element().child("mesh") || !described.volumes.empty();
      object.node = share(std::move(node));
    }
    object.is_read = true;
    return object;
  }

  /// Makes a child of `node` what the slicer says that it is.
  template <class Read>
  void add_volume(const SlicerVolume* volume, const Read& read, Node& node, ReadObject& object) {
    using enum VolumeRole;
    const VolumeRole role = volume != nullptr ? volume->role : part;
    if (role != part) unprinted_.add(role, volume->name);
    if (volume != nullptr && (role == part || role == modifier)) {
      if (object.within.empty() && role == modifier) object.within.push_back(&object.settings);
      object.within.push_back(&volume->settings);
    }
    if (role != part && role != negative) return;
    Node child = read();
    if (volume != nullptr) {
      child.name = volume->name;
      child.kind = NamedFaces::Kind::object;
      child.is_negative = role == negative;
    }
    node.children.push_back(share(std::move(child)));
  }

  void add_mesh(const Target& target, const SlicerObject& described, Node& node,
                ReadObject& object) {
    const Element element = target.element();
    Mesh faces = target.part.triangles_of(element);
    if (!element.child("mesh")) {
      if (element.child("components")) return;
      note_incomplete(result_, "empty_object",
                      fmt::format("the object {} has neither a mesh nor components", target.id));
      return;
    }
    node.kind = NamedFaces::Kind::object;
    const std::vector<Vector3> points = std::exchange(faces.vertices, {});
    const std::size_t count = faces.face_count();
    std::size_t used = 0;
    for (const SlicerVolume& volume : described.volumes) {
      if (!volume.triangles) continue;
      const std::size_t begin = volume.triangles->first;
      const std::size_t end = std::size_t{volume.triangles->second} + 1;
      used += end - begin;
      if (begin >= end || end > count || used > count) {
        target.part.file.fail(
            element, fmt::format("the slicer's volumes do not fit its {} triangles", count));
      }
      const auto range = [&] {
        return Node{.children = {share_faces(points, faces_between(faces, begin, end))}};
      };
      add_volume(&volume, range, node, object);
    }
    if (used > 0 && used < count) {
      note_incomplete(result_, "skipped_geometry",
                      "triangles that are in none of the slicer's volumes were left out");
    }
    if (used > 0) return;
    const auto all = [&] { return Node{.children = {share_faces(points, std::move(faces))}}; };
    add_volume(described.component(0, target.id), all, node, object);
  }

  /// Triangles without their vertices. Their names are in the order of the faces.
  static Mesh faces_between(const Mesh& all, std::size_t begin, std::size_t end) {
    Mesh some{.corners = {all.corners.begin() + 3 * begin, all.corners.begin() + 3 * end}};
    const auto within = [&](std::size_t face) {
      return static_cast<std::uint32_t>(std::clamp(face, begin, end) - begin);
    };
    for (auto named = std::ranges::upper_bound(all.names, begin, {}, &NamedFaces::end);
         named != all.names.end() && named->begin < end; ++named) {
      some.names.push_back({named->name, within(named->begin), within(named->end), named->kind});
    }
    return some;
  }

  void add_components(const Target& target, const SlicerObject& described, std::size_t depth,
                      Node& node, ReadObject& object) {
    std::size_t position = 0;
    const ReadObject* last = nullptr;
    for (const Element component : target.element().child("components").children("component")) {
      const auto read = [&] {
        last = &read_object(target_of(target.part, component), depth + 1);
        return placed(target.part, component, last->node);
      };
      const SlicerVolume* volume =
          described.component(position++, target.part.file.index(component, "objectid"));
      add_volume(volume, read, node, object);
      if (volume == nullptr && last->node) object.within.push_back(&last->settings);
    }
    // That is how PrusaSlicer writes every instance after the first.
    if (position == 1 && described.volumes.empty() && object.settings.empty())
      object.original = last->original != nullptr ? last->original : last;
  }

  std::vector<PrintedItem> printed_items() const {
    std::vector<PrintedItem> items;
    items.reserve(items_.size());
    for (const auto& [object, node] : items_)
      items.push_back({&object->settings, object->within, enclosed_volume(*node)});
    // Cura's modifiers belong to no one object.
    if (!items.empty() && !cura_modifiers_.empty()) {
      std::vector<const SettingMap*>& within = items.front().within;
      if (within.empty()) within.push_back(items.front().settings);
      within.insert(within.end(), cura_modifiers_.begin(), cura_modifiers_.end());
    }
    return items;
  }

  void note_placement() {
    if (project_.plates > 1) {
      note_once(result_, "several_plates",
                fmt::format("the objects of all {} plates were read, each where it lies",
                            project_.plates));
    }
    // Only a whole project has a plate, and not every 3MF.
    if (!result_.print_settings) return;
    double depth = 0;
    for (const Vector3& vertex : result_.vertices) depth = std::max(depth, -vertex.z());
    depth *= 1000 * metres_per(*result_.units);
    if (depth < 0.01) return;
    note_once(result_, "below_plate",
              fmt::format("an object reaches {:.3g} mm below the plate; the slicer does not print "
                          "that, but it was read",
                          depth));
  }

  ZipArchive& archive_;
  std::map<std::string, ModelPart> parts_;
  ModelPart& root_;
  SlicerProject project_;
  Mesh result_;
  std::map<Element, ReadObject> objects_;
  std::vector<std::pair<const ReadObject*, NodePtr>> items_;
  std::vector<const SettingMap*> cura_modifiers_;
  UnprintedVolumes unprinted_;
};

}  // namespace

std::string find_3mf_model(ZipArchive& archive) {
  if (archive.has("_rels/.rels")) {
    const XmlFile relations(archive.unpack("_rels/.rels"), "_rels/.rels");
    for (const Element relation : relations.root().children("Relationship")) {
      if (std::string_view(relation.attribute("Type").value()).ends_with("/3dmodel")) {
        return relation.attribute("Target").value();
      }
    }
  }
  return archive.has("3D/3dmodel.model") ? "3D/3dmodel.model" : "";
}

Model read_3mf(ZipArchive& archive, const std::string& root_model) {
  return PackageReader(archive, root_model).read();
}

}  // namespace inertia::reading
