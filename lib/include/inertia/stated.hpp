#pragma once

#include <optional>
#include <vector>

#include <inertia/primitive.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>

// Values that are stated in the same way in a file and on the command line.
namespace inertia {

/// For a primitive whose dimensions were given in `unit`.
Primitive in_metres(const Primitive& primitive, Unit unit);

/// From xx, yy, zz, xy, xz, yz, or from nine entries by rows; empty for any other count.
std::optional<Matrix3> stated_tensor(const std::vector<double>& entries);

}  // namespace inertia
