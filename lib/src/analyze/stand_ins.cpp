#include "analyze/stand_ins.hpp"

#include <inertia/primitive.hpp>

#include "geometry/hull.hpp"
#include "mass_model/measure.hpp"

namespace inertia {

StandIn measure_hull(const TriangleSpan& triangles, const Bounds& bounds, IntegralOptions options) {
  // CGAL does not promise an order of the faces, and exact sums do not depend on it.
  options.arithmetic = Arithmetic::integers;
  const TriangleMesh hull = convex_hull(triangles);
  const Measurement measured = measure_surface({hull.span(), {}, bounds}, options);
  return {measured.properties, measured.volume};
}

StandIn measure_box(const Bounds& bounds_in_metres, const Material& material) {
  const Primitive box = Primitive::box(bounds_in_metres.sizes());
  return {box.mass_properties(material).transformed({.position = bounds_in_metres.center()}),
          box.volume()};
}

}  // namespace inertia
