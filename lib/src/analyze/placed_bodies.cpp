#include "analyze/placed_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "mesh_io/cad_graph.hpp"

namespace inertia {
namespace {

using reading::Node;
using reading::NodePtr;
using reading::Placement;

constexpr std::size_t most_bodies = 100'000;

void check_body_count(std::size_t count) {
  if (count <= most_bodies) return;
  throw Error(ErrorCode::out_of_range,
              fmt::format("the file has more bodies than the limit of {}", most_bodies));
}

/// A linear map is `turn * stretch`.
struct TurnedStretch {
  Matrix3 turn = Matrix3::Identity();
  Matrix3 stretch = Matrix3::Identity();
};

/// A matrix does not say which axis it mirrors: that is the one which leaves the least turn.
TurnedStretch decomposed(const Node& node) {
  const Matrix3 map = node.placement.linear();
  if (!std::isnormal(map.determinant())) return {.stretch = map};
  if (node.scale) {
    return {map * node.scale->cwiseInverse().asDiagonal(), node.scale->asDiagonal()};
  }
  Matrix3 turn;
  turn.col(0) = map.col(0).normalized();
  turn.col(2) = map.col(0).cross(map.col(1)).normalized();
  turn.col(1) = turn.col(2).cross(turn.col(0));
  if (map.determinant() < 0) {
    turn.col(2) *= -1;
    Eigen::Index axis = 0;
    turn.diagonal().minCoeff(&axis);
    turn.col(axis) *= -1;
  }
  return {turn, turn.transpose() * map};
}

TurnedStretch operator*(const TurnedStretch& outer, const TurnedStretch& inner) {
  const bool is_uniform = outer.stretch == outer.stretch(0, 0) * Matrix3::Identity();
  const Matrix3 carried =
      is_uniform ? outer.stretch : Matrix3(inner.turn.transpose() * outer.stretch * inner.turn);
  return {outer.turn * inner.turn, carried * inner.stretch};
}

class BodyFinder {
 public:
  explicit BodyFinder(const Vector3& scale) : outermost_(Eigen::Scaling(scale)) {}

  PlacedBodies find(const Node& root) && {
    check_body_count(root.size.bodies);
    collect_names(root);
    visit(root, outermost_, {.stretch = outermost_.linear()}, no_index);
    std::stable_sort(found_.bodies.begin(), found_.bodies.end(),
                     [](const PlacedBody& a, const PlacedBody& b) { return a.number < b.number; });
    return std::move(found_);
  }

 private:
  void collect_names(const Node& node) {
    if (node.is_negative || !named_.insert(&node).second) return;
    found_.names.add(node.name, node.kind, node.is_shared);
    found_.names.add(node.mesh);
    for (const NodePtr& child : node.children) collect_names(*child);
  }

  void visit(const Node& node, const Placement& outer, const TurnedStretch& above, Index label) {
    const Placement world = outer * node.placement;
    const TurnedStretch frame = above * decomposed(node);
    if (!node.name.empty()) {
      found_.labels.push_back({node.name, node.is_shared, label});
      label = static_cast<Index>(found_.labels.size() - 1);
    }
    const auto is_own = [&](const NodePtr& child) {
      return node.is_whole || child->size.bodies == 0;
    };
    Node own;
    std::ranges::copy_if(node.children, std::back_inserter(own.children), is_own);
    if (!own.children.empty()) add_body(node, std::move(own), world, frame, label);
    for (const NodePtr& child : node.children) {
      if (!is_own(child)) visit(*child, world, frame, label);
    }
  }

