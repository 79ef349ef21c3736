#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <inertia/robot_audit.hpp>

namespace inertia::robot {

/// A primitive, or a mesh at one scale. The links that use it share it.
struct SharedShape {
  /// In metres, scaled, facing as given, and without unused vertices.
  Mesh mesh;
  std::optional<Primitive> primitive;
};

/// One visual or collision element of a link.
struct PlacedShape {
  std::shared_ptr<const SharedShape> shape;
  Pose origin;
  bool visual = false;
};

/// The geometry of one link, in its frame.
struct LinkShape {
  std::vector<PlacedShape> elements;
  Bounds bounds;
  /// For the elements that could not be had.
  std::vector<Finding> missing;
  /// At default_density. Empty where no kind of geometry is complete.
  std::optional<Analysis> solid;
  /// The visual elements, or else those for collisions. Only if the options ask for it.
  std::shared_ptr<const Preview> preview;
};

/// One for each link. Each shared shape is integrated once.
std::vector<LinkShape> measure_shapes(const Robot& robot, const RobotOptions& options);

}  // namespace inertia::robot
