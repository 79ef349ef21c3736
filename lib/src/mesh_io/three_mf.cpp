#include "mesh_io/three_mf.hpp"

#include <map>
#include <sstream>
#include <utility>

#include "io/text.hpp"
#include "mesh_io/graph.hpp"
#include "mesh_io/xml.hpp"

namespace inertia::reading {
namespace {

/// One model file of a package.
struct ModelPart {
  ModelPart(ZipArchive& archive, const std::string& name) : file(archive.unpack(name), name) {
    if (file.root().name() != std::string_view("model")) file.fail(file.root(), "expected <model>");
    check_extensions();
    for (const Element resource : file.root().child("resources").children()) {
      const std::string_view kind = resource.name();
      if (kind == "object" && !objects.emplace(file.index(resource, "id"), resource).second) {
        file.fail(resource, "two objects have the id " + quote(resource.attribute("id").value()));
      }
      if (kind != "basematerials") continue;
      std::uint32_t index = 0;
      for (const Element base : resource.children("base")) {
        materials[{file.index(resource, "id"), index++}] = base.attribute("name").value();
      }
    }
  }

  void check_extensions() const {
    std::istringstream prefixes(file.root().attribute("requiredextensions").value());
    for (std::string prefix; prefixes >> prefix;) {
      std::string_view uri = file.root().attribute(("xmlns:" + prefix).c_str()).value();
      if (mentions(uri, "/production/") || mentions(uri, "/material/") ||
          mentions(uri, "/trianglesets/")) {
        continue;
      }
      if (uri.starts_with("http://")) uri.remove_prefix(uri.find('/', 7) + 1);
      file.fail(file.root(),
                "the required extension " + quote(uri.empty() ? prefix : uri) + " cannot be read",
                ErrorCode::unsupported_format);
    }
  }

  Unit unit() const {
    using enum Unit;
    const std::string_view name = file.root().attribute("unit").as_string("millimeter");
    for (const auto& [known, value] : {std::pair{"micron", micrometre},
                                       {"millimeter", millimetre},
                                       {"centimeter", centimetre},
                                       {"inch", inch},
                                       {"foot", foot},
                                       {"meter", metre}}) {
      if (name == known) return value;
    }
    file.fail(file.root(), "unknown unit " + quote(name));
  }

  XmlFile file;
  std::map<std::uint32_t, Element> objects;
  /// By the group's id and the index in it.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string_view> materials;
  std::map<std::uint32_t, NodePtr> nodes;
};

class PackageReader {
 public:
  explicit PackageReader(ZipArchive& archive) : archive_(archive) {}

  Mesh read(const std::string& root_model) && {
    ModelPart& root = part_named(root_model);
    result_.units = root.unit();
    result_.up = UpAxis::z;
    Node build;
    for (const Element item : root.file.root().child("build").children("item")) {
      build.children.push_back(read_reference(root, item, 0));
    }
    if (build.children.empty())
      root.file.fail(root.file.root(), "the build has no items", ErrorCode::no_solid);
    flatten(share(std::move(build)), result_);
    check_slicer_settings();
    for (const auto& [name, part] : parts_) {
      if (!part.file.had_decimal_commas()) continue;
      note_once(result_, "decimal_commas", "commas in numbers were read as decimal points");
    }
    return std::move(result_);
  }

 private:
  ModelPart& part_named(const std::string& name) {
    return parts_.try_emplace(name, archive_, name).first->second;
  }

  /// Slicers store volumes that are not printed as ordinary meshes, and say so only here.
  void check_slicer_settings() {
    for (const char* name : {"Metadata/Slic3r_PE_model.config", "Metadata/model_settings.config"}) {
      if (!archive_.has(name)) continue;
      const std::string settings = archive_.unpack(name);
      for (const char* kind :
           {"NegativeVolume", "ParameterModifier", "SupportBlocker", "SupportEnforcer",
            "negative_part", "modifier_part", "support_blocker", "support_enforcer"}) {
        if (settings.find('"' + std::string(kind) + '"') == std::string::npos) continue;
        note_once(result_, "slicer_volumes",
                  "a slicer's modifiers or negative volumes may have been read as solid; export "
                  "the model without them");
      }
    }
  }

