#pragma once

#include <array>

#include <inertia/mesh.hpp>

#include "core/triangles.hpp"
#include "mass_model/stretch.hpp"

namespace inertia {

/// How far a slicer fills in from one point of a surface: a disc in the point's own layer for the
/// wall, and an upright cylinder for the skins.
class LayerReach {
 public:
  /// `up` has a length, and `skin` states its overlap.
  LayerReach(double wall, const SkinThickness& skin, const Vector3& up);

  /// How far it reaches along a unit vector.
  double along(const Vector3& direction) const;
  double farthest() const;

  /// The stretches of a line that a triangle reaches, by its wall and by its skins.
  std::array<Stretch, 2> on_line(const Triangle& triangle, const Vector3& origin,
                                 const Vector3& direction) const;
  /// It shares no formula with on_line().
  bool reaches(const Triangle& triangle, const Vector3& point) const;

  /// About the z axis.
  struct Cylinder {
    double radius;
    double low;
    double high;
  };

 private:
  Triangle seen_from(const Vector3& point, const Triangle& triangle) const;

  std::array<Cylinder, 2> cylinders_;
  /// Turns the build direction to z.
  Matrix3 layers_from_mesh_;
};

}  // namespace inertia
