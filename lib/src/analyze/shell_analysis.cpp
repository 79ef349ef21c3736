#include "analyze/shell_analysis.hpp"

#include <algorithm>
#include <cmath>

#include "analyze/findings.hpp"
#include "analyze/parts.hpp"
#include "analyze/stand_ins.hpp"
#include "mass_model/sheet.hpp"
#include "mass_model/thin_shell.hpp"
#include "rays/cross_check.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

/// How far other ways to split the warped faces could move the result.
double sheet_warp_error(const Mesh& mesh, const ThinShell& shell, const Measurement& measured,
                        const IntegralOptions& options) {
  if (shell.repairs.warped_faces.count == 0) return 0;
  const auto measure = [&](const Mesh& polygons) {
    const std::vector<Index> corners = triangulate(polygons).corners;
    const TriangleSpan span{mesh.vertices, corners};
    std::vector<Triangle> triangles(span.size());
    for (std::size_t t = 0; t < span.size(); ++t) triangles[t] = span[t];
    return measure_sheet(triangles, 1, options).numbers();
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

CrossCheck cross_check_sheet(TriangleMesh mesh, const Measurement& measured, const Options& options,
                             const Vector3& scale, Convergence* convergence) {
  for (Vector3& vertex : mesh.vertices) vertex = vertex.cwiseProduct(scale);
  const Filling unused;
  const RayTarget target{.triangles = mesh.span(),
                         .filling = unused,
                         .bounds = measured.bounds,
                         .sheet_thickness = options.shell};
  return cross_check(target, {measured.numbers(), sheet_rounding, Vector3::Ones()}, options.samples,
                     options.seed, std::nullopt, convergence);
}

std::vector<Part> sheet_parts(const ThinShell& shell, const Measurement& whole, double thickness,
                              IntegralOptions options) {
  options.material = Density{whole.density};
  std::vector<Part> parts;
  for (const std::vector<Triangle>& sheet : connected_sheets(shell.triangles)) {
    const Measurement part = measure_sheet(sheet, thickness, options);
    parts.push_back(
        {part.properties, part.volume, part.volume / whole.volume, sheet.size(), part.bounds});
  }
  sort_parts(parts);
  return parts;
}

void add_sheet_stand_ins(const TriangleMesh& mesh, const Options& options,
                         const IntegralOptions& integral_options, Analysis& result) {
  const Vector3& moments = result.properties.principal().moments;
  const bool is_flat = moments[0] + moments[1] - moments[2] < 1e-11 * moments[2];
  const bool box_is_flat = result.bounds.sizes().minCoeff() == 0;
  if (options.hull && !is_flat) {
    Bounds bounds;
    for (const Vector3& vertex : mesh.vertices) bounds.extend(vertex);
    result.hull = measure_hull(mesh.span(), bounds, integral_options);
  }
  if (options.box && !box_is_flat)
    result.box = measure_box(result.bounds, integral_options.material);
  if ((options.hull && is_flat) || (options.box && box_is_flat))
    result.findings.push_back({"flat", "the sheet is flat, so no hull or box of it has a volume"});
}

}  // namespace

Analysis analyze_shell(const Mesh& mesh, const Options& options, const SolidOptions& solid_options,
                       const IntegralOptions& integral_options, ShapePreview* preview) {
  const Vector3 scale = metres_per_unit(integral_options);
  const ThinShell shell = thin_shell_of(mesh, solid_options);
  const Measurement measured = measure_sheet(shell.triangles, *options.shell, integral_options);
  Analysis result = analysis_of(
      measured, assess(shell, measured, sheet_warp_error(mesh, shell, measured, integral_options),
                       *options.shell, scale));
  result.triangles = shell.given_triangles;
  result.overlap_test = shell.tested_exactly ? OverlapTest::exact : OverlapTest::sampled;
  const TriangleMesh faces = loose_mesh(shell.triangles);
  if (options.cross_check) {
    result.cross_check = cross_check_sheet(faces, measured, options, scale,
                                           preview != nullptr ? &preview->convergence : nullptr);
  }
  if (options.parts) result.parts = sheet_parts(shell, measured, *options.shell, integral_options);
  add_sheet_stand_ins(faces, options, integral_options, result);
  return result;
}

}  // namespace inertia
