#pragma once

#include "analyze/cad_leaves.hpp"

namespace inertia {

/// The tree of components, or for one solid the one part, if parts are asked for.
void add_cad_parts(const CadLeaves& cad, Analysis& result);

void add_cad_preview(const CadLeaves& cad, Analysis& result);

}  // namespace inertia
