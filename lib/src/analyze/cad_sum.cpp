#include "analyze/cad_sum.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "analyze/cad_findings.hpp"
#include "analyze/cad_leaves.hpp"
#include "analyze/cad_parts.hpp"
#include "analyze/cad_tessellated.hpp"
#include "analyze/density_findings.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/stand_ins.hpp"
#include "analyze/uncertain_body.hpp"
#include "core/range.hpp"
#include "mesh/survey.hpp"

namespace inertia {
namespace {

/// Two values that differ so much are within the limit of each other, in the tensor too.
constexpr double stated_gaps_in_limit = 2;

UncertainBody sum_of_leaves(const CadLeaves& cad,
                            const std::function<UncertainBody(const CadLeaf&)>& term) {
  if (cad.leaves.size() == 1) return term(cad.leaves.front());
  std::vector<SumTerm> terms;
  terms.reserve(cad.leaves.size());
  for (const CadLeaf& leaf : cad.leaves) terms.push_back({term(leaf)});
  return sum_of_terms(terms).body;
}

void add_summed_cross_check(const CadLeaves& cad, Analysis& result) {
  const UncertainBody estimate = sum_of_leaves(cad, [&](const CadLeaf& leaf) {
    const CrossCheck& own = *leaf.solid->cross_check;
    const bool found = own.volume > 0 && own.standard_error < 1;
    const Cloud volume =
        found ? mapped_volume(volume_of_numbers({own.volume, own.volume * leaf.solid->density,
                                                 own.center_of_mass, own.inertia_about_center}),
                              leaf.map)
              : leaf.volume;
    return UncertainBody::from_relative(numbers_of_volume(volume, cad.mass_factor * leaf.density),
                                        found ? own.standard_error : 1);
  });
  CrossCheck all{estimate.value.volume,
                 estimate.value.center_of_mass,
                 estimate.value.inertia_about_center,
                 std::min(estimate.relative_error(), 1.0),
                 0,
                 true};
  for (const auto& [body, solid] : cad.solids) {
    if (!solid) continue;
    all.samples += solid->cross_check->samples;
    if (all.agrees != false && solid->cross_check->agrees != true)
      all.agrees = solid->cross_check->agrees;
  }
  result.cross_check = all;
}

/// What is made of triangles: the hull, and the surface.
void add_meshes(const CadLeaves& cad, Analysis& result) {
  const IntegralOptions integral{.material = cad.options.material.value_or(default_density),
                                 .unit = cad.unit,
                                 .scale = cad.options.scale};
  if (!cad.options.hull && !cad.options.surface) {
    add_stand_ins({}, !cad.options.shell, cad.options, integral, result);
    return;
  }
  std::vector<CadUse> uses;
  uses.reserve(cad.leaves.size());
  for (const CadLeaf& leaf : cad.leaves) uses.push_back(leaf.use);
  const FineFaces fine(cad.mesh, uses, cad.options);
  const TriangleSpan faces{fine.mesh.vertices, fine.mesh.corners};
  const Bounds bounds = survey(faces).bounds;
  const std::optional<Measurement> hull =
      add_stand_ins({faces, {}, bounds}, !cad.options.shell, cad.options, integral, result);
  if (hull && fine.largest_sag > 0) {
    const double scale = metres_per_unit(integral).cwiseAbs().minCoeff();
    const double error = error_limit(
        {hull->surface_area / (scale * scale) * fine.largest_sag * 2 / 3, bounds}, hull->shape);
    result.findings.push_back(
        {.code = "tessellated",
         .message = fmt::format("the hull is that of {} triangles, and the error limit is for "
                                "it; that of the other values is {:.1e}",
                                faces.size(), result.relative_error),
         .effect = error});
    result.relative_error += error;
  }
  if (!cad.options.surface) return;
  const Options plain{.units = cad.options.units,
                      .scale = cad.options.scale,
                      .cross_check = false,
                      .seed = cad.options.seed,
                      .shell = cad.options.shell,
                      .surface = true};
  result.surface = analyze_faces(fine.mesh, plain, {}).surface;
}

}  // namespace

Analysis sum_cad_solids(const Mesh& mesh, std::span<const CadUse> uses, const Options& options) {
  CadLeaves cad(mesh, uses, options);
  UncertainBody whole = sum_of_leaves(cad, [&](const CadLeaf& leaf) {
    const double gap = cad.model.nodes[cad.model.nodes[leaf.use.node].parent].stated_gap;
    return UncertainBody::from_relative(numbers_of_volume(leaf.volume, leaf.density),
                                        leaf.solid->relative_error + stated_gaps_in_limit * gap);
  });
  if (cad.given_mass != nullptr) {
    cad.mass_factor = cad.given_mass->kg / whole.value.mass;
    whole = whole.with_mass(cad.given_mass->kg);
  }
  Analysis result{.properties = properties_of_numbers(whole.value),
                  .relative_error = whole.relative_error(),
                  .volume = in_range(whole.value.volume, "volume"),
                  .density = whole.value.mass / whole.value.volume,
                  .units = cad.unit,
                  .units_assumed = !options.units && !mesh.units,
                  .overlap_test = OverlapTest::sampled,
                  .findings = mesh.findings};
  for (const CadLeaf& leaf : cad.leaves) {
    result.status = std::max(result.status, leaf.solid->status);
    result.surface_area += cad.area_of_leaf(leaf);
    result.triangles += leaf.body->faces.size();
    result.bounds.extend(leaf.bounds);
    result.true_surfaces |= leaf.body->is_closed() && !needs_triangles(options);
  }
  if (mesh.incomplete || !cad.vanished.empty()) result.status = Status::estimated;
  if (options.cross_check) add_summed_cross_check(cad, result);
  add_cad_findings(cad, result);
  add_cad_parts(cad, result);
  add_meshes(cad, result);
  add_unit_findings(mesh, result);
  add_density_findings(options, result);
  if (options.preview) add_cad_preview(cad, result);
  return result;
}

}  // namespace inertia
