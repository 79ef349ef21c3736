#pragma once

#include <cstdint>

#include "mass_model/field_probe.hpp"
#include "solid/measure.hpp"

namespace inertia {

/// Integrates a field along ever more rays, until the limit on the error is within `tolerance` or
/// the work is used up. `ceiling` limits the density where no sample fell; 0 if nothing is known.
Measurement sample_field(FieldProbe& probe, double ceiling, const RayTarget& solid,
                         const Measurement& uniform, const Vector3& scale, double tolerance,
                         std::uint64_t seed);

}  // namespace inertia
