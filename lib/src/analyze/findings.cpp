#include "analyze/findings.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "integrate/signed_volume.hpp"
#include "mass_model/sheet.hpp"

namespace inertia {
namespace {

/// Warped faces leave a result exact while they could move it by no more than this.
constexpr double harmless_warp = 1e-6;
constexpr double longest_likely_model = 5;
/// Of the model's length.
constexpr double thickest_likely_shell = 0.1;

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string length_text(double metres) {
  if (metres >= 0.9995 || metres < 1e-7) return fmt::format("{:.4g} m", metres);
  return metres >= 1e-4 ? fmt::format("{:.3g} mm", metres * 1e3)
                        : fmt::format("{:.3g} um", metres * 1e6);
}

std::string percent_text(double fraction) {
  if (fraction < 1e-5) return fmt::format("{:.1e} of itself", fraction);
  return fraction < 0.095 ? fmt::format("{:.2g}%", 100 * fraction)
                          : fmt::format("{:.0f}%", 100 * fraction);
}

class Assessor {
 public:
  Assessor(const Measurement& measurement, Vector3 scale)
      : measurement_(measurement), scale_(std::move(scale)) {}

  Assessment finish() && {
    result_.relative_error = measurement_.error_with(uncertainty_);
    if (measurement_.sampling_error > 0) result_.status = Status::estimated;
    return std::move(result_);
  }

  void add_uncertainty(const UncertainVolume& uncertainty) { uncertainty_ += uncertainty; }

  /// Returns the finding, with its size and places taken from `defects`.
  Finding& add(Status status, std::string code, std::string message, const Defects& defects = {}) {
    result_.status = std::max(result_.status, status);
    Finding finding{std::move(code), std::move(message), defects.count};
    for (const Bounds& box : defects.places) {
      finding.places.push_back(
          Bounds(Vector3(box.min().cwiseProduct(scale_))).extend(box.max().cwiseProduct(scale_)));
    }
    if (defects.count > 0) {
      finding.size = size_of(defects.places.front());
      finding.effect = limit(defects.uncertainty);
    }
    return result_.findings.emplace_back(std::move(finding));
  }

  Finding& last() { return result_.findings.back(); }

  /// "3 holes capped; the largest is 12 mm across at (0.1, 0, 0.04); they could move the result by
  /// 0.2%", unless there are none.
  void add(Status status, std::string code, const Defects& defects, std::string_view noun,
           std::string_view action, std::string_view advice = "") {
    add_uncertainty(defects.uncertainty);
    if (defects.count == 0) return;
    add(status, std::move(code),
        fmt::format("{} {}; {} is {} across at {}{}{}", counted(defects.count, noun), action,
                    defects.count == 1 ? "it" : "the largest", across(defects.places.front()),
                    place(defects.places.front().center()), effect(defects), advice),
        defects);
  }

  double limit(const UncertainVolume& uncertainty) const {
    return error_limit(uncertainty, measurement_.shape);
  }

  double size_of(const Bounds& box) const {
    return box.sizes().cwiseProduct(scale_).cwiseAbs().maxCoeff();
  }

  std::string across(const Bounds& box) const { return length_text(size_of(box)); }

  /// In metres, to about a ten-thousandth of the model's size.
  std::string place(const Vector3& point) const {
    const double step =
        std::pow(10, std::floor(std::log10(measurement_.bounds.sizes().maxCoeff())) - 4);
    const Vector3 p = (point.cwiseProduct(scale_) / step).array().round() * step + 0.0;
    return fmt::format("({:.12g}, {:.12g}, {:.12g})", p.x(), p.y(), p.z());
  }

  std::string effect(const Defects& defects) const {
    const double fraction = limit(defects.uncertainty);
    if (fraction < 1e-10) return "";
    return fmt::format("; {} could move the result by {}", defects.count == 1 ? "it" : "they",
                       fraction < 1 ? percent_text(fraction) : "more than its own size");
  }

