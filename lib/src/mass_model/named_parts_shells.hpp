#pragma once

#include <span>
#include <vector>

#include "mass_model/named_parts_faces.hpp"
#include "mesh/filling.hpp"
#include "mesh/triangle_mesh.hpp"
#include "repair/repairs.hpp"

namespace inertia {

/// The closed shells of a mesh, each of one substance, and the rule for points in several.
///
/// Each substance is repaired on its own: in the mesh as a whole, the walls between parts are lost.
struct SubstanceShells {
  struct Shell {
    Index substance;
    Bounds bounds;
    /// What it encloses.
    double volume;
    Index cavity_of = no_index;
    bool given_inward = false;
    /// Of the shells around a point, the one with the lowest rank counts.
    Index rank = 0;
  };

  TriangleMesh mesh;
  Filling filling;
  std::vector<Shell> shells;
  Bounds bounds;
  /// Of all substances together.
  Repairs repairs;

  /// Whether shell `s` is that of a part, and a point within the shells `around` is in that part.
  bool claims(Index s, std::span<const Index> around) const;
  /// For a point of the solid within these shells: that of the smallest part which claims it.
  Index substance_within(std::span<const Index> around) const;
};

/// `whole` is what the mesh needed as one solid. Throws Error where named faces are no solid of
/// their own, but a patch of a surface, a sheet or a cavity.
SubstanceShells close_substances(const Mesh& mesh, const Substances& substances,
                                 const Repairs& whole, bool even_odd);

}  // namespace inertia
