#include "analyze/parts.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analyze/decimate.hpp"
#include "core/parallel.hpp"
#include "mass_model/named_parts_faces.hpp"

namespace inertia {

std::vector<Part> list_parts(const Mesh& mesh, const Weighing& whole, const Options& options,
                             std::vector<Finding>& findings, ShapePreview* preview,
                             const Vector3& scale) {
  const std::vector<Mesh>& meshes = whole.parts;
  const std::vector<std::string> names = names_of_parts(mesh, meshes, options.part_densities);
  std::vector<std::optional<Measurement>> found(meshes.size());
  const auto measure = [&](std::size_t i) { found[i] = whole.weigh_part(meshes[i], i); };
  if (options.density_field) {
    // In turn, so that a refusal names the same place for any number of threads.
    for (std::size_t i = 0; i < meshes.size(); ++i) measure(i);
  } else {
    parallel_for(meshes.size(), measure);
  }

  std::vector<std::size_t> order;
  double corners = 0;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (found[i]) order.push_back(i);
    corners += static_cast<double>(meshes[i].corners.size());
  }
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return found[a]->volume > found[b]->volume;
  });

  std::vector<Part> parts;
  double worst = 0;
  for (const std::size_t i : order) {
    if (preview != nullptr && parts.size() < most_listed) {
      const double share = static_cast<double>(meshes[i].corners.size()) / corners;
      preview->parts.push_back(
          decimated(meshes[i], scale, 1000 + static_cast<std::size_t>(share * geometry_bytes)));
    }
    const Measurement& part = *found[i];
    worst = std::max(worst, part.sampling_error);
    parts.push_back({part.properties, part.volume, part.volume / whole.volume_of_parts,
                     meshes[i].corners.size() / 3, part.bounds, names[i]});
  }
  if (parts.size() < meshes.size()) {
    findings.push_back({"massless_parts",
                        fmt::format("the density field gives no mass to {} of the {} parts, which "
                                    "the list leaves out",
                                    meshes.size() - parts.size(), meshes.size()),
                        meshes.size() - parts.size()});
  }
  if ((options.wall || options.density_field) &&
      worst > std::max(options.tolerance, whole.measurement.sampling_error)) {
    findings.push_back({"tolerance_not_reached",
                        fmt::format("a listed part did not reach the tolerance of {:g} within the "
                                    "limit on work; its error limit is {:.2g}",
                                    options.tolerance, worst)});
  }
  return parts;
}

}  // namespace inertia
