#include "analyze/cad_solid.hpp"

#include <algorithm>
#include <utility>

#include "analyze/findings.hpp"
#include "core/tensor.hpp"
#include "geometry/hull.hpp"
#include "integrate/signed_volume.hpp"
#include "mesh/survey.hpp"
#include "overlaps/boundary.hpp"
#include "rays/cross_check.hpp"

namespace inertia {
namespace {

/// Programs write some twelve digits.
constexpr double rounding_of_cad_files = 1e-10;
/// How much of the volume between the triangles and the faces their distances may fail to tell.
constexpr double untold_share_of_chords = 0.5;
/// With more of the volume under faces that have no triangles, the rays tell nothing.
constexpr double most_untessellated = 0.01;

/// A tessellation that is not closed, after the repairs of any mesh.
struct MendedFaces {
  MendedFaces(const CadBody& body, double unit, const Options& options)
      : mesh{body.faces.vertices, body.faces.corners},
        solid(mesh, {.seed = options.seed}, find_boundary),
        measured(measure_solid(solid, {.scale = Vector3::Constant(unit)}, options.seed)),
        assessment(assess(solid, measured, measured, Vector3::Constant(unit))) {}

  Mesh mesh;
  Solid solid;
  Measurement measured;
  Assessment assessment;
};

/// The rays see only the triangles, so what lies beyond those is added to what they find.
void cross_check_solid(const RayTarget& target, const Claim& claim, const Options& options,
                       CadSolid& solid) {
  Convergence* convergence = solid.preview ? &solid.preview->convergence : nullptr;
  CrossCheck check =
      cross_check(target, claim, options.samples, options.seed, std::nullopt, convergence);
  const BodyNumbers whole = numbers_of_volume(solid.volume, default_density.kg_per_m3);
  const auto completed = [&](const BodyNumbers& found) -> BodyNumbers {
    const BodyNumbers& part = claim.body;
    return {found.volume + whole.volume - part.volume, found.mass + whole.mass - part.mass,
            found.center_of_mass + whole.center_of_mass - part.center_of_mass,
            found.inertia_about_center + whole.inertia_about_center - part.inertia_about_center};
  };
  if (check.volume > 0) {
    const BodyNumbers all =
        completed({check.volume, 0, check.center_of_mass, check.inertia_about_center});
    check.volume = all.volume;
    check.center_of_mass = all.center_of_mass;
    check.inertia_about_center = all.inertia_about_center;
  }
  solid.cross_check = check;
  if (convergence == nullptr) return;
  convergence->integral = whole;
  for (Convergence::Step& step : convergence->steps) step.value = completed(step.value);
}

void check_closed_body(const CadBody& body, double unit, const Options& options, CadSolid& solid) {
  const Cloud& expected = body.within_chords.weight > 0 ? body.within_chords : body.volume;
  Claim claim{
      numbers_of_volume(mapped_volume(expected, CadPlacement(Eigen::Scaling(unit))),
                        default_density.kg_per_m3),
      error_limit({body.doubt + untold_share_of_chords * body.between_chords + body.untessellated,
                   body.bounds},
                  shape_of_volume(body.volume)),
      Vector3::Constant(unit)};
  if (const Survey seen = survey(body.faces.span()); seen.edges_cancel) {
    const Filling filling;
    cross_check_solid({body.faces.span(), filling, seen.bounds}, claim, options, solid);
    return;
  }
  try {
    const MendedFaces mended(body, unit, options);
    claim.relative_error += mended.assessment.relative_error;
    cross_check_solid(mended.solid.ray_target(), claim, options, solid);
    if (body.untessellated > most_untessellated * body.volume.weight)
      solid.cross_check->agrees.reset();
  } catch (const Error&) {
    solid.cross_check = CrossCheck{.standard_error = 1};
  }
}

/// A missing face need not be flat because its rims are: a bore leaves two flat ones.
UncertainVolume between_rims(const Solid& solid) {
  const TriangleMesh caps = loose_mesh(solid.faces_and_caps()[1]);
  if (caps.size() == 0) return {};
  const Bounds place = survey(caps.span()).bounds;
  return {std::abs(signed_volume(convex_hull(caps.span()).span(), place)), place};
}

bool weigh_broken_body(const CadBody& body, double unit, const Options& options, CadSolid& solid) {
  std::optional<MendedFaces> mended;
  try {
    mended.emplace(body, unit, options);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::no_solid) throw;
    return false;
  }
  const Measurement& measured = mended->measured;
  solid.volume = volume_of_numbers(measured.numbers());
  solid.surface_area = measured.surface_area;
  const UncertainVolume chords(1.5 * body.between_chords + body.untessellated, body.bounds);
  solid.relative_error = mended->assessment.relative_error +
                         error_limit(chords + between_rims(mended->solid), measured.shape);
  solid.status = Status::estimated;
  solid.findings = mended->assessment.findings;
  if (solid.preview) {
    solid.preview->add_marks(mended->solid, Vector3::Constant(unit));
    solid.preview->findings = solid.findings;
  }
  if (options.cross_check) {
    cross_check_solid(mended->solid.ray_target(),
                      {measured.numbers(), 2 * measured.error_with({}), Vector3::Constant(unit)},
                      options, solid);
  }
  return true;
}

}  // namespace

std::optional<CadSolid> weigh_cad_solid(const CadBody& body, double unit, const Options& options) {
  if (body.kind == step::BodyKind::sheets) return std::nullopt;
  CadSolid solid;
  if (options.preview) {
    solid.preview = std::make_shared<ShapePreview>();
    solid.preview->add_faces({body.faces.vertices, body.faces.corners}, Vector3::Constant(unit),
                             body.faces.size());
  }
  if (!body.is_closed())
    return weigh_broken_body(body, unit, options, solid) ? std::optional(solid) : std::nullopt;
  solid.volume = mapped_volume(body.volume, CadPlacement(Eigen::Scaling(unit)));
  solid.surface_area = body.area.weight * unit * unit;
  solid.relative_error =
      error_limit({body.doubt, body.bounds}, shape_of_volume(body.volume)) + rounding_of_cad_files;
  if (body.kind == step::BodyKind::sewn) solid.status = Status::estimated;
  if (options.cross_check) check_closed_body(body, unit, options, solid);
  return solid;
}

BodyNumbers numbers_of_volume(const Cloud& volume, double density) {
  return {volume.weight, density * volume.weight, volume.mean,
          density * symmetric_part(inertia_of_spread(volume.scatter))};
}

Cloud volume_of_numbers(const BodyNumbers& uniform) {
  const Matrix3& tensor = uniform.inertia_about_center;
  return {uniform.volume, uniform.center_of_mass,
          (tensor.trace() / 2 * Matrix3::Identity() - tensor) * (uniform.volume / uniform.mass)};
}

BodyShape shape_of_volume(const Cloud& volume) {
  return {volume.weight, volume.mean, volume.scatter.diagonal() / volume.weight, Vector3::Ones(),
          false};
}

}  // namespace inertia
