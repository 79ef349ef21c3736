#pragma once

#include <Interface_Graph.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepRepr_Representation.hxx>

#include "step/answer.hpp"

namespace inertia::step {

/// In metres; 0 if it has none.
double length_unit_of(const Handle(StepRepr_Representation) & representation,
                      const Interface_Graph& graph);

/// The product's density, and the volume and centroid that the program which wrote it found.
Stated stated_of(const Handle(StepBasic_ProductDefinition) & product, const Interface_Graph& graph);

}  // namespace inertia::step
