#pragma once

#include <span>

#include "analyze/cad.hpp"

namespace inertia {

/// Whether the mass model works on a tessellation, and not on the true surfaces.
inline bool needs_triangles(const Options& options) {
  return options.shell || options.wall || options.density_field;
}

/// The sum of these solids of the mesh, each weighed on its own. They add up as they are, whether
/// or not they overlap.
Analysis sum_cad_solids(const Mesh& mesh, std::span<const CadUse> uses, const Options& options);

[[noreturn]] void refuse_cad_surfaces();

}  // namespace inertia
