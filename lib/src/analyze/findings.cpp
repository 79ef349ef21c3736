#include "analyze/findings.hpp"

#include <string>
#include <utility>

#include <fmt/core.h>

#include "mass_model/sheet.hpp"

namespace inertia {
namespace {

constexpr double longest_likely_model = 5;
/// Of the model's length.
constexpr double thickest_likely_shell = 0.1;

}  // namespace

Assessment assess(const ThinShell& shell, const Measurement& measurement, double warp_error,
                  double thickness, const Vector3& scale) {
  Assessor assessor(measurement, scale);
  if (warp_error > harmless_warp) {
    const Defects& warped = shell.repairs.warped_faces;
    assessor.add(Status::estimated, "warped_faces", {warped.count, warped.places}, "warped face",
                 "split into triangles in one of several ways",
                 "; another way could move the result by " + percent_text(warp_error));
    assessor.last().effect = warp_error;
  }
  assessor.add(Status::repaired, "duplicate_faces", shell.repairs.duplicate_faces,
               "repeated triangle", "left out");
  // The uncertain area may lie anywhere.
  const Bounds bounds = Bounds(measurement.bounds.min().cwiseQuotient(scale))
                            .extend(measurement.bounds.max().cwiseQuotient(scale));
  const UncertainVolume unsorted(shell.uncertain_share * measurement.shape.volume, bounds);
  assessor.add_uncertainty(unsorted);
  if (shell.hidden_share > 0) {
    assessor
        .add(assessor.limit(unsorted) > harmless_warp ? Status::estimated : Status::repaired,
             "overlap",
             fmt::format("parts overlap or touch; {} of the area lies within the solid, and is "
                         "left out of the shell",
                         percent_text(shell.hidden_share)),
             defects_at(shell.overlap_at))
        .effect = assessor.limit(unsorted);
  } else if (shell.overlap_at) {
    assessor.add(Status::exact, "open_overlap",
                 fmt::format("parts overlap, for one at {}; as the mesh is open, their faces count "
                             "as drawn, also where they are hidden",
                             assessor.place(*shell.overlap_at)),
                 defects_at(shell.overlap_at));
  }
  if (thickness > thickest_likely_shell * measurement.bounds.sizes().maxCoeff()) {
    assessor.add(Status::exact, "thick_shell",
                 fmt::format("a shell {} thick is not thin on a model {} long; the thickness is in "
                             "metres, and `wall` takes a thick one",
                             length_text(thickness), assessor.across(bounds)));
  }
  Assessment result = std::move(assessor).finish();
  result.relative_error += sheet_rounding + warp_error;
  return result;
}

std::optional<Finding> suspect_unit(const Bounds& bounds_in_metres) {
  const double length = bounds_in_metres.sizes().maxCoeff();
  if (length <= longest_likely_model) return std::nullopt;
  return Finding{"unit_suspect",
                 fmt::format("no unit was given, and in metres the model is {} long; if it is in "
                             "millimetres, use `units=mm`",
                             length_text(length)),
                 0, length};
}

}  // namespace inertia
