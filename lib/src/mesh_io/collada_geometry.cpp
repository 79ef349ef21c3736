#include "mesh_io/collada_geometry.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "io/text.hpp"
#include "mesh/outline.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/zip.hpp"

namespace inertia::reading {
namespace {

Element input_of(Element parent, const char* semantic) {
  return parent.find_child_by_attribute("input", "semantic", semantic);
}

/// Twice the loop's area, along its normal.
Vector3 loop_area(std::span<const Vector3> points, std::span<const std::uint32_t> loop) {
  Vector3 sum = Vector3::Zero();
  for (std::size_t i = 2; i < loop.size(); ++i) {
    sum += (points[loop[i - 1]] - points[loop[0]]).cross(points[loop[i]] - points[loop[0]]);
  }
  return sum;
}

/// Where x, y and z are in one record of an accessor. A parameter without a name is skipped.
std::vector<std::size_t> coordinate_columns(Element accessor) {
  std::vector<std::size_t> columns;
  std::size_t column = 0;
  for (const Element parameter : accessor.children("param")) {
    if (parameter.attribute("name") && columns.size() < 3) columns.push_back(column);
    ++column;
  }
  return columns.size() == 3 ? columns : std::vector<std::size_t>{0, 1, 2};
}

}  // namespace

ColladaLibrary::ColladaLibrary(XmlFile& file, std::size_t bytes, Mesh& result)
    : file_(file), result_(result) {
  allowance_.earn(bytes);
  for (const Element element : file.elements_with_id()) {
    const std::string_view kind = element.name();
    const std::string_view id = element.attribute("id").value();
    const auto [known, is_new] = ids_.try_emplace({kind, id}, element);
    if (!is_new && kind == "geometry") {
      note_once(result_, "duplicate_ids",
                "several geometries have the id " + quote(id) + "; the first was used");
    }
  }
}

Element ColladaLibrary::find(std::string_view url, std::string_view kind) const {
  if (url.starts_with('#')) url.remove_prefix(1);
  const std::string decoded = percent_decoded(url);
  for (const std::string_view id : {url, std::string_view(decoded)}) {
    if (const auto found = ids_.find({kind, id}); found != ids_.end()) return found->second;
  }
  return {};
}

Element ColladaLibrary::follow(Element from, const char* attribute, std::string_view kind) const {
  const std::string_view url = from.attribute(attribute).value();
  // Some exporters repeat the ids of sources in every mesh, so the nearest counts.
  if (url.starts_with('#') && (kind == "source" || kind == "vertices" || kind == "float_array")) {
    Element near = from.parent().parent().first_child();
    for (int tries = 0; near && tries < 32; ++tries, near = near.next_sibling()) {
      if (near.name() == kind && near.attribute("id").value() == url.substr(1)) return near;
    }
  }
  if (const Element target = find(url, kind)) return target;
  if (!url.empty() && !url.starts_with('#')) {
    file_.fail(from, quote(url) + " is in another document, and those are not opened",
               ErrorCode::unsupported_format);
  }
  file_.fail(from, fmt::format("there is no <{}> with the id {}", kind, quote(url)));
}

ColladaLibrary::Layout ColladaLibrary::layout_of(Element primitive) const {
  const Element vertex = input_of(primitive, "VERTEX");
  if (!vertex) file_.fail(primitive, "there is no VERTEX input");
  // A mesh has one <vertices>, whatever the input calls it.
  Element vertices = primitive.parent().child("vertices");
  if (!vertices || vertices.next_sibling().name() == std::string_view("vertices")) {
    vertices = follow(vertex, "source", "vertices");
  }
  const Element position = input_of(vertices, "POSITION");
  if (!position) file_.fail(vertices, "there is no POSITION input");
  Layout layout{follow(position, "source", "source"), file_.index(vertex, "offset", 0)};
  for (const Element input : primitive.children("input")) {
    layout.stride = std::max(layout.stride, std::size_t{1} + file_.index(input, "offset", 0));
  }
  return layout;
}

double ColladaLibrary::metres_in(Element element) {
  std::vector<Element> unknown;
  for (; element && !metres_.contains(element); element = element.parent())
    unknown.push_back(element);
  double metres = element ? metres_[element] : 1;
  for (; !unknown.empty(); unknown.pop_back()) {
    if (const Element unit = unknown.back().child("asset").child("unit")) {
      metres = unit.attribute("meter") ? file_.number(unit, "meter") : 1;
      if (!(metres > 1e-30 && metres < 1e30)) file_.fail(unit, "'meter' must be a positive length");
    }
    metres_[unknown.back()] = metres;
  }
  return metres;
}

double ColladaLibrary::scale_in(Element element) {
  const double own = metres_in(element);
  const double whole = metres_in(file_.root());
  // Exporters that hold the unit as a float write 0.01 as 0.009999999776.
  return static_cast<float>(own) == static_cast<float>(whole) ? 1 : own / whole;
}

const std::vector<Vector3>& ColladaLibrary::points_of(Element source) {
  if (const auto known = points_.find(source); known != points_.end()) return known->second;
  const Element accessor = source.child("technique_common").child("accessor");
  Element array = source.child("float_array");
  if (!array) array = source.child("int_array");
  if (!array) array = follow(accessor ? accessor : source, "source", "float_array");
  const std::string text = text_of(array);
  allowance_.spend(text.size());
  const std::vector<double> values = file_.numbers(array, text);
  const std::vector<std::size_t> columns = coordinate_columns(accessor);
  const std::size_t stride = file_.index(accessor, "stride", 3);
  const std::size_t offset = file_.index(accessor, "offset", 0);
  if (stride <= columns[2]) file_.fail(accessor, "a position needs three coordinates");
  // The stated counts are often wrong. An index past the numbers that are there is an error.
  std::vector<Vector3> points;
  for (std::size_t at = offset; at + columns[2] < values.size(); at += stride) {
    points.emplace_back(values[at + columns[0]], values[at + columns[1]], values[at + columns[2]]);
  }
  const double scale = scale_in(source);
  for (Vector3& point : points) point *= scale;
  return points_[source] = std::move(points);
}

std::vector<std::uint32_t> ColladaLibrary::corners_in(Element list, const Layout& layout) {
  const std::vector<std::uint32_t> all = file_.indices(list, text_of(list));
  if (all.size() % layout.stride != 0) {
    file_.fail(list,
               fmt::format("{} indices do not make corners of {} each", all.size(), layout.stride));
  }
  const std::vector<Vector3>& points = points_of(layout.source);
  std::vector<std::uint32_t> corners;
  for (std::size_t at = layout.offset; at < all.size(); at += layout.stride) {
    if (all[at] >= points.size()) {
      file_.fail(list, fmt::format("vertex {} is used, but there are only {}, counted from 0",
                                   all[at], points.size()));
    }
    if (!points[all[at]].allFinite()) {
      file_.fail(layout.source, fmt::format("vertex {} is not finite", all[at]));
    }
    corners.push_back(all[at]);
  }
  return corners;
}

void ColladaLibrary::add_polygon(Mesh& faces, std::span<const std::uint32_t> corners) {
  if (corners.size() >= 3) {
    faces.add_face(corners);
  } else {
    note_once(result_, "short_faces", "faces of fewer than three corners were left out");
  }
}

void ColladaLibrary::add_polylist(Mesh& faces, Element primitive,
                                  std::span<const std::uint32_t> corners) {
  const Element list = primitive.child("vcount");
  const std::vector<std::uint32_t> counts = file_.indices(list, text_of(list));
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  if (total != corners.size()) {
    file_.fail(primitive,
               fmt::format("<vcount> announces {} corners, but <p> has {}", total, corners.size()));
  }
  for (const std::uint32_t count : counts) {
    add_polygon(faces, corners.first(count));
    corners = corners.subspan(count);
  }
}

void ColladaLibrary::add_holed_polygon(Mesh& faces, Element polygon, const Layout& layout) {
  const std::vector<Vector3>& points = points_of(layout.source);
  const std::vector<std::uint32_t> outer = corners_in(polygon.child("p"), layout);
  const Vector3 normal = loop_area(points, outer);
  std::vector<DirectedEdge> edges;
  const auto add_loop = [&](const std::vector<std::uint32_t>& loop) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const std::uint32_t next = loop[(i + 1) % loop.size()];
      if (loop[i] != next) edges.push_back({loop[i], next});
    }
  };
  add_loop(outer);
  for (const Element hole : polygon.children("h")) {
    std::vector<std::uint32_t> loop = corners_in(hole, layout);
    if (loop_area(points, loop).dot(normal) > 0) std::reverse(loop.begin(), loop.end());
    add_loop(loop);
  }
  const bool has_area = normal.allFinite() && (normal.array() != 0).any();
  const auto triangles = has_area ? fill_outline(points, edges, normal) : std::nullopt;
  if (!triangles) file_.fail(polygon, "the polygon has no area, or its holes cross its edges");
  for (std::size_t i = 0; i < triangles->size(); i += 3) {
    faces.add_face(std::span(*triangles).subspan(i, 3));
  }
}

