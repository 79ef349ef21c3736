#pragma once

#include <vector>

#include "core/triangles.hpp"

namespace inertia {

/// The generalized winding number of any triangles: the solid angle that their backs fill, over 4π
/// (Jacobson, Kavan and Sorkine-Hornung 2013). It is 1 inside a closed surface, near 1 in a box
/// without a bottom, and ±1/2 on the two sides of a sheet.
///
/// Far clusters of triangles count as one dipole each (Barill et al. 2018), which is good to about
/// a hundredth.
class WindingNumber {
 public:
  explicit WindingNumber(std::vector<Triangle> triangles);

  /// A triangle in whose plane the point lies adds nothing.
  double at(const Vector3& point) const;

 private:
  struct Cluster {
    Vector3 center = Vector3::Zero();
    Vector3 vector_area = Vector3::Zero();
    double squared_radius = 0;
    Index begin = 0;
    Index end = 0;
    /// The next cluster that is not within this one. Its two halves, if it has any, come between.
    Index after = 0;
  };

  void build(Index begin, Index end);

  std::vector<Triangle> triangles_;
  std::vector<Cluster> clusters_;
};

}  // namespace inertia
