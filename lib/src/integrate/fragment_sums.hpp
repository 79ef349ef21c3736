#pragma once

#include <span>

#include "integrate/sums.hpp"

namespace inertia {

/// In double-doubles. The error grows with the square of the count, so give a thousand at a time.
FloatSums fragment_sums(std::span<const WideTriangle> triangles, const SumFrame& frame);

}  // namespace inertia
