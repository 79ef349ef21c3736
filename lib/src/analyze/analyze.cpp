#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <inertia/analyze.hpp>

#include "analyze/parts.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/preview.hpp"
#include "analyze/stand_ins.hpp"
#include "analyze/up_axis.hpp"
#include "analyze/weighing.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/validate.hpp"
#include "mass_model/named_parts_faces.hpp"
#include "mass_model/options.hpp"
#include "mass_model/skin.hpp"

namespace inertia {
namespace {

SolidOptions solid_options_of(const Options& options, const WorkLimits& limits) {
  return {.even_odd = options.fill_rule == FillRule::even_odd,
          .exact_overlap_test = options.exact || options.exact_overlap_test,
          .with_parts = options.parts,
          .seed = options.seed,
          .limits = limits};
}

IntegralOptions integral_options_of(const Mesh& mesh, const Options& options) {
  return {.material = options.material.value_or(default_density),
          .unit = options.units.value_or(mesh.units.value_or(Unit::metre)),
          .scale = options.scale,
          .arithmetic = options.exact ? Arithmetic::integers : Arithmetic::doubles};
}

void add_unit_findings(const Mesh& mesh, Analysis& result) {
  if (mesh.units && mesh.units != result.units) {
    result.findings.push_back(
        {"unit_overridden", "the file states its unit as " + std::string(to_string(*mesh.units)) +
                                ", but " + std::string(to_string(result.units)) +
                                " was asked for and used"});
  }
  if (auto finding = suspect_unit(result.bounds); finding && result.units_assumed)
    result.findings.push_back(std::move(*finding));
}

/// Runs `work` on the mesh as the options turn it, with their threads. Errors name the mesh.
template <class Work>
auto on_mesh(const Mesh& mesh, const Options& options, const Work& work) {
  check_options(options);
  std::optional<decltype(work(mesh))> result;
  try {
    with_threads(options.threads, [&] {
      const bool turns = options.up && options.up != mesh.up;
      result = turns ? work(turned_up(mesh, *options.up)) : work(mesh);
    });
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), mesh.source);
  }
  return std::move(*result);
}

std::vector<Triangle> weighed_faces(const Mesh& mesh, const Options& options) {
  const SolidOptions solid_options = solid_options_of(options, {});
  if (options.shell) return thin_shell_of(mesh, solid_options).triangles;
  const Solid solid(mesh, solid_options);
  if (!solid.surface()) {
    throw Error(ErrorCode::out_of_range,
                "cutting the overlaps exactly takes too much work, so the solid has no surface");
  }
  return skin_of(solid, options.seed).triangles;
}

}  // namespace

Analysis analyze_within(const Mesh& mesh, const Options& options, const WorkLimits& limits) {
  validate(mesh);
  check_part_names(mesh, options.part_densities);
  const IntegralOptions integral_options = integral_options_of(mesh, options);
  const Weighing whole = weigh(mesh, options, solid_options_of(options, limits), integral_options);
  const Measurement& measured = whole.measurement;
  Analysis result{.properties = measured.properties,
                  .status = whole.assessment.status,
                  .relative_error = whole.assessment.relative_error,
                  .volume = measured.volume,
                  .surface_area = measured.surface_area,
                  .density = measured.density,
                  .density_assumed =
                      !options.material && options.part_densities.empty() && !options.density_field,
                  .triangles = whole.given_triangles,
                  .units = integral_options.unit,
                  .units_assumed = !options.units && !mesh.units,
                  .bounds = measured.bounds,
                  .overlap_test = whole.tested_exactly ? OverlapTest::exact : OverlapTest::sampled,
                  .findings = mesh.findings};
  invariant(result.relative_error >= 0, "an error limit is a number, and not negative");
  result.findings.insert(result.findings.end(), whole.assessment.findings.begin(),
                         whole.assessment.findings.end());

  const auto preview = options.preview ? std::make_shared<ShapePreview>() : nullptr;
  if (options.cross_check) {
    result.cross_check = cross_check(
        whole.target, whole.claim, options.samples > 0 ? options.samples : whole.check_samples,
        options.seed, whole.first_sample, preview ? &preview->convergence : nullptr);
  }
  if (options.parts) result.parts = list_parts(mesh, whole, options, result.findings);
  add_stand_ins(whole, options, integral_options, result);
  add_unit_findings(mesh, result);
  if (preview) {
    const Vector3 scale = metres_per_unit(integral_options);
    preview->add_faces(mesh, scale, result.triangles);
    if (whole.solid) preview->add_marks(*whole.solid, scale);
    preview->findings = result.findings;
    result.preview = std::make_shared<Preview>(Preview{{{preview, mesh.source}}});
  }
  return result;
}

Analysis analyze(const Mesh& mesh, const Options& options) {
  return on_mesh(mesh, options,
                 [&](const Mesh& turned) { return analyze_within(turned, options, {}); });
}

Mesh repaired_mesh(const Mesh& mesh, const Options& options) {
  return on_mesh(mesh, options, [&](const Mesh& turned) {
    validate(turned);
    TriangleMesh faces = weld(loose_mesh(weighed_faces(turned, options)).span());
    const Vector3 scale = metres_per_unit(integral_options_of(turned, options));
    for (Vector3& vertex : faces.vertices) vertex = vertex.cwiseProduct(scale);
    if (scale.cwiseSign().prod() < 0) {
      for (Index t = 0; t < faces.size(); ++t) faces.flip(t);
    }
    return Mesh{.vertices = std::move(faces.vertices),
                .corners = std::move(faces.corners),
                .units = Unit::metre,
                .source = turned.source,
                .up = turned.up};
  });
}

}  // namespace inertia
