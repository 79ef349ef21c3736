#pragma once

#include <string_view>

#include <inertia/results.hpp>

namespace inertia {

std::string_view to_string(Frame frame);

/// Throws Error, naming the body, where a value that the writers show is too large for a double.
void check_finite(const Snapshot& snapshot);

/// [w, x, y, z]
Eigen::Vector4d scalar_first(const Quaternion& quaternion);

}  // namespace inertia
