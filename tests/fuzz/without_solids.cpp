// What the scene reader calls and would need CGAL for. That takes minutes to instrument, and is not
// what is fuzzed. Here every mesh counts as its bounding box, and meets the ground in one point.

#include <utility>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>

#include "assembly/contact_shape.hpp"
#include "assembly/interior.hpp"
#include "assembly_io/step_check.hpp"

namespace inertia {

Analysis analyze(const Mesh& mesh, const Options& options) {
  const Unit units = options.units.value_or(Unit::metre);
  const Vector3 factors = options.scale * metres_per(units);
  Bounds bounds;
  for (const Vector3& vertex : mesh.vertices) bounds.extend(Vector3(vertex.cwiseProduct(factors)));
  const Primitive box = Primitive::box(bounds.sizes());
  return {.properties = box.mass_properties(options.material.value_or(default_density))
                            .transformed({.position = bounds.center()}),
          .volume = box.volume(),
          .surface_area = box.surface_area(),
          .units = units,
          .bounds = bounds};
}

ContactShape contact_shape_of(const Mesh& /*mesh*/, const Options& /*options*/) {
  return {{{Vector3::Zero()}}};
}

ContactShape contact_shape_of(const Primitive& /*primitive*/) { return {{{Vector3::Zero()}}}; }

Interior::Interior(std::function<Mesh()> read, const Options& options, Unit /*unit*/)
    : read_(std::move(read)), metres_(options.scale), is_uniform_(!options.wall) {}

Interior::Interior(const Primitive& /*primitive*/, const Options& options)
    : Interior(nullptr, options, Unit::metre) {}

// It counts as costly, so that the limit on work comes soon under the sanitizers too.
bool Interior::contains(const Vector3& point, std::size_t& work) {
  work += 10'000;
  return point.cwiseQuotient(metres_).allFinite();
}

// It runs the bodies, and parses nothing.
std::optional<Finding> suspect_step(const Scene& /*scene*/, const Schedule& /*schedule*/) {
  return std::nullopt;
}

}  // namespace inertia
