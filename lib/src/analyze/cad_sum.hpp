#pragma once

#include <span>

#include "analyze/cad.hpp"

namespace inertia {

/// The sum of these solids of the mesh, each uniform and with its true surfaces. They add up as
/// they are, whether or not they overlap.
Analysis sum_cad_solids(const Mesh& mesh, std::span<const CadUse> uses, const Options& options);

[[noreturn]] void refuse_cad_surfaces();

}  // namespace inertia
