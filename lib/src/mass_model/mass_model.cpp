#include "mass_model/mass_model.hpp"

#include "mass_model/field.hpp"
#include "mass_model/named_parts.hpp"
#include "mass_model/wall.hpp"

namespace inertia {

Distribution distribute(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                        const Options& options, const IntegralOptions& integral_options,
                        const WorkLimits& limits) {
  if (options.wall) return distribute_wall(solid, uniform, options, integral_options);
  if (options.density_field) return distribute_field(solid, uniform, options, integral_options);
  if (!options.part_densities.empty())
    return weigh_named_parts(mesh, solid, uniform, options, integral_options, limits);
  return {uniform, solid.ray_target(), uniform.density};
}

}  // namespace inertia