  /// A build item or a component.
  NodePtr read_reference(ModelPart& part, Element reference, std::size_t depth) {
    check_depth(depth);
    ModelPart* owner = &part;
    for (const pugi::xml_attribute attribute : reference.attributes()) {
      if (std::string_view(attribute.name()).ends_with(":path") && *attribute.value() != '\0') {
        owner = &part_named(attribute.value());
      }
    }
    if (owner->unit() != result_.units) {
      owner->file.fail(owner->file.root(), "the unit differs from that of the root model",
                       ErrorCode::unsupported_format);
    }
    const std::uint32_t id = part.file.index(reference, "objectid");
    if (!owner->objects.contains(id)) {
      part.file.fail(reference, "there is no object with the id " + std::to_string(id));
    }
    Node node{.children = {read_object(*owner, id, depth)}};
    if (const char* transform = reference.attribute("transform").value(); *transform != '\0') {
      const std::vector<double> v = part.file.numbers(reference, transform, 12);
      node.placement.affine() = Eigen::Matrix<double, 3, 4>::Map(v.data());
    }
    return share(std::move(node));
  }

  NodePtr read_object(ModelPart& part, std::uint32_t id, std::size_t depth) {
    if (const auto known = part.nodes.find(id); known != part.nodes.end()) return known->second;
    const Element object = part.objects.at(id);
    const std::string_view type = object.attribute("type").value();
    if (type == "support" || type == "solidsupport") {
      note_once(result_, "skipped_geometry", "support structures were left out");
      return nullptr;
    }
    Node node{.name = object.attribute("name").value()};
    for (const Element child : object.children()) {
      const std::string_view kind = child.name();
      if (kind == "mesh") {
        node.kind = NamedFaces::Kind::object;
        node.children.push_back(read_faces(part, object, child));
      } else if (kind == "booleanshape" || kind == "displacementmesh" || kind == "levelset") {
        part.file.fail(child, "only meshes and components can be read",
                       ErrorCode::unsupported_format);
      }
    }
    for (const Element component : object.child("components").children("component")) {
      node.children.push_back(read_reference(part, component, depth + 1));
    }
    return part.nodes[id] = share(std::move(node));
  }

  static NodePtr read_faces(ModelPart& part, Element object, Element mesh) {
    XmlFile& file = part.file;
    for (const char* extension : {"beamlattice", "mirrormesh"}) {
      if (const Element other = mesh.child(extension)) {
        file.fail(other, "only triangles can be read", ErrorCode::unsupported_format);
      }
    }
    std::vector<Vector3> points;
    for (const Element v : mesh.child("vertices").children("vertex")) {
      const Vector3 point{file.number(v, "x"), file.number(v, "y"), file.number(v, "z")};
      points.push_back(point);
    }
    Mesh faces;
    const std::uint32_t group = file.index(object, "pid", 0);
    const std::uint32_t index = file.index(object, "pindex", 0);
    for (const Element t : mesh.child("triangles").children("triangle")) {
      const auto face = static_cast<std::uint32_t>(faces.face_count());
      faces.add_face({file.index(t, "v1"), file.index(t, "v2"), file.index(t, "v3")});
      if (part.materials.empty()) continue;
      const auto material =
          part.materials.find({file.index(t, "pid", group), file.index(t, "p1", index)});
      if (material == part.materials.end() || material->second.empty()) continue;
      const std::string_view name = material->second.substr(0, 256);
      if (faces.names.empty() || faces.names.back().end != face ||
          faces.names.back().name != name) {
        faces.names.push_back({std::string(name), face, face, NamedFaces::Kind::material});
      }
      ++faces.names.back().end;
    }
    return share_faces(points, std::move(faces));
  }

  ZipArchive& archive_;
  Mesh result_;
  std::map<std::string, ModelPart> parts_;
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

Mesh read_3mf(ZipArchive& archive, const std::string& root_model) {
  return PackageReader(archive).read(root_model);
}

}  // namespace inertia::reading
