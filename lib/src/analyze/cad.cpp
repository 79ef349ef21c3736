#include "analyze/cad.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "analyze/cad_leaves.hpp"
#include "analyze/cad_sum.hpp"
#include "analyze/cad_tessellated.hpp"
#include "analyze/pipeline.hpp"
#include "mass_model/named_parts_faces.hpp"
#include "mass_model/print_settings.hpp"

namespace inertia {
namespace {

const CadBody& body_of_use(const Mesh& mesh, const CadUse& use) {
  return (*mesh.cad->bodies)[mesh.cad->nodes[use.node].body];
}

/// The names of those of the uses whose bodies are of this kind.
NameSet names_of_kind(const Mesh& mesh, std::span<const CadUse> uses, step::BodyKind kind) {
  NameSet names;
  for (const CadUse& use : uses) {
    if (body_of_use(mesh, use).kind == kind) names.insert(name_of_node(*mesh.cad, use.node));
  }
  return names;
}

void raise_status(Analysis& result, Status status) {
  result.status = std::max(result.status, status);
}

/// Tells of all that is not a closed solid as given.
void add_body_findings(const Mesh& mesh, std::span<const CadUse> uses, Analysis& result) {
  const auto tell = [&](const NameSet& names, Status status, const char* code,
                        std::string_view what) {
    if (names.empty()) return;
    raise_status(result, status);
    result.findings.push_back({code, fmt::format("{}: {}", some_names(names), what), names.size()});
  };
  tell(names_of_kind(mesh, uses, step::BodyKind::sewn), Status::estimated, "sewn",
       "the file does not give a closed solid, but the faces were sewn into one");
  tell(names_of_kind(mesh, uses, step::BodyKind::broken), Status::estimated, "open_solid",
       "a solid is not closed and could not be sewn, so its tessellation was repaired as a mesh; "
       "the error limit takes a missing face to lie between its rims");
  std::set<Index> with_solids;
  for (const CadUse& use : uses) {
    if (body_of_use(mesh, use).kind != step::BodyKind::sheets)
      with_solids.insert(mesh.cad->nodes[use.node].parent);
  }
  NameSet beside;
  NameSet alone;
  for (const CadUse& use : uses) {
    if (body_of_use(mesh, use).kind != step::BodyKind::sheets) continue;
    (with_solids.contains(mesh.cad->nodes[use.node].parent) ? beside : alone)
        .insert(name_of_node(*mesh.cad, use.node));
  }
  tell(beside, Status::repaired, "sheets", "loose surfaces beside the solid were left out");
  tell(alone, Status::estimated, "surface_parts",
       "left out for having only open surfaces; the error limit does not cover that");
}

Analysis analyze_solid_as_mesh(const Mesh& mesh, const CadUse& use, Options options) {
  const std::optional<double> density = mesh.cad->nodes[use.node].density;
  const bool is_open = !options.material && !options.density_field;
  if (is_open && density) options.material = Density{*density};
  Analysis result = analyze_tessellated(mesh, std::array{use}, options);
  if (is_open && density) {
    result.findings.push_back(
        {"file_densities", fmt::format("the density of {:.6g} kg/m³ is the file's", *density)});
  }
  return result;
}

}  // namespace

const std::string& name_of_node(const CadModel& model, Index node) {
  while (model.nodes[node].name.empty() && model.nodes[node].parent != no_index)
    node = model.nodes[node].parent;
  return model.nodes[node].name;
}

std::vector<std::optional<double>> named_densities(const Mesh& mesh, std::span<const CadUse> uses,
                                                   const Options& options) {
  std::vector<std::optional<double>> densities(uses.size());
  if (options.part_densities.empty()) return densities;
  const Substances substances = sort_into_substances(mesh, options.part_densities, Density{0});
  std::vector<double> of_face(mesh.face_count());
  for (Index s = 0; s < substances.list.size(); ++s) {
    for (const Index face : substances.faces[s]) of_face[face] = substances.list[s].density;
  }
  for (std::size_t u = 0; u < uses.size(); ++u) {
    if (of_face[uses[u].first_face] > 0) densities[u] = of_face[uses[u].first_face];
  }
  return densities;
}

Analysis analyze_cad(const Mesh& mesh, const Options& asked) {
  const Options options = with_print_settings(mesh, asked);
  const std::vector<CadUse> all = bodies_in(mesh);
  if (all.empty()) return analyze_changed_cad(mesh, options);
  std::vector<CadUse> solids = all;
  std::erase_if(solids, [&](const CadUse& use) {
    return !options.shell && body_of_use(mesh, use).kind == step::BodyKind::sheets;
  });
  if (solids.empty()) refuse_cad_surfaces();
  Analysis result = solids.size() == 1 && needs_triangles(options)
                        ? analyze_solid_as_mesh(mesh, solids.front(), options)
                        : sum_cad_solids(mesh, solids, options);
  if (!options.shell) add_body_findings(mesh, all, result);
  if (result.status == Status::estimated && !result.mass_range) {
    const double mass = result.properties.mass();
    const bool is_given = options.material && std::holds_alternative<Mass>(*options.material);
    const double margin = is_given ? 0 : result.relative_error * mass;
    result.mass_range = {std::max(0.0, mass - margin), mass + margin};
  }
  return result;
}

}  // namespace inertia
