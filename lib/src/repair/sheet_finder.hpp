#pragma once

#include <vector>

#include "repair/close.hpp"
#include "repair/model_scale.hpp"

namespace inertia {

/// Takes capped shells and their holes, removes those that bound no solid, and measures the rest.
/// The shells that are marked in `is_flat_sheet` have no caps.
void leave_out_sheets(ClosedShells& closed, std::vector<bool> is_flat_sheet,
                      const ModelScale& model, Repairs& repairs);

}  // namespace inertia
