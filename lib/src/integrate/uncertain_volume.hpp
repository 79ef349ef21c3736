#pragma once

#include <inertia/types.hpp>

namespace inertia {

/// Volume that may have been counted wrongly, either way, and where it lies; in the mesh's own
/// units.
class UncertainVolume {
 public:
  UncertainVolume() = default;
  /// At most `volume`, anywhere within `where`.
  UncertainVolume(double volume, const Bounds& where);

  UncertainVolume& operator+=(const UncertainVolume& other);
  friend UncertainVolume operator+(UncertainVolume a, const UncertainVolume& b) { return a += b; }

  double volume() const { return volume_; }
  /// Another volume in the same places.
  UncertainVolume with_volume(double volume) const;
  /// For each axis, a limit on the root mean square distance of that volume from `point`.
  Vector3 reach(const Vector3& point) const;

 private:
  double volume_ = 0;
  // Means by volume: of the boxes' centres, their variance, and their squared half sizes.
  Vector3 mean_ = Vector3::Zero();
  Vector3 variance_ = Vector3::Zero();
  Vector3 squared_half_size_ = Vector3::Zero();
};

/// What turns a UncertainVolume into a relative error.
struct BodyShape {
  double volume;   ///< In the mesh's own units.
  Vector3 center;  ///< In the mesh's own units.
  /// The variance of the solid's points along each axis, after scaling.
  Vector3 variance;
  /// The size of the mesh's unit along each axis.
  Vector3 scale;
  /// Whether the density follows the volume, so as to keep a given mass.
  bool mass_is_given;
};

/// How far `uncertainty` can move the result, in the error measure of docs/method.md. A proved
/// limit while it is below 1; past that it only says that nothing can be relied on.
double error_limit(const UncertainVolume& uncertainty, const BodyShape& body);

}  // namespace inertia
