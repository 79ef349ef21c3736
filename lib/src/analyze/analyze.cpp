#include <inertia/analyze.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "analyze/findings.hpp"
#include "analyze/parts.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/shell_analysis.hpp"
#include "analyze/stand_ins.hpp"
#include "analyze/up_axis.hpp"
#include "core/parallel.hpp"
#include "core/validate.hpp"
#include "mass_model/mass_model.hpp"
#include "mass_model/measure.hpp"
#include "mass_model/named_parts_faces.hpp"
#include "mass_model/options.hpp"
#include "rays/cross_check.hpp"

namespace inertia {
namespace {

Analysis analyze_solid(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
                       const IntegralOptions& integral_options, ShapePreview* preview) {
  const Vector3 scale = metres_per_unit(integral_options);
  const Solid solid(mesh, solid_options);
  const Measurement uniform = measure_solid(solid, integral_options, options.seed);
  const Distribution mass =
      distribute(mesh, solid, uniform, options, integral_options, solid_options.limits);
  const Measurement& measured = mass.measurement;
  Analysis result = analysis_of(measured, assess(solid, uniform, measured, scale));
  result.triangles = solid.given_triangles();
  result.overlap_test = solid.tested_exactly() ? OverlapTest::exact : OverlapTest::sampled;
  result.findings.insert(result.findings.end(), mass.findings.begin(), mass.findings.end());
  if (options.cross_check) {
    const Claim claim{measured.numbers(), 2 * measured.error_with({}), scale,
                      mass.reference_density};
    result.cross_check = cross_check(
        mass.target, claim, options.samples > 0 ? options.samples : mass.check_samples,
        options.seed, mass.target.density || mass.storage ? std::nullopt : solid.sample(),
        preview != nullptr ? &preview->convergence : nullptr);
  }
  if (preview != nullptr) preview->add_marks(solid, scale);
  if (options.parts) {
    result.parts = measure_parts(mesh, solid, uniform, mass, options, solid_options,
                                 integral_options, result.findings);
  }
  IntegralOptions stand_in = integral_options;
  if (std::holds_alternative<Density>(stand_in.material))
    stand_in.material = Density{measured.density};
  const RayTarget closed = solid.ray_target();
  if (options.hull) result.hull = measure_hull(closed.triangles, closed.bounds, stand_in);
  if (options.box) result.box = measure_box(result.bounds, stand_in.material);
  return result;
}

}  // namespace

Analysis analyze_within(const Mesh& mesh, const Options& options, const WorkLimits& limits,
                        ShapePreview* preview) {
  validate(mesh);
  check_part_names(mesh, options.part_densities);
  const SolidOptions solid_options{
      .even_odd = options.fill_rule == FillRule::even_odd,
      .exact_overlap_test = options.exact || options.exact_overlap_test,
      .with_parts = options.parts,
      .seed = options.seed,
      .limits = limits};
  const IntegralOptions integral_options{
      .material = options.material.value_or(default_density),
      .unit = options.units.value_or(mesh.units.value_or(Unit::metre)),
      .scale = options.scale,
      .arithmetic = options.exact ? Arithmetic::integers : Arithmetic::doubles};
  Analysis result = options.shell
                        ? analyze_shell(mesh, options, solid_options, integral_options, preview)
                        : analyze_solid(mesh, options, solid_options, integral_options, preview);
  if (preview != nullptr)
    preview->add_faces(mesh, metres_per_unit(integral_options), result.triangles);
  result.density_assumed =
      !options.material && options.part_densities.empty() && !options.density_field;
  result.units = integral_options.unit;
  result.units_assumed = !options.units && !mesh.units;
  result.findings.insert(result.findings.begin(), mesh.findings.begin(), mesh.findings.end());
  if (mesh.units && mesh.units != result.units) {
    result.findings.push_back(
        {"unit_overridden", "the file states its unit as " + std::string(to_string(*mesh.units)) +
                                ", but " + std::string(to_string(result.units)) +
                                " was asked for and used"});
  }
  if (auto finding = suspect_unit(result.bounds); finding && result.units_assumed) {
    result.findings.push_back(std::move(*finding));
  }
  if (preview != nullptr) preview->findings = result.findings;
  return result;
}

Analysis analyze(const Mesh& mesh, const Options& options) {
  check_options(options);
  std::optional<Analysis> result;
  const auto preview = options.preview ? std::make_shared<ShapePreview>() : nullptr;
  try {
    with_threads(options.threads, [&] {
      result = options.up && options.up != mesh.up
                   ? analyze_within(turned_up(mesh, *options.up), options, {}, preview.get())
                   : analyze_within(mesh, options, {}, preview.get());
    });
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), mesh.source);
  }
  if (preview) result->preview = std::make_shared<Preview>(Preview{{{preview, mesh.source}}});
  return std::move(*result);
}

}  // namespace inertia
