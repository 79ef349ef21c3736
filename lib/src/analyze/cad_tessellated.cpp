#include "analyze/cad_tessellated.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include <fmt/core.h>

#include "analyze/cad_solid.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/weighing.hpp"
#include "core/chosen_faces.hpp"

namespace inertia {
namespace {

/// A ball then has a few hundred thousand triangles.
constexpr double finest_tessellation = 1e-4;
constexpr double coarsest_tessellation = 1e-3;
/// Less is the rounding of flat faces.
constexpr double harmless_tessellation = 1e-9;

/// Of a body's triangles against its true faces, as a thin shell and as a solid. A wall is between.
double tessellation_error(const CadBody& body, const Options& options) {
  double error = 0;
  if (!options.shell) {
    // The volume of a broken body is not known, but hardly less than this.
    Cloud volume = body.volume;
    if (!body.is_closed() && !(volume.weight > 0 && volume.scatter.diagonal().minCoeff() > 0))
      volume = body.bounds.sizes().minCoeff() / 10 * body.area;
    error = body.is_closed() && body.within_chords.weight > 0
                ? error_of(numbers_of_volume(body.within_chords, 1), numbers_of_volume(volume, 1))
                : 3 * body.between_chords / volume.weight;
    error += body.untessellated / volume.weight;
  }
  if (!options.shell && !options.wall) return error;
  CloudBuilder area;
  for (Index t = 0; t < body.faces.size(); ++t) {
    const Triangle triangle = body.faces[t];
    for (int i = 0; i < 3; ++i)
      area.add(area_of(triangle) / 3, (triangle[i] + triangle[(i + 1) % 3]) / 2);
  }
  return std::max(error,
                  error_of(numbers_of_volume(area.cloud(), 1), numbers_of_volume(body.area, 1)));
}

void mark_as_estimate(Weighing& whole) {
  Assessment& all = whole.assessment;
  all.status = Status::estimated;
  const double mass = whole.measurement.properties.mass();
  const double margin = whole.measurement.shape.mass_is_given ? 0 : all.relative_error * mass;
  all.mass_range = {std::max(0.0, mass - margin), mass + margin};
}

}  // namespace

FineFaces::FineFaces(const Mesh& given, std::span<const CadUse> uses, const Options& options) {
  const CadModel& model = *given.cad;
  std::vector<Index> nodes;
  std::set<Index> used;
  for (const CadUse& use : uses) {
    nodes.push_back(use.node);
    used.insert(model.nodes[use.node].body);
  }
  const auto error_of_all = [&](const CadBodies& bodies) {
    double largest = 0;
    for (const Index body : used)
      largest = std::max(largest, tessellation_error((*bodies)[body], options));
    return largest;
  };
  const double fineness =
      std::clamp(options.tolerance / 4, finest_tessellation, coarsest_tessellation);
  CadBodies bodies = model.bodies;
  const auto is_curved = [&](Index body) { return (*bodies)[body].between_chords > 0; };
  if (std::ranges::any_of(used, is_curved) || error_of_all(bodies) > fineness)
    bodies = model.finer(fineness);
  error = error_of_all(bodies);
  for (const Index node : nodes) {
    const CadBody& body = (*bodies)[model.nodes[node].body];
    Bounds place;
    for (int i = 0; i < 8; ++i)
      place.extend(model.nodes[node].placement * body.bounds.corner(Bounds::CornerType(i)));
    between_chords += {body.between_chords + body.untessellated, place};
    largest_sag = std::max<double>(largest_sag, std::ranges::max(body.sags));
  }
  mesh = described_as(mesh_of_bodies(model, nodes, *bodies), given);
  mesh.cad.reset();
}

Analysis analyze_tessellated(const Mesh& mesh, std::span<const CadUse> uses,
                             const Options& options) {
  const FineFaces fine(mesh, uses, options);
  const bool is_mended = !options.shell && std::ranges::any_of(uses, [&](const CadUse& use) {
    return (*mesh.cad->bodies)[mesh.cad->nodes[use.node].body].kind != step::BodyKind::solid;
  });
  const auto add_doubt = [&](Weighing& whole) {
    const Measurement& measured = whole.measurement;
    // The margin is for parts, holes and outer faces whose errors cancel in the comparison.
    double error = (measured.shape.mass_is_given ? 3 : 2) * fine.error;
    if (options.density_field) error = error_limit(fine.between_chords, measured.shape);
    Assessment& all = whole.assessment;
    all.relative_error += error;
    if (error > harmless_tessellation) {
      all.findings.push_back(
          {.code = "tessellated",
           .message = fmt::format("the curved faces were taken as {} triangles, which adds {:.1e} "
                                  "to the error limit",
                                  whole.given_triangles, error),
           .effect = error});
    } else if (!is_mended) {
      return;
    }
    mark_as_estimate(whole);
  };
  Options own = options;
  if (own.max_error && fine.error > harmless_tessellation)
    own.tolerance = std::max(own.tolerance / 3, 1e-6);
  return analyze_faces(fine.mesh, own, add_doubt);
}

std::optional<CadSolid> weigh_tessellated_solid(const CadModel& model, Index body,
                                                const CadPlacement& placement, Unit unit,
                                                Options options) {
  const CadModel alone{model.bodies, {{.body = body, .placement = placement}}, model.finer};
  const Mesh mesh{.units = unit, .cad = std::make_shared<const CadModel>(alone)};
  options.material.reset();
  options.units = unit;
  options.parts = options.hull = options.box = options.surface = false;
  try {
    const Analysis own = analyze_tessellated(mesh, std::array{CadUse{0, 0}}, options);
    const MassProperties& mass = own.properties;
    return CadSolid{.volume = volume_of_numbers({own.volume, mass.mass(), mass.center_of_mass(),
                                                 mass.inertia_about_center()}),
                    .surface_area = own.surface_area,
                    .relative_error = own.relative_error,
                    .status = own.status,
                    .findings = own.findings,
                    .cross_check = own.cross_check,
                    .preview = own.preview ? std::make_shared<ShapePreview>(
                                                 *own.preview->instances.front().shape)
                                           : nullptr,
                    .density = mass.mass() / own.volume};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::no_solid) throw;
    return std::nullopt;
  }
}

