#pragma once

#include <limits>

#include "primitives/shape.hpp"

namespace inertia {

/// A limit on the rounding of a closed form, for dimensions that are exact.
inline constexpr double closed_form_error = 16 * std::numeric_limits<double>::epsilon();

}  // namespace inertia

/// The formulas of docs/primitives.md. None subtracts rounded values, and none goes past the third
/// power of a length.
namespace inertia::closed_form {

ClosedForm box(const Lengths& lengths);
ClosedForm ellipsoid(const Lengths& lengths);
ClosedForm sphere(const Lengths& lengths);
ClosedForm hemisphere(const Lengths& lengths);
ClosedForm cylinder(const Lengths& lengths);
ClosedForm cone(const Lengths& lengths);
ClosedForm frustum(const Lengths& lengths);
ClosedForm capsule(const Lengths& lengths);
ClosedForm tube(const Lengths& lengths);
ClosedForm torus(const Lengths& lengths);
ClosedForm pyramid(const Lengths& lengths);
ClosedForm tetrahedron(const Lengths& lengths);
ClosedForm cube(const Lengths& lengths);
ClosedForm octahedron(const Lengths& lengths);
ClosedForm dodecahedron(const Lengths& lengths);
ClosedForm icosahedron(const Lengths& lengths);
ClosedForm rod(const Lengths& lengths);
ClosedForm disc(const Lengths& lengths);
ClosedForm plate(const Lengths& lengths);
ClosedForm spherical_shell(const Lengths& lengths);

}  // namespace inertia::closed_form
