#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/error_measure.hpp"
#include "core/random.hpp"
#include "core/triangles.hpp"
#include "mesh/filling.hpp"
#include "rays/cloud.hpp"
#include "rays/crossings.hpp"

namespace inertia {

/// Some of the mass along a chord: a uniform rod, or a point. All are fractions of the chord.
struct ChordMass {
  double center;
  double length;
  /// The part of the chord that it stands for, times the relative density there.
  double weight;
};

/// Appends the mass between two points of the surface, exactly or as an unbiased estimate. They are
/// in the mesh's units, from the centre of the target's bounds. Several threads call it at once.
using ChordDensity = std::function<void(const Vector3& from, const Vector3& to, Random& random,
                                        std::vector<ChordMass>& masses)>;

/// Closed triangles, and the rule that fills them.
struct RayTarget {
  TriangleSpan triangles;
  const Filling& filling;
  Bounds bounds;
  /// Empty means that the relative density is 1 throughout.
  ChordDensity density;
  /// Whether the volume to report is weighted by the relative density, as the mass is.
  bool counts_material = false;
  /// If given, the triangles may be open, and the body is they themselves, with this thickness.
  std::optional<double> sheet_thickness;
};

/// What rays saw of a solid. Positions are in the mesh's units, from the centre of its bounds.
struct RaySample {
  struct Grid {
    /// The chords, weighted by their volume times the relative density.
    Cloud mass;
    double volume = 0;
    /// The volume that the plain signed integral lacks, and that which it has too much.
    Cloud lacking;
    Cloud surplus;
  };
  /// Independent estimates.
  std::vector<Grid> grids;
  std::uint64_t chords = 0;
  std::uint64_t crossings = 0;
  /// The crossings that lead from void to solid or back. For a sound mesh, all do.
  std::uint64_t on_boundary = 0;
  /// A point that the plain signed integral counts wrongly, if a ray passed one.
  std::optional<Vector3> miscounted_at;
  /// The largest Lattice::cell of the grids.
  double cell = 0;

  RaySample& operator+=(const RaySample& other);

  /// A region that all the rays missed is, 999 times in 1000, no larger than this.
  double unseen_volume() const;
};

/// What one of the grids sees of the target, for whose triangles they were made.
RaySample sample_grid(const RayTarget& target, const Grids& grids, std::size_t grid);

/// Measures about `chords` chords of the solid, on 16 grids or a multiple of that.
RaySample sample_solid(const RayTarget& target, std::uint64_t chords, Random& random);

/// A Monte Carlo estimate in SI units, with the standard error of each of its numbers.
struct RayEstimate {
  BodyNumbers value;
  BodyNumbers standard_error;

  /// In the error measure. At most 1, which is also what an estimate from nothing gets.
  double relative_standard_error() const;
};

/// `scale` is the signed size of the mesh's unit along each axis, and `density` is in kg/m³ where
/// the relative density is 1.
RayEstimate estimate_from(const RaySample& sample, const Bounds& bounds, const Vector3& scale,
                          double density);

/// Whether rays at this density meet the surface wherever it matters for the tensor. They miss a
/// speck far from the body, for instance, and the spread among grids then says nothing about it.
bool rays_reach_everything(const RayTarget& target, std::uint64_t chords, Random random);

}  // namespace inertia
