#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analyze/findings.hpp"
#include "rays/cross_check.hpp"

namespace inertia {

class OffsetRegion;

/// A mesh with its mass spread by one of the mass models. What the pipeline does with it is the
/// same for all of them.
struct Weighing {
  Measurement measurement;
  Assessment assessment;
  /// How many triangles the mesh's faces make.
  std::size_t given_triangles;
  bool tested_exactly;

  /// What the cross-check samples, and what it is to confirm.
  RayTarget target;
  Claim claim;
  /// Unless it is told how many; 0 lets it choose.
  std::uint64_t check_samples = 0;
  std::optional<RaySample> first_sample;

  /// What a hull goes round, in the mesh's units.
  Surface faces;
  /// Null for a thin shell.
  std::shared_ptr<const Solid> solid;
  /// Keeps alive what else `target` and `faces` refer to.
  std::shared_ptr<const void> storage;
  /// As in Distribution.
  std::shared_ptr<const OffsetRegion> wall;

  /// For Options::parts: the connected bodies, and the volume that their shares are of.
  std::vector<Mesh> parts;
  double volume_of_parts = 0;
  /// Takes one of them and its number. Empty if it has no mass.
  std::function<std::optional<Measurement>(const Mesh&, std::size_t)> weigh_part;
};

/// By the mass model that `options` ask for. The mesh is valid, and it and the options have to
/// outlive the result. `known` is the mesh's solid, if that has been found before.
Weighing weigh(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
               const IntegralOptions& integral_options, std::shared_ptr<const Solid> known = {});

}  // namespace inertia
