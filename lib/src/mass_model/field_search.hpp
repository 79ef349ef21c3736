#pragma once

#include <functional>

#include "mass_model/field_probe.hpp"
#include "mass_model/polynomial.hpp"
#include "solid/solid.hpp"

// Samples do not find a small corner where a field is negative or very dense. These searches do.

namespace inertia {

/// Calls `visit` with the corners of the solid's surface, from several threads.
void visit_solid_corners(const Solid& solid, const std::function<void(const Vector3&)>& visit);

/// Reads the field wherever `quadratic`, of the offset from the centre of the surface's bounds, can
/// have an extreme other than in a corner.
void read_stationary_points(FieldProbe& probe, const Quadratic& quadratic, const Surface& surface,
                            const RayTarget& solid);

/// Halves boxes, and follows those in which a formula's range leaves room for a fault or a new
/// peak. Throws Error for a fault. Returns a limit on the density, which may be above the probe's
/// peak.
double search_formula(FieldProbe& probe, const RayTarget& solid);

/// A box that is all solid, and outside which a formula stays below `threshold`; if one is found.
std::optional<Bounds> find_dense_core(FieldProbe& probe, const RayTarget& solid, double threshold);

}  // namespace inertia
