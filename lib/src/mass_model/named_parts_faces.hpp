#pragma once

#include <span>
#include <string>
#include <vector>

#include <inertia/options.hpp>

#include "core/groups.hpp"

namespace inertia {

/// All the faces that have one density.
struct Substance {
  double density;
  /// For messages: "'pin' and 'axle'", or "the rest".
  std::string title;
  /// Whether it is for faces that none of the given names has.
  bool has_rest = false;
  /// Higher for a name that was given later, and 0 for the rest alone.
  std::size_t order = 0;
};

struct Substances {
  /// Each has faces. That of the rest comes first.
  std::vector<Substance> list;
  /// For each of them, its faces.
  Groups faces;
};

/// Throws what sort_into_substances would, so that a mistyped name need not wait for a repair.
void check_part_names(const Mesh& mesh, std::span<const PartDensity> parts);

/// Sorts the faces by density. Of two names for a face, the one whose faces are all among the
/// other's counts, and else an exact name before a pattern. Throws Error if that does not decide,
/// or if the mesh lacks a name.
Substances sort_into_substances(const Mesh& mesh, std::span<const PartDensity> parts, Density rest);

/// For each of `parts`, which were made of the mesh's faces, the name that most of its triangles
/// have, or "". A name in `preferred` goes first, then that of an object or group, then the rarer.
std::vector<std::string> names_of_parts(const Mesh& mesh, std::span<const Mesh> parts,
                                        std::span<const PartDensity> preferred);

}  // namespace inertia