Analysis analyze_changed_cad(const Mesh& mesh, const Options& options) {
  double error = 0;
  for (const CadBody& body : *mesh.cad->bodies) {
    if (options.shell || body.kind != step::BodyKind::sheets)
      error = std::max(error, 3 * tessellation_error(body, options));
  }
  return analyze_faces(mesh, options, [&](Weighing& whole) {
    whole.assessment.relative_error += error;
    whole.assessment.findings.push_back(
        {.code = "cad_changed",
         .message = fmt::format("the faces are no longer those of the CAD file's solids, so their "
                                "coarse triangles were weighed{}",
                                states_densities(mesh) ? ", without the file's densities" : ""),
         .effect = error});
    mark_as_estimate(whole);
  });
}

Mesh finely_tessellated(const Mesh& mesh, bool with_sheets) {
  std::vector<CadUse> uses = bodies_in(mesh);
  const auto is_sheets = [&](const CadUse& use) {
    return (*mesh.cad->bodies)[mesh.cad->nodes[use.node].body].kind == step::BodyKind::sheets;
  };
  with_sheets = with_sheets || std::ranges::all_of(uses, is_sheets);
  if (!with_sheets) std::erase_if(uses, is_sheets);
  Options options{.tolerance = 4 * coarsest_tessellation};
  if (with_sheets) options.shell = 1;
  Mesh faces = uses.empty() ? mesh : FineFaces(mesh, uses, options).mesh;
  faces.cad.reset();
  return faces;
}

}  // namespace inertia
