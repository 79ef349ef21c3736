#pragma once

#include "analyze/weighing.hpp"

namespace inertia {

/// Fills in the hull and the box, where the options ask for them.
void add_stand_ins(const Weighing& whole, const Options& options, IntegralOptions integral_options,
                   Analysis& result);

}  // namespace inertia
