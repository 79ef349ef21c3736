#include "mesh_io/three_mf_part.hpp"

#include <sstream>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

void check_extensions(const XmlFile& file) {
  std::istringstream prefixes(file.root().attribute("requiredextensions").value());
  for (std::string prefix; prefixes >> prefix;) {
    std::string_view uri = namespace_of(file.root(), prefix);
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

/// `qualified` is the name of `element` or of one of its attributes.
bool is_of_extension(Element element, std::string_view qualified, std::string_view name,
                     std::string_view extension) {
  const std::size_t colon = qualified.find(':');
  if (colon == std::string_view::npos || qualified.substr(colon + 1) != name) return false;
  const std::string_view uri = namespace_of(element, qualified.substr(0, colon));
  return uri.empty() || mentions(uri, extension);
}

/// Shapes that are more than the triangles of a mesh.
void refuse_other_shapes(const XmlFile& file, Element object) {
  for (const Element holder : {object, object.child("mesh")}) {
    for (const char* name :
         {"booleanshape", "displacementmesh", "levelset", "beamlattice", "mirrormesh"}) {
      for (const Element other :
           {holder.child(name), extension_child(holder, name, "/3dmanufacturing/"),
            extension_child(holder, name, "3mf.io/")}) {
        if (!other) continue;
        file.fail(other, "only triangles and components can be read",
                  ErrorCode::unsupported_format);
      }
    }
  }
}

}  // namespace

Element extension_child(Element parent, std::string_view name, std::string_view extension) {
  return parent.find_child(
      [&](Element child) { return is_of_extension(child, child.name(), name, extension); });
}

pugi::xml_attribute extension_attribute(Element element, std::string_view name,
                                        std::string_view extension) {
  return element.find_attribute([&](pugi::xml_attribute attribute) {
    return is_of_extension(element, attribute.name(), name, extension);
  });
}

ModelPart::ModelPart(ZipArchive& archive, const std::string& name)
    : file(archive.unpack(name), name, "/3dmanufacturing/core/") {
  if (file.root().name() != std::string_view("model")) file.fail(file.root(), "expected <model>");
  check_extensions(file);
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

Unit ModelPart::unit() const {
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

Mesh ModelPart::triangles_of(Element object) {
  refuse_other_shapes(file, object);
  const Element mesh = object.child("mesh");
  Mesh faces;
  if (!mesh) return faces;
  for (const Element v : mesh.child("vertices").children("vertex")) {
    const Vector3 point{file.number(v, "x"), file.number(v, "y"), file.number(v, "z")};
    faces.vertices.push_back(point);
  }
  const std::uint32_t group = file.index(object, "pid", 0);
  const std::uint32_t index = file.index(object, "pindex", 0);
  for (const Element t : mesh.child("triangles").children("triangle")) {
    const auto face = static_cast<std::uint32_t>(faces.face_count());
    faces.add_face({file.index(t, "v1"), file.index(t, "v2"), file.index(t, "v3")});
    if (materials.empty()) continue;
    const auto material = materials.find({file.index(t, "pid", group), file.index(t, "p1", index)});
    if (material == materials.end() || material->second.empty()) continue;
    const std::string_view name = material->second.substr(0, 256);
    if (faces.names.empty() || faces.names.back().end != face || faces.names.back().name != name) {
      faces.names.push_back({std::string(name), face, face, NamedFaces::Kind::material});
    }
    ++faces.names.back().end;
  }
  return faces;
}

}  // namespace inertia::reading
