#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mesh_io/graph.hpp"
#include "mesh_io/xml.hpp"

namespace inertia::reading {

/// The elements of a COLLADA document that others refer to, and the faces of its geometries.
class ColladaLibrary {
 public:
  struct Primitive {
    /// The symbol that an instance binds to a material.
    std::string material;
    NodePtr faces;
  };

  /// Findings go to `result`.
  ColladaLibrary(XmlFile& file, std::size_t bytes, Mesh& result);

  /// The element named `kind` that a URL such as "#id" means; null if there is none.
  Element find(std::string_view url, std::string_view kind) const;
  /// The same for an attribute of `from`, but it must exist.
  Element follow(Element from, const char* attribute, std::string_view kind) const;

  const std::vector<Primitive>& primitives_of(Element geometry);

  /// The unit of the lengths in an element, in metres: that of the nearest <asset> that states one,
  /// from the element up through the document. What instances the element has no say.
  double metres_in(Element element);
  /// The same in the document's unit.
  double scale_in(Element element);

 private:
  /// Where the position's index is among those of one corner.
  struct Layout {
    Element source;
    std::size_t offset = 0;
    std::size_t stride = 1;
  };

  Layout layout_of(Element primitive) const;
  const std::vector<Vector3>& points_of(Element source);
  std::vector<std::uint32_t> corners_in(Element list, const Layout& layout);
  void add_polygon(Mesh& faces, std::span<const std::uint32_t> corners);
  void add_polylist(Mesh& faces, Element primitive, std::span<const std::uint32_t> corners);
  void add_holed_polygon(Mesh& faces, Element polygon, const Layout& layout);
  NodePtr read_primitive(Element primitive);

  XmlFile& file_;
  Mesh& result_;
  Allowance allowance_;
  /// By element name and id: exporters give one id to elements of different kinds.
  std::map<std::pair<std::string_view, std::string_view>, Element> ids_;
  std::map<Element, double> metres_;
  std::map<Element, std::vector<Vector3>> points_;
  std::map<Element, std::vector<Primitive>> primitives_;
};

}  // namespace inertia::reading
