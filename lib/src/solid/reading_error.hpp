#pragma once

#include "integrate/uncertain_volume.hpp"
#include "repair/readings.hpp"

namespace inertia {

/// The largest error of the body against itself with what the readings add, with what they take
/// away, and with both.
double error_of_readings(const OtherReadings& readings, const BodyShape& body);

}  // namespace inertia
