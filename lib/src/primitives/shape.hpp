#pragma once

#include <string_view>
#include <vector>

#include <inertia/mesh.hpp>
#include <inertia/primitive.hpp>
#include <inertia/types.hpp>

#include <inertia/catalog.hpp>

namespace inertia {

/// A shape's dimensions in one list, in the order of its ShapeInfo.
using Lengths = std::vector<double>;

/// All that is known of a shape, whatever its mass. Its tensor is diagonal.
struct ClosedForm {
  double volume;
  double area;
  /// The size of the bounding box.
  Vector3 extent;
  /// The means of x², y² and z² about the centre of mass. Moments are sums of two of them.
  Vector3 spread;
  Vector3 center_of_mass = Vector3::Zero();
};

struct Meshing {
  /// Steps to a full circle.
  int segments;
  /// For a thin shape, as a fraction of its smallest dimension.
  double thickness;
};

/// One row of the table of shapes.
struct Shape {
  ShapeInfo info;
  /// Throws Error where the lengths do not fit together.
  ClosedForm (*closed_form)(const Lengths&);
  Mesh (*mesh)(const Lengths&, const Meshing&);
};

/// Takes the name in any case, with hyphens or underscores. Throws Error if there is no such shape.
const Shape& find_shape(std::string_view name);

/// Primitive::mesh(), with a choice of thickness.
Mesh mesh_of(const Primitive& primitive, const Meshing& meshing);

}  // namespace inertia