 private:
  const Measurement& measurement_;
  Vector3 scale_;
  UncertainVolume uncertainty_;
  Assessment result_;
};

/// For overlaps, which are not counted: one point of them, if any is known.
Defects at(const std::optional<Vector3>& point) {
  Defects defects;
  if (point) defects.places = {Bounds(*point)};
  return defects;
}

void add_holes(const Repairs& repairs, Assessor& assessor) {
  Defects holes = repairs.flat_holes;
  holes += repairs.curved_holes;
  const std::size_t curved = repairs.curved_holes.count;
  std::string action = curved == 0 ? "capped in the plane of the rim" : "capped by a guess";
  if (curved > 0 && curved < holes.count) action = fmt::format("capped, {} by a guess", curved);
  std::string advice;
  if (repairs.cap_share > 0.1) {
    advice = fmt::format("; caps are {} of the surface: if this is a thin open part, use `shell`",
                         percent_text(repairs.cap_share));
  }
  assessor.add(curved > 0 ? Status::estimated : Status::repaired, "holes", holes, "hole", action,
               advice);

  const Defects& cracks = repairs.cracks;
  assessor.add_uncertainty(cracks.uncertainty);
  if (cracks.count == 0) return;
  assessor.add(Status::estimated, "holes",
               fmt::format("cracks along seams closed at {}; the widest is {} at {}{}",
                           counted(cracks.count, "point"), assessor.across(cracks.places.front()),
                           assessor.place(cracks.places.front().center()), assessor.effect(cracks)),
               cracks);
}

void add_overlap(const Solid& solid, const Measurement& measurement, Assessor& assessor) {
  const std::optional<Vector3> where = solid.overlap_at();
  if (!where) return;
  const RayTarget all = solid.ray_target();
  const double excess = signed_volume(all.triangles, all.bounds) / measurement.shape.volume - 1;
  std::string message = fmt::format(
      "surfaces overlap, for one at {}; each point counts once, where simply adding up would be ",
      assessor.place(*where));
  message += std::abs(excess) < std::max(1e-9, measurement.sampling_error)
                 ? "about the same"
                 : fmt::format("too {} by {}", excess > 0 ? "large" : "small",
                               percent_text(std::abs(excess)));
  const bool sampled = measurement.sampling_error > 0;
  if (sampled) {
    message += "; cutting them exactly takes too much work, so rays gave the result, to within " +
               percent_text(measurement.sampling_error);
  }
  assessor.add(sampled ? Status::estimated : Status::repaired, "overlap", message, at(where))
      .effect = measurement.sampling_error;
}

}  // namespace

Assessment assess(const Solid& solid, const Measurement& uniform, const Measurement& measurement,
                  const Vector3& scale) {
  const Repairs& repairs = solid.repairs();
  Assessor assessor(measurement, scale);
  assessor.add_uncertainty(repairs.welding);
  if (assessor.limit(repairs.warped_faces.uncertainty) > harmless_warp) {
    assessor.add(Status::estimated, "warped_faces", repairs.warped_faces, "warped face",
                 "split into triangles in one of several ways");
  } else {
    assessor.add_uncertainty(repairs.warped_faces.uncertainty);
  }
  assessor.add(Status::repaired, "duplicate_faces", repairs.duplicate_faces, "repeated triangle",
               "left out");
  assessor.add(Status::repaired, "flipped_faces", repairs.flipped_faces, "flipped triangle",
               "turned over");
  assessor.add(Status::repaired, "inside_out", repairs.inside_out, "shell",
               "turned right side out");
  assessor.add(Status::estimated, "unclear_cavities", repairs.unclear_cavities, "shell",
               "could be either a cavity or solid");
  add_holes(repairs, assessor);
  assessor.add(repairs.sheets_surround_space ? Status::estimated : Status::repaired, "sheets",
               repairs.sheets, "sheet", "without a volume left out");
  add_overlap(solid, uniform, assessor);
  return std::move(assessor).finish();
}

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
             at(shell.overlap_at))
        .effect = assessor.limit(unsorted);
  } else if (shell.overlap_at) {
    assessor.add(Status::exact, "open_overlap",
                 fmt::format("parts overlap, for one at {}; as the mesh is open, their faces count "
                             "as drawn, also where they are hidden",
                             assessor.place(*shell.overlap_at)),
                 at(shell.overlap_at));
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
