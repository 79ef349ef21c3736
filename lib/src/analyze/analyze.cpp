#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <inertia/analyze.hpp>

#include "analyze/cad.hpp"
#include "analyze/choice.hpp"
#include "analyze/density_findings.hpp"
#include "analyze/parts.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/preview.hpp"
#include "analyze/source_doubts.hpp"
#include "analyze/stand_ins.hpp"
#include "analyze/up_axis.hpp"
#include "analyze/weighing.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/validate.hpp"
#include "mass_model/named_parts_faces.hpp"
#include "mass_model/options.hpp"
#include "mass_model/print_settings.hpp"
#include "mesh_io/rounding.hpp"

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
          .arithmetic = options.exact ? Arithmetic::integers : Arithmetic::doubles,
          .wanted_error = options.max_error};
}

/// In metres.
Mesh surface_of(const Weighing& whole, const Vector3& scale) {
  auto [faces, caps] = whole.solid
                           ? whole.solid->faces_and_caps()
                           : std::array<std::vector<Triangle>, 2>{listed(whole.faces.triangles)};
  const auto is_collapsed = [](const Triangle& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
  };
  std::erase_if(faces, is_collapsed);
  const auto first_cap = static_cast<Index>(faces.size());
  faces.insert(faces.end(), caps.begin(), caps.end());
  TriangleMesh all = weld(loose_mesh(faces).span());
  for (Vector3& vertex : all.vertices) vertex = vertex.cwiseProduct(scale);
  for (Index t = 0; scale.cwiseSign().prod() < 0 && t < all.size(); ++t) all.flip(t);
  std::vector<NamedFaces> groups{{"surface", 0, first_cap, NamedFaces::Kind::group},
                                 {"caps", first_cap, all.size(), NamedFaces::Kind::group}};
  std::erase_if(groups, [](const NamedFaces& group) { return group.begin == group.end; });
  return {.vertices = std::move(all.vertices),
          .corners = std::move(all.corners),
          .units = Unit::metre,
          .names = std::move(groups)};
}

}  // namespace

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

Analysis analyze_within(const Mesh& given, const Options& asked, const WorkLimits& limits,
                        std::shared_ptr<const Solid>* solid) {
  validate(given);
  return given.cad ? analyze_cad(given, asked) : analyze_faces(given, asked, {}, limits, solid);
}

Analysis analyze_faces(const Mesh& given, const Options& asked,
                       const std::function<void(Weighing&)>& add_doubt, const WorkLimits& limits,
                       std::shared_ptr<const Solid>* solid) {
  const Options options = with_print_settings(given, asked);
  const CutMesh cut = cut_negative_volumes(given, solid_options_of(options, limits));
  const Mesh& mesh = cut.mesh ? *cut.mesh : given;
  check_part_names(mesh, options.part_densities);
  const IntegralOptions integral_options = integral_options_of(mesh, options);
  Weighing whole = weigh(mesh, options, solid_options_of(options, limits), integral_options,
                         solid != nullptr ? *solid : nullptr);
  // A solid may refer to its mesh, and one that was cut does not last.
  if (solid != nullptr && !cut.mesh) *solid = whole.solid;
  add_source_doubts(given, cut, integral_options, whole);
  if (add_doubt) add_doubt(whole);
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
                  .findings = mesh.findings,
                  .mass_range = whole.assessment.mass_range};
  invariant(result.relative_error >= 0, "an error limit is a number, and not negative");
  // The assessment tells of it, at the result's scale.
  std::erase_if(result.findings, reading::is_about_rounding);
  result.findings.insert(result.findings.end(), whole.assessment.findings.begin(),
                         whole.assessment.findings.end());

  const auto preview = options.preview ? std::make_shared<ShapePreview>() : nullptr;
  if (options.cross_check) {
    result.cross_check = cross_check(
        whole.target, whole.claim, options.samples > 0 ? options.samples : whole.check_samples,
        options.seed, whole.first_sample, preview ? &preview->convergence : nullptr);
  }
  const Vector3 scale = metres_per_unit(integral_options);
  if (options.parts)
    result.parts = list_parts(mesh, whole, options, result.findings, preview.get(), scale);
  add_stand_ins(whole.faces, whole.solid != nullptr, options, integral_options, result);
  add_unit_findings(mesh, result);
  std::ranges::move(print_settings_findings(mesh, options), std::back_inserter(result.findings));
  add_density_findings(options, result);
  if (options.surface) {
    result.surface = surface_of(whole, scale);
    result.surface->up = mesh.up;
  }
  if (preview) {
    preview->add_faces(mesh, scale, result.triangles);
    if (whole.solid) preview->add_marks(*whole.solid, scale);
    preview->findings = result.findings;
    preview->model = mass_model_of(options);
    if (whole.wall) preview->cuts = cuts_through(whole.solid->ray_target(), *whole.wall, scale);
    const bool mass_given = options.material && std::holds_alternative<Mass>(*options.material);
    result.preview = std::make_shared<Preview>(
        Preview{{{.shape = preview, .name = mesh.source, .mass_given = mass_given}}});
  }
  return result;
}

Options with_tolerance_for_limit(Options options) {
  if (options.max_error)
    options.tolerance = std::clamp(0.9 * *options.max_error, 1e-6, options.tolerance);
  return options;
}

Analysis analyze(const Mesh& mesh, const Options& options) {
  check_options(options);
  Options own = with_tolerance_for_limit(options);
  std::optional<Analysis> result;
  try {
    std::optional<Mesh> changed;
    if (!own.only.empty() || !own.exclude.empty()) {
      validate(mesh);
      ModelNames names;
      names.add(mesh);
      changed = chosen_faces(mesh, own.only, own.exclude);
      own.part_densities = densities_in(*changed, own.part_densities,
                                        names_for_densities(own.part_densities, names.all()));
    }
    if (own.up && own.up != mesh.up)
      changed = turned_up(std::move(changed).value_or(mesh), *own.up);
    const Mesh& faces = changed ? *changed : mesh;
    with_threads(own.threads, [&] { result = analyze_within(faces, own, {}); });
    if (auto finding = proxy_finding(proxy_names(faces))) result->findings.push_back(*finding);
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), mesh.source);
  }
  return std::move(*result);
}

Mesh repaired_mesh(const Mesh& mesh, const Options& options) {
  Options own = options;
  own.cross_check = false;
  own.surface = true;
  return *analyze(mesh, own).surface;
}

}  // namespace inertia
