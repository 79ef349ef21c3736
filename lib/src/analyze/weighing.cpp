#include "analyze/weighing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mass_model/field.hpp"
#include "mass_model/mass_model.hpp"
#include "mass_model/sheet.hpp"
#include "mesh/survey.hpp"
#include "overlaps/boundary.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

/// How far other ways to split the warped faces could move the result.
double sheet_warp_error(const Mesh& mesh, const ThinShell& shell, const Measurement& measured,
                        const IntegralOptions& options) {
  if (shell.repairs.warped_faces.count == 0) return 0;
  const auto measure = [&](const Mesh& polygons) {
    const std::vector<Index> corners = triangulate(polygons).corners;
    return measure_sheet(listed({mesh.vertices, corners}), 1, options).numbers();
  };
  Mesh other = mesh;
  auto begin = other.corners.begin();
  for (const Index end : other.face_ends) {
    std::rotate(begin, begin + 1, other.corners.begin() + end);
    begin = other.corners.begin() + end;
  }
  // The faces' shifts may cancel between these two splits, so their mean size counts as well.
  const double shift = shell.repairs.warped_faces.uncertainty.volume() *
                       std::abs(metres_per_unit(options).prod()) / measured.surface_area;
  const double gyration =
      std::sqrt(measured.properties.principal().moments[0] / measured.properties.mass());
  return 2 * error_of(measure(other), measure(mesh)) + 2 * shift / gyration;
}

Weighing weigh_thin_shell(const Mesh& mesh, const Options& options,
                          const SolidOptions& solid_options,
                          const IntegralOptions& integral_options) {
  struct Storage {
    TriangleMesh faces;
    TriangleMesh in_metres;
    Filling unused;
  };
  const double thickness = *options.shell;
  const Vector3 scale = metres_per_unit(integral_options);
  const ThinShell shell = thin_shell_of(mesh, solid_options);
  const Measurement measured = measure_sheet(shell.triangles, thickness, integral_options);
  const auto storage = std::make_shared<Storage>(Storage{loose_mesh(shell.triangles)});
  if (options.cross_check) storage->in_metres = storage->faces;
  for (Vector3& vertex : storage->in_metres.vertices) vertex = vertex.cwiseProduct(scale);
  Bounds bounds;
  for (const Vector3& vertex : storage->faces.vertices) bounds.extend(vertex);

  const double warp_error = sheet_warp_error(mesh, shell, measured, integral_options);
  Weighing result{.measurement = measured,
                  .assessment = assess(shell, measured, warp_error, thickness, scale),
                  .given_triangles = shell.given_triangles,
                  .tested_exactly = shell.tested_exactly,
                  .target = {.triangles = storage->in_metres.span(),
                             .filling = storage->unused,
                             .bounds = measured.bounds,
                             .sheet_thickness = thickness},
                  .claim = {measured.numbers(), sheet_rounding, Vector3::Ones()},
                  .faces = {storage->faces.span(), {}, bounds},
                  .storage = storage,
                  .volume_of_parts = measured.volume};
  if (!options.parts) return result;
  for (const std::vector<Triangle>& sheet : connected_sheets(shell.triangles)) {
    TriangleMesh part = loose_mesh(sheet);
    result.parts.push_back({std::move(part.vertices), std::move(part.corners)});
  }
  IntegralOptions own = integral_options;
  own.material = Density{measured.density};
  result.weigh_part = [thickness, own](const Mesh& part, std::size_t /*number*/) {
    return measure_sheet(listed({part.vertices, part.corners}), thickness, own);
  };
  return result;
}

Weighing weigh_solid(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
                     const IntegralOptions& integral_options,
                     const std::shared_ptr<const Solid>& solid) {
  const Vector3 scale = metres_per_unit(integral_options);
  const Measurement uniform = measure_solid(*solid, integral_options, options.seed);
  const auto mass = std::make_shared<const Distribution>(
      distribute(mesh, *solid, uniform, options, integral_options, solid_options.limits));
  const Measurement& measured = mass->measurement;
  const RayTarget closed = solid->ray_target();

  Weighing result{
      .measurement = measured,
      .assessment = assess(*solid, uniform, measured, scale),
      .given_triangles = solid->given_triangles(),
      .tested_exactly = solid->tested_exactly(),
      .target = mass->target,
      .claim = {measured.numbers(), 2 * measured.error_with({}), scale, mass->reference_density},
      .check_samples = mass->check_samples,
      .first_sample = mass->target.density || mass->storage ? std::nullopt : solid->sample(),
      .faces = {closed.triangles, {}, closed.bounds},
      .solid = solid,
      .storage = mass,
      .wall = mass->wall,
      .volume_of_parts = (options.wall ? measured : uniform).volume};
  std::vector<Finding>& findings = result.assessment.findings;
  findings.insert(findings.end(), mass->findings.begin(), mass->findings.end());
  if (!options.parts) return result;

  const bool alike = mass->parts.empty();
  result.parts = alike ? solid->parts() : mass->parts;
  const bool is_whole = alike && result.parts.size() == 1;
  result.weigh_part = [=, &options](const Mesh& part,
                                    std::size_t number) -> std::optional<Measurement> {
    if (is_whole) return mass->measurement;
    if (options.density_field)
      return measure_field_in_part(Solid(part, solid_options, find_boundary), *mass, options,
                                   integral_options);
    IntegralOptions own = integral_options;
    own.material = Density{alike ? mass->measurement.density : mass->part_densities[number]};
    const TriangleSpan triangles{part.vertices, part.corners};
    if (!solid->overlap_at() && !options.wall)
      return measure_surface({triangles, {}, survey(triangles).bounds}, own);
    const Solid alone(part, solid_options, find_boundary);
    Measurement filled = measure_solid(alone, own, options.seed);
    if (!options.wall) return filled;
    return distribute(part, alone, filled, options, own, solid_options.limits).measurement;
  };
  return result;
}

}  // namespace

Weighing weigh(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
               const IntegralOptions& integral_options, std::shared_ptr<const Solid> known) {
  if (options.shell) return weigh_thin_shell(mesh, options, solid_options, integral_options);
  if (!known) known = std::make_shared<const Solid>(mesh, solid_options, find_boundary);
  return weigh_solid(mesh, options, solid_options, integral_options, known);
}

}  // namespace inertia
