#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <inertia/mesh.hpp>

#include "integrate/integrate.hpp"
#include "rays/sample.hpp"
#include "repair/readings.hpp"
#include "repair/repairs.hpp"
#include "repair/shells.hpp"
#include "solid/boundary.hpp"

namespace inertia {

struct SolidOptions {
  bool even_odd = false;
  bool exact_overlap_test = false;
  /// Sort a sound mesh into shells too, which only parts() needs.
  bool with_parts = false;
  std::uint64_t seed = 0;
  WorkLimits limits;
};

/// What a mesh encloses: closed shells, the rule that fills them, and the boundary of the result.
/// A sound mesh is not copied, and has to outlive this.
class Solid {
 public:
  /// `mesh` is valid. Throws Error if it has nothing but sheets. Where `finder` gives up, rays take
  /// its place.
  Solid(const Mesh& mesh, const SolidOptions& options, BoundaryFinder finder);
  Solid(const Solid&) = delete;
  Solid& operator=(const Solid&) = delete;
  ~Solid() = default;

  /// How many triangles the mesh's faces make.
  std::size_t given_triangles() const { return given_triangles_; }
  const Repairs& repairs() const { return repairs_; }
  const OtherReadings& other_readings() const { return other_readings_; }

  /// The triangles of the ray target from this one on were made up.
  Index first_cap() const { return first_cap_; }

  RayTarget ray_target() const { return {closed_, filling_, bounds_}; }

  /// Empty if parts overlap and were not cut, so that rays have to measure it.
  std::optional<Surface> surface() const;
  /// What the rounding of the surface's cut fragments leaves open.
  UncertainVolume fragment_rounding() const;
  /// Whether every pair of triangles was tested. Otherwise there is a sample().
  bool tested_exactly() const { return is_proved_sound_ || boundary_.has_value(); }
  /// The first_sample() of the ray target, if one was needed.
  const std::optional<RaySample>& sample() const { return sample_; }
  /// A point where parts overlap or a shell crosses itself, if any do.
  std::optional<Vector3> overlap_at() const;
  /// For each triangle of the ray target. Both are empty where a quick test found it sound.
  const std::vector<Sense>& senses() const { return senses_; }
  const std::optional<Boundary>& boundary() const { return boundary_; }

  /// The faces of surface() with rounded corners, or else the closed shells: those that were given,
  /// and the caps.
  std::array<std::vector<Triangle>, 2> faces_and_caps() const;

  /// Each part with its cavities, in the order of their first faces.
  std::vector<Mesh> parts() const;

 private:
  /// Whether rays find that the plain integral over `closed_` counts everything once.
  bool looks_sound(std::uint64_t seed);
  void repair(const Mesh& mesh, const SolidOptions& options);
  void gather_boundary();

  std::vector<Index> split_corners_;
  std::size_t given_triangles_ = 0;
  SolidOptions options_;
  BoundaryFinder finder_;
  TriangleMesh repaired_;
  std::vector<Sense> senses_;
  TriangleSpan closed_;
  Filling filling_;
  std::vector<Index> cavity_of_;
  Bounds bounds_;
  Repairs repairs_;
  OtherReadings other_readings_;
  Index first_cap_ = no_index;
  bool is_proved_sound_ = false;
  std::optional<RaySample> sample_;
  std::optional<Boundary> boundary_;
  std::vector<Index> boundary_corners_;
  Bounds boundary_bounds_;
};

/// What the rounding of so many cut fragments leaves open.
UncertainVolume rounding_of_fragments(std::size_t count, const Bounds& bounds);

/// A mesh for each shell that is no cavity, with its cavities.
std::vector<Mesh> parts_of(const TriangleMesh& closed, std::span<const Index> shell_of,
                           std::span<const Index> cavity_of);

}  // namespace inertia
