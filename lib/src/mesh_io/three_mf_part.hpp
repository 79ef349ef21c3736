#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mesh_io/graph.hpp"
#include "mesh_io/xml.hpp"
#include "mesh_io/zip.hpp"

namespace inertia::reading {

/// One model file of a 3MF package.
struct ModelPart {
  ModelPart(ZipArchive& archive, const std::string& name);

  Unit unit() const;
  /// The <mesh> of an object, with all its vertices and the names of its materials.
  Mesh triangles_of(Element object);

  XmlFile file;
  std::map<std::uint32_t, Element> objects;
  /// By the group's id and the index in it.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::string_view> materials;
};

/// An element or an attribute of the extension whose namespace mentions `extension`; null if there
/// is none. A prefix that is not declared is taken to be the extension's.
Element extension_child(Element parent, std::string_view name, std::string_view extension);
pugi::xml_attribute extension_attribute(Element element, std::string_view name,
                                        std::string_view extension);

}  // namespace inertia::reading
