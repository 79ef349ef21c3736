#pragma once

#include <inertia/analyze.hpp>
#include <inertia/mesh.hpp>
#include <inertia/primitive.hpp>
#include <inertia/simulation.hpp>

namespace inertia {

/// The corners of the solid's convex hull in metres, for a mesh that analyze() has accepted with
/// these options.
ContactShape contact_shape_of(const Mesh& mesh, const Options& options);

/// True balls for the shapes that are made of them, else the corners of a fine mesh's hull.
ContactShape contact_shape_of(const Primitive& primitive);

}  // namespace inertia
