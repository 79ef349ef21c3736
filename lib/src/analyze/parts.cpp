#include "analyze/parts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "mass_model/field.hpp"
#include "mass_model/named_parts_faces.hpp"
#include "mesh/survey.hpp"

namespace inertia {

std::vector<Part> measure_parts(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                                const Distribution& mass, const Options& options,
                                const SolidOptions& solid_options,
                                const IntegralOptions& whole_options,
                                std::vector<Finding>& findings) {
  const Measurement& whole = mass.measurement;
  const bool alike = mass.parts.empty();
  const std::vector<Mesh> meshes = alike ? solid.parts() : mass.parts;
  const std::vector<std::string> names = names_of_parts(mesh, meshes, options.part_densities);
  const auto on_its_own = [&](std::size_t i) -> std::optional<Measurement> {
    if (alike && meshes.size() == 1) return whole;
    if (options.density_field)
      return measure_field_in_part(Solid(meshes[i], solid_options), mass, options, whole_options);
    IntegralOptions own = whole_options;
    own.material = Density{alike ? whole.density : mass.part_densities[i]};
    const TriangleSpan triangles{meshes[i].vertices, meshes[i].corners};
    if (!solid.overlap_at() && !options.wall)
      return measure_surface({triangles, {}, survey(triangles).bounds}, own);
    const Solid part(meshes[i], solid_options);
    Measurement filled = measure_solid(part, own, options.seed);
    if (!options.wall) return filled;
    return distribute(meshes[i], part, filled, options, own, solid_options.limits).measurement;
  };
  std::vector<std::optional<Measurement>> found(meshes.size());
  const auto measure = [&](std::size_t i) { found[i] = on_its_own(i); };
  if (options.density_field) {
    // In turn, so that a refusal names the same place for any number of threads.
    for (std::size_t i = 0; i < meshes.size(); ++i) measure(i);
  } else {
    parallel_for(meshes.size(), measure);
  }

  std::vector<Part> parts;
  double worst = 0;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (!found[i]) continue;
    const Measurement& part = *found[i];
    worst = std::max(worst, part.sampling_error);
    parts.push_back({part.properties, part.volume,
                     part.volume / (options.wall ? whole : uniform).volume,
                     meshes[i].corners.size() / 3, part.bounds, names[i]});
  }
  if (parts.size() < meshes.size()) {
    findings.push_back({"massless_parts",
                        fmt::format("the density field gives no mass to {} of the {} parts, which "
                                    "the list leaves out",
                                    meshes.size() - parts.size(), meshes.size())});
  }
  if ((options.wall || options.density_field) &&
      worst > std::max(options.tolerance, whole.sampling_error)) {
    findings.push_back({"tolerance_not_reached",
                        fmt::format("a listed part did not reach the tolerance of {:g} within the "
                                    "limit on work; its error limit is {:.2g}",
                                    options.tolerance, worst)});
  }
  sort_parts(parts);
  return parts;
}

void sort_parts(std::vector<Part>& parts) {
  std::stable_sort(parts.begin(), parts.end(),
                   [](const Part& a, const Part& b) { return a.volume > b.volume; });
}

}  // namespace inertia
