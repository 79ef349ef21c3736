#pragma once

#include "analyze/cad_leaves.hpp"

namespace inertia {

/// What there is to say of each solid, of where the densities come from, and of interference.
void add_cad_findings(const CadLeaves& cad, Analysis& result);

}  // namespace inertia
