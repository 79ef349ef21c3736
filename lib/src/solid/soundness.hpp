#pragma once

#include "core/budget.hpp"
#include "core/triangles.hpp"

namespace inertia {

/// Whether triangles whose edges cancel are, exactly, the boundary of a solid: none intersect, and
/// each has solid behind it and none in front. It is quick on a fine mesh, of which it tests only a
/// small part pair by pair. False says nothing. `bounds` is that of survey(), and the budget is
/// counted in pairs looked at.
bool is_provably_sound(const TriangleSpan& triangles, const Bounds& bounds, Budget& budget);

}  // namespace inertia
