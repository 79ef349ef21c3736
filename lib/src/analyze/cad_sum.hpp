#pragma once

#include <span>

#include "analyze/cad.hpp"

namespace inertia {

/// The sum of these solids of the mesh, each weighed on its own. They add up as they are, whether
/// or not they overlap.
Analysis sum_cad_solids(const Mesh& mesh, std::span<const CadUse> uses, const Options& options);

}  // namespace inertia
