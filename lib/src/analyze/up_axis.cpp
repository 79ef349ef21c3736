#include "analyze/up_axis.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include "mesh_io/cad_model.hpp"

namespace inertia {

UpAxis parse_up_axis(std::string_view name) {
  if (name == "y") return UpAxis::y;
  if (name == "z") return UpAxis::z;
  throw Error(ErrorCode::invalid_argument,
              "the up axis must be y or z, not '" + std::string(name) + "'");
}

Matrix3 up_turn(std::optional<UpAxis> from, UpAxis up) {
  const Mesh axes{.vertices = {Vector3::UnitX(), Vector3::UnitY(), Vector3::UnitZ()}, .up = from};
  const std::vector<Vector3> turned = turned_up(axes, up).vertices;
  Matrix3 turn;
  turn << turned[0], turned[1], turned[2];
  return turn;
}

Mesh turned_up(Mesh mesh, UpAxis up) {
  const bool to_z = up == UpAxis::z;
  if (!mesh.up) {
    mesh.findings.push_back(
        {"up_assumed", std::string("the file states no up axis; it was turned from ") +
                           (to_z ? "y up to z up" : "z up to y up")});
  }
  const UpAxis from = mesh.up.value_or(to_z ? UpAxis::y : UpAxis::z);
  mesh.up = up;
  if (from == up) return mesh;
  const auto turn = [&](Vector3& v) {
    // By way of y up.
    if (from == UpAxis::x) v = Vector3(-v.y(), v.x(), v.z());
    if (from == UpAxis::z) v = Vector3(v.x(), v.z(), -v.y());
    if (to_z) v = Vector3(v.x(), -v.z(), v.y());
  };
  std::ranges::for_each(mesh.vertices, turn);
  for (NegativeVolume& negative : mesh.negative_volumes)
    std::ranges::for_each(negative.vertices, turn);
  if (!mesh.cad) return mesh;
  const auto model = std::make_shared<CadModel>(*mesh.cad);
  for (CadNode& node : model->nodes) {
    for (int i = 0; i < 4; ++i) {
      Vector3 column = node.placement.matrix().col(i).head<3>();
      turn(column);
      node.placement.matrix().col(i).head<3>() = column;
    }
  }
  mesh.cad = model;
  return mesh;
}

}  // namespace inertia