NodePtr ColladaLibrary::read_primitive(Element primitive) {
  const std::string_view kind = primitive.name();
  const std::size_t count = file_.index(primitive, "count", 0);
  if (count == 0 && !primitive.child("p").first_child() && !primitive.child("ph")) return nullptr;
  const Layout layout = layout_of(primitive);
  Mesh faces;
  std::vector<std::uint32_t> joined;
  for (const Element list : primitive.children("p")) {
    const std::vector<std::uint32_t> corners = corners_in(list, layout);
    if (kind == "tristrips") {
      add_strip(faces, corners);
    } else if (kind == "trifans") {
      add_fan(faces, corners);
    } else if (kind == "polygons") {
      add_polygon(faces, corners);
    } else {
      joined.insert(joined.end(), corners.begin(), corners.end());
    }
  }
  if (kind == "polylist") {
    add_polylist(faces, primitive, joined);
  } else if (kind == "triangles") {
    if (joined.size() % 3 != 0) file_.fail(primitive, "the last triangle lacks a corner");
    faces.corners = std::move(joined);
  }
  for (const Element polygon : primitive.children("ph")) add_holed_polygon(faces, polygon, layout);
  if ((kind == "triangles" || kind == "polylist") && faces.face_count() < count) {
    note_incomplete(
        result_, "wrong_count",
        fmt::format("a <{}> counts {} faces, but has {}", kind, count, faces.face_count()));
  }
  return share_faces(points_of(layout.source), std::move(faces));
}

const std::vector<ColladaLibrary::Primitive>& ColladaLibrary::primitives_of(Element geometry) {
  const auto [entry, is_new] = primitives_.try_emplace(geometry);
  std::vector<Primitive>& primitives = entry->second;
  if (is_new) {
    for (const char* kind : {"brep", "convex_mesh"}) {
      if (const Element other = geometry.child(kind)) {
        file_.fail(other, "only <mesh> geometry can be read", ErrorCode::unsupported_format);
      }
    }
    for (const Element child : geometry.child("mesh").children()) {
      const std::string_view kind = child.name();
      if (kind == "triangles" || kind == "polylist" || kind == "polygons" || kind == "tristrips" ||
          kind == "trifans") {
        primitives.push_back({child.attribute("material").value(), read_primitive(child)});
      }
    }
  }
  // Every instance makes a node for each primitive, which weighs as much as many numbers.
  allowance_.spend(8 * primitives.size());
  return primitives;
}

}  // namespace inertia::reading
