#pragma once

#include "solid/assessor.hpp"

namespace inertia {

/// One finding for each kind of repair. `uniform` is the solid at one density, `measurement` is
/// with the mass as it really lies, and `scale` is metres_per_unit().
Assessment assess(const Solid& solid, const Measurement& uniform, const Measurement& measurement,
                  const Vector3& scale, Audience audience = Audience::of_analyze);

}  // namespace inertia
