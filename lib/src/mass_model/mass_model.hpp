#pragma once

#include <memory>
#include <vector>

#include <inertia/options.hpp>

#include "rays/sample.hpp"
#include "solid/measure.hpp"

namespace inertia {

class OffsetRegion;

/// How the mass lies within a solid, and what that comes to.
struct Distribution {
  /// Its `shape` is that of the mass, with the volume that the mass would fill at its highest
  /// density, so that a UncertainVolume about the solid still gives a limit on the error. A
  /// `sampling_error` makes the status `estimated`.
  Measurement measurement;
  /// The same mass for the cross-check to sample, by other means than `measurement` came from.
  RayTarget target;
  /// In kg/m³, where the target's relative density is 1.
  double reference_density;
  std::vector<Finding> findings;
  /// Keeps alive what `target` refers to, where that is not the solid.
  std::shared_ptr<const void> storage;
  /// For Options::parts, where they differ in density: the parts, and the kg/m³ of each.
  std::vector<Mesh> parts;
  std::vector<double> part_densities;
  /// How many chords the cross-check measures unless it is told, where they are costly.
  std::uint64_t check_samples = 0;
  /// What a density field was multiplied by, to reach a given mass.
  double field_factor = 1;
  /// Where a wall leaves a core: in metres from the centre of the bounds, and not mirrored.
  std::shared_ptr<const OffsetRegion> wall;
};

/// As the options ask. `solid` is that of `mesh`, and `uniform` is it at one density.
Distribution distribute(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                        const Options& options, const IntegralOptions& integral_options,
                        const WorkLimits& limits);

}  // namespace inertia
