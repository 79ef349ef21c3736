#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>
#include <inertia/simulation.hpp>

#include "assembly/analyzed_shape.hpp"

namespace inertia {

/// How far a shape that is no group extends, in its own frame.
struct Extent {
  Bounds bounds;
  /// Of a mesh or a polyhedron.
  std::vector<Vector3> corners;
  std::optional<Primitive> curved;
  /// Empty unless there is a ground to meet.
  ContactShape contact;
};

Extent extent_of_mesh(const Mesh& mesh, const Options& options, const Analysis& analysis);
Extent extent_of_primitive(const Primitive& primitive);

/// The bounding box of `box` in this pose.
Bounds box_around(const Bounds& box, const Pose& pose);

/// Finds the bounding boxes of placed shapes. They are tight until it has turned
/// `most_turned_corners`; after that, a turned mesh counts as its own box.
class BoundsFinder {
 public:
  static constexpr std::size_t most_turned_corners = 200'000'000;

  /// Of the members that are added.
  Bounds of(const AnalyzedShape& shape, const Pose& pose);

 private:
  std::size_t turned_corners_ = 0;
};

/// Of the members that are added.
ContactShape contact_shape_of(const AnalyzedShape& shape);

}  // namespace inertia
