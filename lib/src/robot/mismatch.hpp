#pragma once

#include <inertia/mass_properties.hpp>

#include "robot/written_inertial.hpp"

namespace inertia::robot {

/// How unlike the uniform solid's a tensor is: the logarithm of the largest factor between their
/// moments about any axis.
struct Mismatch {
  double whole;
  /// The same after the tensor is divided by `factor`, which makes it least.
  double shape;
  double factor;
};

Mismatch mismatch_of(const WrittenInertial& inertial, const MassProperties& uniform);

/// Whether rounding the uniform solid's tensor gives the digits that are written.
bool is_rounded_from(const WrittenInertial& inertial, const MassProperties& uniform);

/// How far a centre is from the uniform solid's, in its radii of gyration.
double offset_of(const Vector3& center, const MassProperties& uniform);

bool is_power_of_ten(double value);

}  // namespace inertia::robot
