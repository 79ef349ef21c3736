#pragma once

#include <cstdint>
#include <optional>

#include <inertia/types.hpp>

namespace inertia {

/// The Monte Carlo estimate, at the same density as the result.
struct CrossCheck {
  double volume = 0;
  Vector3 center_of_mass = Vector3::Zero();
  Matrix3 inertia_about_center = Matrix3::Zero();
  /// Relative, in the same measure as Analysis::relative_error.
  double standard_error = 0;
  /// How many chords of the solid were measured.
  std::uint64_t samples = 0;
  /// Empty where the samples were too few to tell.
  std::optional<bool> agrees;
};

}  // namespace inertia
