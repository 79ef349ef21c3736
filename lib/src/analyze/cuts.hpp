#pragma once

#include <cstdint>
#include <vector>

#include <inertia/primitive.hpp>
#include <inertia/types.hpp>

namespace inertia {

class OffsetRegion;
struct RayTarget;

/// Plane cuts through a part that has a wall, for display only. Each is a picture of `rows` lines,
/// which run along the first of the two other axes.
struct Cuts {
  static constexpr int rows = 360;
  /// The length of a whole line.
  static constexpr int steps = 65535;

  struct Cut {
    int axis;
    /// As a fraction of the way through the box.
    double depth;
    /// Three numbers for each stretch: its row, and where it begins and ends.
    std::vector<std::uint16_t> solid;
    /// Those that lie deeper than the wall.
    std::vector<std::uint16_t> core;
  };

  /// The box that was cut, in metres. A size is negative along an axis that is mirrored.
  Vector3 corner = Vector3::Zero();
  Vector3 sizes = Vector3::Zero();
  std::vector<Cut> cuts;
};

/// `wall` is in metres from the centre of the solid's bounds, and not mirrored.
Cuts cuts_through(const RayTarget& solid, const OffsetRegion& wall, const Vector3& scale);
Cuts cuts_through(const Primitive& primitive, double wall);

}  // namespace inertia
