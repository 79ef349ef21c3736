#include "dynamics/inertial_sums.hpp"

#include "core/tensor.hpp"

namespace inertia {

DeclaredInertial placed_at(const DeclaredInertial& inertial, const Pose& frame) {
  const Matrix3 axes = frame.rotation.toRotationMatrix();
  return {inertial.mass, frame * inertial.center_of_mass,
          symmetric_part(axes * inertial.inertia_about_center * axes.transpose())};
}

DeclaredInertial sum_of(std::span<const DeclaredInertial> parts) {
  if (parts.size() == 1 && parts.front().mass != 0) return parts.front();
  DeclaredInertial whole;
  for (const DeclaredInertial& part : parts) whole.mass += part.mass;
  if (whole.mass != 0) {
    for (const DeclaredInertial& part : parts)
      whole.center_of_mass += part.mass / whole.mass * part.center_of_mass;
  }
  for (const DeclaredInertial& part : parts) {
    whole.inertia_about_center +=
        part.inertia_about_center +
        point_inertia(part.mass, part.center_of_mass - whole.center_of_mass);
  }
  return whole;
}

}  // namespace inertia
