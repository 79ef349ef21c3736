#include "robot_io/derived_mass.hpp"

#include <cmath>

#include "core/tensor.hpp"
#include "core/triangles.hpp"

namespace inertia::robot {
namespace {

// Calls `add(triangle, weight)` for a fan over each face, with the corners less `apex`. A fan's
// triangles take their sign from the face as a whole, so that a concave one comes out right.
template <class Add>
void weigh_faces(const Mesh& mesh, MeshRule rule, const Vector3& apex, const Add& add) {
  std::vector<Triangle> fan;
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    const auto face = mesh.face(i);
    fan.clear();
    Vector3 normal = Vector3::Zero();
    for (std::size_t j = 2; j < face.size(); ++j) {
      fan.push_back({mesh.vertices[face[0]] - apex, mesh.vertices[face[j - 1]] - apex,
                     mesh.vertices[face[j]] - apex});
      normal += normal_of(fan.back());
    }
    for (const Triangle& triangle : fan) {
      const Vector3 own = normal_of(triangle);
      const double sign = own.dot(normal) < 0 ? -1 : 1;
      const double cone = own.dot(centroid_of(triangle)) / 6;
      add(triangle, rule == MeshRule::exact    ? cone
                    : rule == MeshRule::legacy ? sign * std::abs(cone)
                                               : sign * own.norm() / 2);
    }
  }
}

Vector3 mean_of_faces(const Mesh& mesh, MeshRule rule, const Vector3& apex) {
  Vector3 sum = Vector3::Zero();
  double total = 0;
  weigh_faces(mesh, rule, apex, [&](const Triangle& triangle, double weight) {
    sum += weight * centroid_of(triangle);
    total += weight;
  });
  return total > 0 ? Vector3(sum / total) : Vector3::Zero();
}

}  // namespace

DeclaredInertial at_unit_density(const Mesh& mesh, MeshRule rule) {
  const Vector3 middle = mean_of_faces(mesh, MeshRule::shell, Vector3::Zero());
  DeclaredInertial solid{0, middle + 0.75 * mean_of_faces(mesh, rule, middle)};
  Matrix3 spread = Matrix3::Zero();
  weigh_faces(mesh, rule, solid.center_of_mass, [&](const Triangle& t, double weight) {
    solid.mass += weight;
    for (const Vector3& point : {t[0], t[1], t[2], Vector3(t[0] + t[1] + t[2])})
      spread += weight * point * point.transpose();
  });
  solid.inertia_about_center =
      inertia_of_spread(symmetric_part(spread) / (rule == MeshRule::shell ? 12 : 20));
  return solid;
}

DeclaredInertial at_unit_density(const Primitive& primitive) {
  const MassProperties solid = primitive.mass_properties(Density{1});
  return {solid.mass(), solid.center_of_mass(), solid.inertia_about_center()};
}

DeclaredInertial at_density(DeclaredInertial inertial, double factor) {
  inertial.mass *= factor;
  inertial.inertia_about_center *= factor;
  return inertial;
}

}  // namespace inertia::robot
