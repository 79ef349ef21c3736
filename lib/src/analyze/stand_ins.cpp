#include "analyze/stand_ins.hpp"

#include <inertia/primitive.hpp>

#include "geometry/hull.hpp"
#include "solid/measure.hpp"

namespace inertia {

std::optional<Measurement> add_stand_ins(const Surface& faces, bool is_solid,
                                         const Options& options, IntegralOptions integral_options,
                                         Analysis& result) {
  Material& material = integral_options.material;
  if (std::holds_alternative<Density>(material)) material = Density{result.density};
  // The perpendicular axis theorem holds for a flat body alone.
  const Vector3& moments = result.properties.principal().moments;
  const bool is_flat = !is_solid && moments[0] + moments[1] - moments[2] < 1e-11 * moments[2];
  const bool box_is_flat = !is_solid && result.bounds.sizes().minCoeff() == 0;
  std::optional<Measurement> measured;
  if (options.hull && !is_flat) {
    // CGAL does not promise an order of the faces, and exact sums do not depend on it.
    integral_options.arithmetic = Arithmetic::integers;
    const TriangleMesh hull = convex_hull(faces.triangles);
    measured = measure_surface({hull.span(), {}, faces.bounds}, integral_options);
    result.hull = {measured->properties, measured->volume};
  }
  if (options.box && !box_is_flat) {
    const Primitive box = Primitive::box(result.bounds.sizes());
    result.box = {box.mass_properties(material).transformed({.position = result.bounds.center()}),
                  box.volume()};
  }
  if ((options.hull && is_flat) || (options.box && box_is_flat))
    result.findings.push_back({"flat", "the sheet is flat, so no hull or box of it has a volume"});
  return measured;
}

}  // namespace inertia
