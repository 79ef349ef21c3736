#pragma once

#include <inertia/types.hpp>

namespace inertia {

/// What an <inertial> says, in the link's axes. Unlike MassProperties, it may be impossible.
struct DeclaredInertial {
  double mass = 0;
  Vector3 center_of_mass = Vector3::Zero();
  Matrix3 inertia_about_center = Matrix3::Zero();
};

}  // namespace inertia
