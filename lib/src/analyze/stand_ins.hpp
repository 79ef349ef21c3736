#pragma once

#include <optional>

#include "analyze/weighing.hpp"

namespace inertia {

/// Fills in the hull of `faces` and the box, where the options ask for them. Returns the hull.
std::optional<Measurement> add_stand_ins(const Surface& faces, bool is_solid,
                                         const Options& options, IntegralOptions integral_options,
                                         Analysis& result);

}  // namespace inertia
