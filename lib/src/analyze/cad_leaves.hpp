#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyze/cad.hpp"
#include "analyze/cad_solid.hpp"

namespace inertia {

/// Whether the mass model works on a tessellation, and not on the true surfaces.
inline bool needs_triangles(const Options& options) {
  return options.shell || options.wall || options.density_field;
}

[[noreturn]] void refuse_cad_surfaces();

/// One use of a solid, in the frame of the result.
struct CadLeaf {
  CadUse use;
  const CadBody* body;
  const CadSolid* solid;
  /// From the frame of `solid`.
  CadPlacement map;
  Cloud volume;
  Bounds bounds;
  double density;
  enum class From { options, file, nowhere } density_from;
};

Bounds mapped_box(const Bounds& box, const CadPlacement& map);

MassProperties properties_of_numbers(const BodyNumbers& numbers);

/// The solids of a CAD model, each weighed once, and then placed and given a density for each use.
struct CadLeaves {
  CadLeaves(const Mesh& whole, std::span<const CadUse> uses, const Options& asked);
  /// The leaves point into `solids`.
  CadLeaves(const CadLeaves&) = delete;
  CadLeaves& operator=(const CadLeaves&) = delete;

  /// In the mesh's frame and unit.
  TriangleSpan faces_of(const CadLeaf& leaf) const;
  CadPlacement from_mesh() const;
  double area_of_leaf(const CadLeaf& leaf) const;
  /// In quotes, for a message.
  std::string name_of(const CadLeaf& leaf) const;

  const Mesh& mesh;
  const CadModel& model;
  const Options& options;
  Unit unit;
  const Mass* given_mass;
  bool is_even;
  /// The size of the mesh's unit for a CadSolid.
  double metres;
  /// Whether the weight of a solid depends on where it is, so that each use is weighed in its
  /// place.
  bool in_place;
  /// By key_of().
  std::map<Index, std::optional<CadSolid>> solids;
  std::vector<CadLeaf> leaves;
  /// The parts that enclose nothing.
  NameSet vanished;
  /// Whether a density in the file gave way to the options'.
  bool overruled = false;
  /// By how much a given mass multiplies the densities.
  double mass_factor = 1;

 private:
  Index key_of(const CadUse& use) const;
  void weigh_solids(std::span<const CadUse> uses);
  void place(std::span<const CadUse> uses);
  Bounds bounds_of_leaf(const CadLeaf& leaf) const;
};

}  // namespace inertia
