#include "mesh_io/collada.hpp"

#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include <fmt/core.h>

#include "io/text.hpp"
#include "mesh_io/collada_geometry.hpp"

namespace inertia::reading {
namespace {

std::string name_or_id(Element element) {
  const std::string name = element.attribute("name").value();
  return name.empty() ? element.attribute("id").value() : name;
}

/// Quarter turns are exact, so that faces which touch in the model still touch.
Matrix3 rotation_by_degrees(const Vector3& axis, double degrees) {
  if ((axis.array() == 0).all()) return Matrix3::Identity();
  const Vector3 u = axis.stableNormalized();
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const bool quarters = std::fmod(degrees, 90) == 0;
  const double c = quarters ? std::round(std::cos(radians)) : std::cos(radians);
  const double s = quarters ? std::round(std::sin(radians)) : std::sin(radians);
  Matrix3 cross;
  cross << 0, -u.z(), u.y(), u.z(), 0, -u.x(), -u.y(), u.x(), 0;
  return c * Matrix3::Identity() + s * cross + (1 - c) * u * u.transpose();
}

class ColladaReader {
 public:
  ColladaReader(std::string_view content, const std::string& entry)
      : file_(content, entry, "colladaschema"), library_(file_, content.size(), result_) {}

  Model read() && {
    const Element asset = file_.root().child("asset");
    metres_ = library_.metres_in(file_.root());
    const std::string up = text_of(asset.child("up_axis"));
    result_.up = mentions(up, "z_up") ? UpAxis::z : mentions(up, "x_up") ? UpAxis::x : UpAxis::y;
    const Placement unit(Eigen::Scaling(take_unit(result_, metres_)));
    NodePtr root = share({.placement = unit, .children = read_roots()});
    if (file_.had_decimal_commas()) {
      note_once(result_, "decimal_commas", "commas in numbers were read as decimal points");
    }
    return {std::move(result_), std::move(root)};
  }

 private:
  /// Of a transform that `element` states, only the shift is a length.
  Placement in_document_unit(Placement placement, Element element) {
    placement.translation() *= library_.scale_in(element);
    return placement;
  }

  std::vector<NodePtr> read_roots() {
    const Element root = file_.root();
    const Element chosen = root.child("scene").child("instance_visual_scene");
    const Element scene = chosen ? library_.follow(chosen, "url", "visual_scene")
                                 : root.child("library_visual_scenes").child("visual_scene");
    if (!chosen && scene.next_sibling("visual_scene")) {
      note_once(result_, "scene_assumed", "no scene is the default; the first was read");
    }
    if (scene) return read_children(scene, 0);
    std::vector<NodePtr> geometries;
    for (const Element library : root.children("library_geometries")) {
      for (const Element geometry : library.children("geometry")) {
        geometries.push_back(share({.children = {read_geometry(geometry, {})}, .is_body = true}));
      }
    }
    note_once(result_, "scene_assumed", "there is no scene; each geometry was read once, unmoved");
    return geometries;
  }

  Placement read_matrix(Element element) {
    const std::vector<double> v = file_.numbers(element, text_of(element), 16);
    const Eigen::Matrix4d matrix = Eigen::Matrix4d::Map(v.data()).transpose();
    if ((matrix.row(3) - Eigen::RowVector4d::UnitW()).cwiseAbs().maxCoeff() > 1e-5) {
      file_.fail(element, "the last row must be 0 0 0 1");
    }
    Placement placement(matrix);
    placement.makeAffine();
    return placement;
  }

  /// The frame of a camera at the eye, which looks along its -z with y as near to up as can be.
  Placement read_lookat(Element element) {
    const std::vector<double> v = file_.numbers(element, text_of(element), 9);
    const Vector3 eye(v.data());
    const Vector3 back = (eye - Vector3(&v[3])).normalized();
    const Vector3 right = Vector3(&v[6]).cross(back).normalized();
    Placement placement = Placement::Identity();
    placement.affine() << right, back.cross(right), back, eye;
    return placement;
  }

  /// RenderMan's skew: points shift along the second axis, so that the first turns by the angle.
  /// A point at distance d across and height d tan(before) has to rise to d tan(after).
  Placement read_skew(Element element) {
    const std::vector<double> v = file_.numbers(element, text_of(element), 7);
    Placement placement = Placement::Identity();
    if (v[0] == 0) return placement;
    const Vector3 turned(&v[1]);
    const Vector3 along = Vector3(&v[4]).normalized();
    const Vector3 across = turned - turned.dot(along) * along;
    const double before = std::atan2(turned.dot(along), across.norm());
    const double after = before + v[0] * std::numbers::pi / 180;
    if (across.norm() == 0 || std::abs(after) >= std::numbers::pi / 2) {
      file_.fail(element, "no skew has this angle and these axes");
    }
    placement.linear() +=
        (std::tan(after) - std::tan(before)) * along * across.normalized().transpose();
    return placement;
  }

