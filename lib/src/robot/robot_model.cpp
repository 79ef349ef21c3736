#include "robot/robot_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "io/text.hpp"

namespace inertia {
namespace {

// Turning a tensor into the link's axes may treble an entry.
bool is_in_range(const auto& values) {
  return (values.array().abs() <= 4 * robot::largest_number).all();
}

bool is_rigid(const Pose& pose) {
  return is_in_range(pose.position) && std::abs(pose.rotation.norm() - 1) < 1e-9;
}

bool is_well_formed(const DeclaredInertial& inertial) {
  const Matrix3& tensor = inertial.inertia_about_center;
  return is_in_range(Vector3::Constant(inertial.mass)) && is_in_range(inertial.center_of_mass) &&
         is_in_range(tensor) && tensor.isApprox(tensor.transpose());
}

}  // namespace

std::string_view to_string(JointType type) {
  constexpr std::array<std::string_view, 8> names{"fixed",    "revolute", "continuous", "prismatic",
                                                  "floating", "planar",   "ball",       "unknown"};
  return names.at(static_cast<std::size_t>(type));
}

Mesh robot::scaled_by(Mesh mesh, const Vector3& factors) {
  for (Vector3& vertex : mesh.vertices) vertex = vertex.cwiseProduct(factors);
  if (factors.prod() >= 0) return mesh;
  auto face = mesh.corners.begin();
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    const auto end = face + std::ssize(mesh.face(i));
    std::reverse(face + 1, end);
    face = end;
  }
  return mesh;
}

void robot::check_values(const Robot& robot) {
  const auto require = [&](bool holds, const auto& owner, const char* needed) {
    if (holds) return;
    throw Error(ErrorCode::malformed,
                fmt::format("{} needs {}, and numbers within ±{}", reading::quote(owner.name),
                            needed, largest_number),
                robot.source, owner.line);
  };
  const char* const rigid = "an origin with a rotation of unit length";
  for (const Joint& joint : robot.joints) {
    require(is_rigid(joint.origin) && is_in_range(joint.anchor) &&
                is_in_range(Vector3::Constant(joint.reference)),
            joint, rigid);
  }
  std::set<std::string_view> names;
  for (const Link& link : robot.links) {
    if (!names.insert(link.name).second) {
      throw Error(ErrorCode::malformed,
                  "there is already a link named " + reading::quote(link.name), robot.source,
                  link.line);
    }
    require(is_rigid(link.root_pose), link, rigid);
    require(!link.inertial || is_well_formed(*link.inertial), link, "a symmetric tensor");
    for (const auto* kind : {&link.visuals, &link.collisions}) {
      for (const LinkGeometry& geometry : *kind) require(is_rigid(geometry.origin), link, rigid);
    }
  }
}

}  // namespace inertia
