#pragma once

#include <TopoDS_Shape.hxx>
#include <gp_XYZ.hxx>

#include <Eigen/Core>

namespace inertia::step {

struct FaceIntegrals {
  /// As Moments.
  Eigen::Matrix4d volume = Eigen::Matrix4d::Zero();
  Eigen::Matrix4d area = Eigen::Matrix4d::Zero();
  /// As BodyValues::doubt.
  double doubt = 0;
};

/// Over the true faces of a shape that lies within `radius` of `origin`. The accuracy aimed at is
/// relative to `rough_volume`.
FaceIntegrals integrate_faces(const TopoDS_Shape& shape, const gp_XYZ& origin, double radius,
                              double rough_volume);

}  // namespace inertia::step