  Placement read_transforms(Element node) {
    Placement placement = Placement::Identity();
    for (const Element step : node.children()) {
      const std::string_view kind = step.name();
      const auto numbers = [&](std::size_t n) { return file_.numbers(step, text_of(step), n); };
      if (kind == "matrix") placement = placement * read_matrix(step);
      if (kind == "lookat") placement = placement * read_lookat(step);
      if (kind == "skew") placement = placement * read_skew(step);
      if (kind == "translate") placement.translate(Vector3(numbers(3).data()));
      if (kind == "scale") placement.scale(Vector3(numbers(3).data()));
      if (kind == "rotate") {
        const std::vector<double> v = numbers(4);
        placement.rotate(rotation_by_degrees(Vector3(v.data()), v[3]));
      }
    }
    return placement;
  }

  /// The <scale> that acts first, if all the other transforms are rigid.
  std::optional<Vector3> last_scale(Element node) {
    std::optional<Vector3> scale;
    for (const Element step : node.children()) {
      const std::string_view kind = step.name();
      const bool turns = kind == "rotate" || kind == "lookat" || kind == "scale";
      if (kind == "matrix" || kind == "skew" || (scale && turns)) return std::nullopt;
      if (kind == "scale") scale = Vector3(file_.numbers(step, text_of(step), 3).data());
    }
    return scale.value_or(Vector3::Ones());
  }

  NodePtr read_geometry(Element geometry, Element instance) {
    std::map<std::string, std::string> materials;
    for (const Element bound : instance.child("bind_material").child("technique_common")) {
      materials[bound.attribute("symbol").value()] =
          name_or_id(library_.find(bound.attribute("target").value(), "material"));
    }
    Node node{.name = name_or_id(geometry), .is_shared = true};
    for (const auto& [symbol, faces] : library_.primitives_of(geometry)) {
      const std::string& material = materials[symbol];
      node.children.push_back(share({.name = material.empty() ? symbol : material,
                                     .kind = NamedFaces::Kind::material,
                                     .children = {faces}}));
    }
    return share(std::move(node));
  }

  NodePtr read_controller(Element controller, Element instance, std::size_t depth) {
    check_depth(depth);
    const Element skin = controller.child("skin");
    const Element rule = skin ? skin : controller.child("morph");
    if (!rule) file_.fail(controller, "there is neither a <skin> nor a <morph>");
    note_once(result_, "pose_ignored",
              quote(name_or_id(controller)) +
                  " is a skin or a morph; its shape at rest was read, not its pose");
    Node node;
    if (const Element shape = skin.child("bind_shape_matrix"))
      node.placement = in_document_unit(read_matrix(shape), skin);
    const Element inner = library_.find(rule.attribute("source").value(), "controller");
    node.children = {inner && inner != controller
                         ? read_controller(inner, instance, depth + 1)
                         : read_geometry(library_.follow(rule, "source", "geometry"), instance)};
    return share(std::move(node));
  }

  std::vector<NodePtr> read_children(Element parent, std::size_t depth) {
    std::vector<NodePtr> children;
    for (const Element child : parent.children()) {
      const std::string_view kind = child.name();
      if (kind == "node") {
        children.push_back(read_node(child, depth + 1));
      } else if (kind == "instance_node") {
        const Element scene = library_.find(child.attribute("url").value(), "visual_scene");
        const Element node = library_.find(child.attribute("url").value(), "node");
        children.push_back(
            read_node(scene && !node ? scene : library_.follow(child, "url", "node"), depth + 1));
      } else if (kind == "instance_geometry") {
        children.push_back(read_geometry(library_.follow(child, "url", "geometry"), child));
      } else if (kind == "instance_controller") {
        children.push_back(read_controller(library_.follow(child, "url", "controller"), child, 0));
      }
    }
    std::erase(children, nullptr);
    return children;
  }

  NodePtr read_node(Element element, std::size_t depth) {
    if (const auto known = nodes_.find(element); known != nodes_.end()) return known->second;
    check_depth(depth);
    Node node{.name = name_or_id(element), .children = read_children(element, depth)};
    // What is wrong with the place of a camera or a light does not matter.
    if (!node.children.empty()) {
      node.placement = in_document_unit(read_transforms(element), element);
      node.scale = last_scale(element);
    }
    if (element.child("instance_geometry") || element.child("instance_controller")) {
      node.kind = NamedFaces::Kind::object;
      node.is_body = true;
    }
    return nodes_[element] = share(std::move(node));
  }

  Mesh result_;
  XmlFile file_;
  ColladaLibrary library_;
  double metres_ = 1;
  std::map<Element, NodePtr> nodes_;
};

}  // namespace

Model read_collada(std::string_view content, const std::string& entry) {
  return ColladaReader(content, entry).read();
}

}  // namespace inertia::reading
