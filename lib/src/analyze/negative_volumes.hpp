#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "solid/solid.hpp"

namespace inertia {

/// A mesh with its negative volumes cut out, as plain faces that every mass model can take.
struct CutMesh {
  /// Empty if there was nothing to cut.
  std::optional<Mesh> mesh;

  /// A part or a negative volume, repaired on its own.
  struct Operand {
    Operand(Mesh given, const SolidOptions& options);

    Mesh faces;
    Solid solid;
  };
  /// What their repairs leave open, `mesh` no longer shows.
  std::vector<std::shared_ptr<const Operand>> operands;
  /// From rounding the corners that the cuts made.
  UncertainVolume rounding;
};

/// `mesh` is valid. Throws Error if the cuts take too much work, or leave nothing.
CutMesh cut_negative_volumes(const Mesh& mesh, const SolidOptions& options);

}  // namespace inertia
