#pragma once

#include <memory>
#include <optional>
#include <string>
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
  /// That of the collision elements alone, where it may matter and `solid` may be another.
  std::optional<Analysis> collision_solid;
  /// Whether its meshes were turned from Y up.
  bool turned = false;
  /// How the geometry was read. They change no verdict.
  std::vector<Finding> notes;
  /// The visual elements, or else those for collisions. Only if the options ask for it.
  std::shared_ptr<const Preview> preview;
};

/// One for each link. Each shared shape is integrated once.
std::vector<LinkShape> measure_shapes(const Robot& robot, const RobotOptions& options);

/// At default_density. Empty unless all of them were read.
std::optional<Analysis> solid_of_collisions(const Link& link, const LinkShape& shape);

/// The solid with that mass, if it is positive. Empty where it is so small that the moments are
/// none.
std::optional<Analysis> at_mass(std::optional<Analysis> solid, double mass);

/// The most volume that the link's matter can have. The mesh of a cover holds more than its walls,
/// so a solid that fills little of its convex hull counts as that hull.
double room_in(const LinkShape& shape);

/// "may be off by 25%", in words that also suit a limit which says nothing.
std::string uncertainty_in_words(const Analysis& solid);

/// Whether the solid's own error limit is too wide to take values from it.
inline bool is_uncertain(const Analysis& solid) { return solid.relative_error > 0.1; }

}  // namespace inertia::robot
