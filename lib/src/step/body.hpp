#pragma once

#include <TopoDS_Shape.hxx>
#include <optional>

#include "step/answer.hpp"

namespace inertia::step {

/// Whether each edge is used as often one way as the other.
bool is_closed(const TopoDS_Shape& shape);

/// Integrates and tessellates a shape. With a `fineness`, the triangles aim at that relative error
/// in the volume; without, they only serve a check. Empty if no face can be tessellated.
std::optional<Body> body_of(const TopoDS_Shape& shape, BodyKind kind,
                            std::optional<double> fineness);

}  // namespace inertia::step
