#pragma once

#include "analyze/negative_volumes.hpp"
#include "analyze/weighing.hpp"

namespace inertia {

/// Adds to the assessment what the faces that were weighed cannot show: that their file seemed
/// incomplete, that its reader rounded them, and the repairs that came before negative volumes were
/// cut out.
void add_source_doubts(const Mesh& given, const CutMesh& cut, const IntegralOptions& options,
                       Weighing& whole);

}  // namespace inertia
