#pragma once

#include <vector>

#include <inertia/analyze.hpp>

#include "mass_model/measure.hpp"
#include "mass_model/thin_shell.hpp"

namespace inertia {

/// How far a result can be trusted, and why.
struct Assessment {
  Status status = Status::exact;
  double relative_error = 0;
  std::vector<Finding> findings;
  std::optional<std::array<double, 2>> mass_range;
};

/// One finding for each kind of repair. `uniform` is the solid at one density, `measurement` is
/// with the mass as it really lies, and `scale` is metres_per_unit().
Assessment assess(const Solid& solid, const Measurement& uniform, const Measurement& measurement,
                  const Vector3& scale);

/// The same for a thin shell, whose warped faces could move the result by `warp_error`.
Assessment assess(const ThinShell& shell, const Measurement& measurement, double warp_error,
                  double thickness, const Vector3& scale);

/// The finding for a model that is too long for its unit to be metres, if it is.
std::optional<Finding> suspect_unit(const Bounds& bounds_in_metres);

}  // namespace inertia
