#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/cross_check.hpp>
#include <inertia/error.hpp>
#include <inertia/mass_properties.hpp>
#include <inertia/material.hpp>
#include <inertia/mesh.hpp>
#include <inertia/options.hpp>
#include <inertia/status.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>

namespace inertia {

enum class OverlapTest {
  exact,    ///< Every pair of triangles was tested.
  sampled,  ///< Only rays looked; a very small overlap could have slipped between them.
};

std::string_view to_string(OverlapTest test);

/// A connected body of the mesh with its cavities, measured on its own with the material, wall
/// or density field of the whole, or at its density from Options::part_densities.
struct Part {
  MassProperties properties;
  double volume = 0;
  /// Its volume over that of the whole. The shares of parts that overlap add up to more than 1.
  double share = 0;
  std::size_t triangles = 0;
  Bounds bounds;
  /// Empty if it has none.
  std::string name;
};

/// A simpler shape in the place of the mesh, of the same Options::material.
struct StandIn {
  MassProperties properties;
  double volume = 0;
};

/// One entry of an assembly's "parts", in the frame of the whole assembly.
struct Component {
  /// As given, else that of its file or shape.
  std::string name;
  /// The mesh or assembly file that it is, if any.
  std::string file;
  /// Whether it takes mass from the whole. A hole in a group that is subtracted does not.
  bool subtracted = false;
  /// On its own, so with a positive mass and volume even if it is subtracted.
  MassProperties properties;
  double volume = 0;
  std::size_t triangles = 0;
  Bounds bounds;
  Status status = Status::exact;
  bool density_assumed = false;
  /// What it adds to the tensor of the whole, about the centre of mass of the whole.
  Matrix3 inertia_contribution = Matrix3::Zero();
  /// Of the whole's volume, mass and the trace of its tensor. Negative if it is subtracted.
  double volume_share = 0;
  double mass_share = 0;
  double inertia_share = 0;
  /// Those within it.
  std::vector<Component> components;
};

/// What a page draws of a result. Only the library looks into it.
struct Preview;

/// SI units, in the mesh's own axes.
struct Analysis {
  MassProperties properties;
  Status status = Status::exact;
  /// A limit on the error, as defined in docs/method.md.
  double relative_error = 0;
  double volume = 0;
  double surface_area = 0;
  double density = 0;
  /// Whether no material was given.
  bool density_assumed = false;
  /// How many triangles the mesh's faces make.
  std::size_t triangles = 0;
  Unit units = Unit::metre;
  /// Whether neither the options nor the mesh stated the unit.
  bool units_assumed = false;
  Bounds bounds;
  OverlapTest overlap_test = OverlapTest::exact;
  std::optional<CrossCheck> cross_check;
  std::vector<Finding> findings;
  /// From the largest down.
  std::vector<Part> parts;
  /// The convex hull, and the box of `bounds`.
  std::optional<StandIn> hull;
  std::optional<StandIn> box;
  /// In the order of the file. Empty unless this is an assembly.
  std::vector<Component> components;
  /// Null unless Options::preview asks for it.
  std::shared_ptr<const Preview> preview;
  /// Where the status is `estimated`: the lowest and the highest mass of the plausible readings.
  std::optional<std::array<double, 2>> mass_range;
  /// If Options::surface asks for it: what repaired_mesh() gives.
  std::optional<Mesh> surface;
  /// Its name, if this is one of the results of analyze_bodies().
  std::optional<std::string> body;
  /// Whether a CAD file's own surfaces were integrated. `triangles` then served only the checks.
  bool true_surfaces = false;
};

/// Checks and repairs the mesh, integrates it and cross-checks the result. Throws Error for bad
/// options, and where the mesh encloses no solid.
Analysis analyze(const Mesh& mesh, const Options& options = {});

/// The surface that analyze() weighs with these options, in metres: closed and facing outward, but
/// for Options::shell. Its faces are in the groups "surface" and "caps". Where overlapping parts
/// were cut, a corner may lie on a neighbour's edge; where that was too much work, they are whole.
Mesh repaired_mesh(const Mesh& mesh, const Options& options = {});

}  // namespace inertia
