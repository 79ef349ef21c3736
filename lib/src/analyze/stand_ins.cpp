#include "analyze/stand_ins.hpp"

#include <inertia/primitive.hpp>

#include "geometry/hull.hpp"
#include "mass_model/measure.hpp"

namespace inertia {

void add_stand_ins(const Weighing& whole, const Options& options, IntegralOptions integral_options,
                   Analysis& result) {
  Material& material = integral_options.material;
  if (std::holds_alternative<Density>(material)) material = Density{whole.measurement.density};
  // The perpendicular axis theorem holds for a flat body alone.
  const Vector3& moments = result.properties.principal().moments;
  const bool is_flat = !whole.solid && moments[0] + moments[1] - moments[2] < 1e-11 * moments[2];
  const bool box_is_flat = !whole.solid && result.bounds.sizes().minCoeff() == 0;
  if (options.hull && !is_flat) {
    // CGAL does not promise an order of the faces, and exact sums do not depend on it.
    integral_options.arithmetic = Arithmetic::integers;
    const TriangleMesh hull = convex_hull(whole.faces.triangles);
    const Measurement measured =
        measure_surface({hull.span(), {}, whole.faces.bounds}, integral_options);
    result.hull = {measured.properties, measured.volume};
  }
  if (options.box && !box_is_flat) {
    const Primitive box = Primitive::box(result.bounds.sizes());
    result.box = {box.mass_properties(material).transformed({.position = result.bounds.center()}),
                  box.volume()};
  }
  if ((options.hull && is_flat) || (options.box && box_is_flat))
    result.findings.push_back({"flat", "the sheet is flat, so no hull or box of it has a volume"});
}

}  // namespace inertia
