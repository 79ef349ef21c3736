#pragma once

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>

#include "assembly/analyzed_shape.hpp"

namespace inertia {

/// A primitive with the shell, wall or density field of `options`, or else uniform. It has the
/// default density unless there is a field; a thin shape that is no shell has 1 kg.
AnalyzedShape analyze_primitive(const Primitive& primitive, const Options& options);

}  // namespace inertia
