#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <inertia/material.hpp>
#include <inertia/mesh.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>

namespace inertia {

/// Which points count as solid where shells overlap.
enum class FillRule {
  nonzero,   ///< Those in any part, and not in a cavity of it.
  even_odd,  ///< Those within an odd number of shells.
};

/// The density of the faces that have this name in Mesh::names, or else a name of this pattern.
struct PartDensity {
  std::string name;
  Density density;
};

/// An entry of a user's own table of materials.
struct OwnMaterial {
  std::string name;
  Density density;
  std::string description;
  std::string source;
};

/// Later versions add fields at the end only, so designated initializers keep compiling.
struct Options {
  /// Default: default_density.
  std::optional<Material> material;
  /// The unit of the coordinates. Default: the mesh's own, else metres.
  std::optional<Unit> units;
  /// Applied after the unit. A negative factor mirrors.
  Vector3 scale = Vector3::Ones();
  /// Round volume, mass, centre and tensor correctly, and test for overlaps as below.
  bool exact = false;
  /// Test for overlaps exactly on a large mesh too, up to the work limits of docs/meshes.md.
  bool exact_overlap_test = false;
  /// Compare the integral with a Monte Carlo estimate.
  bool cross_check = true;
  /// About how many chords the cross-check measures; 0 lets it choose.
  std::uint64_t samples = 0;
  std::uint64_t seed = 0;
  /// At most this many threads; 0 means one for each core. It never changes the result.
  unsigned threads = 0;
  FillRule fill_rule = FillRule::nonzero;
  /// Fill in the fields of Analysis that have the same names.
  bool parts = false;
  bool hull = false;
  bool box = false;

  /// The mass lies in the surface itself, a thin sheet of this many metres. It may be open.
  std::optional<double> shell;
  /// A printed part: full density within this many metres of the surface, and the fraction
  /// `infill` of it deeper in.
  std::optional<double> wall;
  double infill = 0;
  /// In the place of a uniform density. `material` may then be a Mass, which scales it.
  DensityField density_field;
  /// The error limit to reach for a wall, or for a field that has to be sampled.
  double tolerance = 1e-3;
  /// The rest has the Density in `material`, or the default. A Mass scales them all. Where parts
  /// overlap, the smaller one counts.
  std::vector<PartDensity> part_densities;
  /// Before all else, turn the mesh so that this axis, y or z, is up. A mesh that states no up axis
  /// is taken to have the other one.
  std::optional<UpAxis> up;
  /// Fill in Analysis::preview.
  bool preview = false;
  /// Fill in Analysis::surface.
  bool surface = false;
  /// What is sampled is refined towards this error limit. failed_checks() tells if it was missed.
  std::optional<double> max_error;
  /// With `wall`: the part is built in layers, and the wall is measured within each layer.
  std::optional<SkinThickness> skin;
  /// For `skin`, in the axes of the result. Default: +z, or for `print_settings` the mesh's up
  /// axis.
  std::optional<Vector3> build_direction;
  /// Take from Mesh::print_settings what is not given of `wall`, `skin`, `infill` and `material`.
  bool print_settings = false;
  /// For the names in an assembly's file. They come before those of the built-in table.
  std::vector<OwnMaterial> materials;
  /// Before any repair, keep only the objects, groups and nodes that have one of these names, and
  /// drop those in `exclude`. A name may be a pattern with *, ? and [a-z]; an exact name wins over
  /// a pattern. An entry of `only` that matches nothing is an error.
  std::vector<std::string> only;
  std::vector<std::string> exclude;
};

}  // namespace inertia
