#pragma once

#include <span>

#include <inertia/declared_inertial.hpp>

// What MassProperties does, for values that may be impossible.
namespace inertia {

/// The same values in the frame that `frame` lies in.
DeclaredInertial placed_at(const DeclaredInertial& inertial, const Pose& frame);

/// Where the masses add up to nothing, the centre is the origin.
DeclaredInertial sum_of(std::span<const DeclaredInertial> parts);

inline bool is_nothing(const DeclaredInertial& inertial) {
  return inertial.mass == 0 && inertial.inertia_about_center.isZero(0);
}

}  // namespace inertia