  void add_body(const Node& node, Node own, const Placement& world, const TurnedStretch& frame,
                Index label) {
    const Node& first = *own.children.front();
    // A scale of zero is how exporters hide a node.
    if (!first.is_in_world && world.linear().isZero(0)) return;
    PlacedBody body{.name = node.name,
                    .number = node.number,
                    .label = label,
                    .pose = {world.translation(), Quaternion(frame.turn).normalized()},
                    .scale = frame.stretch,
                    .rounding = node.rounding};
    if (body.name.empty() && first.kind != NamedFaces::Kind::material) body.name = first.name;
    if (body.name.empty() && !node.number && label != no_index)
      body.name = found_.labels[label].name;
    body.frame_from_shape.linear() = frame.stretch;
    if (first.is_in_world) {
      body.frame_from_shape.linear() = frame.turn.transpose() * outermost_.linear();
      body.frame_from_shape.translation() = -(frame.turn.transpose() * world.translation());
    }
    const auto [shape, is_new] = shapes_.try_emplace(likeness_of(own), found_.shapes.size());
    own.mesh.cad = first.mesh.cad;
    if (is_new) found_.shapes.push_back(reading::share(std::move(own)));
    body.shape = shape->second;
    found_.bodies.push_back(std::move(body));
    check_body_count(found_.bodies.size());
  }

  /// Equal for nodes that put the same faces, under the same names, in the same places.
  Index likeness_of(const Node& node) {
    const void* faces = node.mesh.corners.empty() ? nullptr : &node.mesh;
    std::string key =
        fmt::format("{} {:d} {}", faces, node.is_negative, static_cast<int>(node.kind));
    key.append(reinterpret_cast<const char*>(node.placement.data()), 16 * sizeof(double));
    for (const NodePtr& child : node.children) {
      auto known = likenesses_.find(child.get());
      if (known == likenesses_.end())
        known = likenesses_.emplace(child.get(), likeness_of(*child)).first;
      key += std::to_string(known->second) + ' ';
    }
    return keys_.try_emplace(key + ':' + node.name, keys_.size()).first->second;
  }

  Placement outermost_;
  PlacedBodies found_;
  std::set<const Node*> named_;
  std::map<const Node*, Index> likenesses_;
  std::map<std::string, Index> keys_;
  /// By likeness.
  std::map<Index, Index> shapes_;
};

/// The objects of a mesh, or else its groups. Faces with one name are one body wherever they are.
PlacedBodies bodies_by_name(const Mesh& mesh, const Vector3& scale) {
  const bool has_objects =
      std::ranges::count(mesh.names, NamedFaces::Kind::object, &NamedFaces::kind) > 0;
  const auto kind = has_objects ? NamedFaces::Kind::object : NamedFaces::Kind::group;
  // The first name of a face in several groups is the whole line.
  std::vector<const NamedFaces*> name_of(mesh.face_count());
  for (const NamedFaces& faces : mesh.names) {
    if (faces.kind == kind && faces.begin < faces.end && name_of[faces.begin] == nullptr)
      std::fill(name_of.begin() + faces.begin, name_of.begin() + faces.end, &faces);
  }
  PlacedBodies found;
  found.names.add(mesh);
  std::map<std::string, Index> numbers;
  std::vector<Index> body_of(name_of.size());
  for (std::size_t f = 0; f < name_of.size(); ++f) {
    if (f > 0 && name_of[f] == name_of[f - 1]) {
      body_of[f] = body_of[f - 1];
      continue;
    }
    const auto [entry, is_new] =
        numbers.try_emplace(name_of[f] != nullptr ? name_of[f]->name : "", numbers.size());
    body_of[f] = entry->second;
    if (!is_new) continue;
    found.bodies.push_back({.name = entry->first,
                            .shape = entry->second,
                            .scale = scale.asDiagonal(),
                            .frame_from_shape = Placement(Eigen::Scaling(scale))});
    check_body_count(found.bodies.size());
  }
  for (Mesh& faces : split_faces(mesh, body_of, static_cast<Index>(numbers.size())))
    found.shapes.push_back(reading::share({.mesh = std::move(faces)}));
  return found;
}

}  // namespace

PlacedBodies placed_bodies(const reading::Model& model, const Vector3& scale) {
  if (model.mesh.cad) return BodyFinder(scale).find(*graph_of_cad(*model.mesh.cad));
  return model.root ? BodyFinder(scale).find(*model.root) : bodies_by_name(model.mesh, scale);
}

}  // namespace inertia
