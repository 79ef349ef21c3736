#pragma once

#include <optional>
#include <vector>

#include <inertia/options.hpp>

#include "core/chosen_faces.hpp"

namespace inertia {

/// For each of `parts`, the names that it stands for in a whole model. Throws Error for one that
/// stands for none.
std::vector<NameSet> names_for_densities(const std::vector<PartDensity>& parts,
                                         const NameSet& names);

/// Those of `parts` that bear on `faces`, which are some of that model's.
std::vector<PartDensity> densities_in(const Mesh& faces, const std::vector<PartDensity>& parts,
                                      const std::vector<NameSet>& meant);

/// The finding for names that game engines give to collision shapes and lower levels of detail, if
/// any of these is such.
std::optional<Finding> proxy_finding(const NameSet& names);
/// Those of the mesh's names that it would tell of.
NameSet proxy_names(const Mesh& mesh);

}  // namespace inertia
