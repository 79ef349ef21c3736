#pragma once

#include <cstdint>
#include <optional>

#include <inertia/cross_check.hpp>

#include "rays/convergence.hpp"
#include "rays/sample.hpp"

namespace inertia {

/// 16 grids of about 64² rays.
inline constexpr std::uint64_t default_chords = 65536;

/// The result that the rays are to confirm.
struct Claim {
  BodyNumbers body;
  /// Its own limit, for the solid that the rays see.
  double relative_error;
  /// The signed size of the mesh's unit along each axis.
  Vector3 scale;
  /// In kg/m³, where the target's relative density is 1. Default: the body's mass over its volume.
  std::optional<double> density;
};

/// A sample that is dense enough to look for overlaps with, and that cross_check() can begin with.
RaySample first_sample(const RayTarget& target, std::uint64_t seed);

/// Estimates the solid by rays and compares. `chords` of 0 aims at a standard error of 1e-3;
/// `first`, if given, is first_sample() for the same target and seed. `convergence`, if given, is
/// filled in.
CrossCheck cross_check(const RayTarget& target, const Claim& claim, std::uint64_t chords,
                       std::uint64_t seed, std::optional<RaySample> first = std::nullopt,
                       Convergence* convergence = nullptr);

}  // namespace inertia
