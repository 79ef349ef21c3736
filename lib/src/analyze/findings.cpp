#include "analyze/findings.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "analyze/reading_error.hpp"
#include "integrate/signed_volume.hpp"
#include "mass_model/sheet.hpp"

namespace inertia {
namespace {

/// Warped faces leave a result exact while they could move it by no more than this.
constexpr double harmless_warp = 1e-6;
/// With a wider limit than this, a result says that there is no clear solid.
constexpr double clear_limit = 0.5;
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
    result_.relative_error = measurement_.error_with(uncertainty_) + of_readings_;
    if (measurement_.sampling_error > 0) result_.status = Status::estimated;
    if (result_.status == Status::estimated) add_mass_range();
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

  /// Returns how far they could move the result.
  double add_readings(const OtherReadings& readings) {
    more_ = readings.more.weight;
    less_ = readings.less.weight;
    return of_readings_ = error_of_readings(readings, measurement_.shape);
  }

  Finding& last() { return result_.findings.back(); }

  /// "3 holes capped; the largest is 12 mm across at (0.1, 0, 0.04); they could move the result by
  /// 0.2%", unless there are none.
  void add(Status status, std::string code, const Defects& defects, std::string_view noun,
           std::string_view action, std::string_view advice = "", double more_effect = 0) {
    add_uncertainty(defects.uncertainty);
    if (defects.count == 0) return;
    const double moved = limit(defects.uncertainty) + more_effect;
    add(status, std::move(code),
        fmt::format("{} {}; {} is {} across at {}{}{}", counted(defects.count, noun), action,
                    defects.count == 1 ? "it" : "the largest", across(defects.places.front()),
                    place(defects.places.front().center()), effect(defects, moved), advice),
        defects)
        .effect = moved;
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

  static std::string effect(const Defects& defects, double fraction) {
    if (fraction < 1e-10) return "";
    return fmt::format("; {} could move the result by {}", defects.count == 1 ? "it" : "they",
                       fraction < 1 ? percent_text(fraction) : "more than its own size");
  }

 private:
  void add_mass_range() {
    const BodyShape& shape = measurement_.shape;
    const double mass = measurement_.properties.mass();
    const auto share = [&](double volume) {
      const double of_volume = (volume + uncertainty_.volume()) / shape.volume;
      return shape.mass_is_given ? 0 : of_volume + measurement_.sampling_error;
    };
    const auto [low, high] = result_.mass_range.emplace(
        std::array{mass * std::max(0.0, 1 - share(less_)), mass * (1 + share(more_))});
    // Too few samples are no fault of the mesh.
    if (result_.relative_error - measurement_.sampling_error <= clear_limit) return;
    std::string message =
        fmt::format("the mesh defines no clear solid: plausible readings of it differ by up to {}",
                    percent_text(result_.relative_error));
    if (!shape.mass_is_given) message += fmt::format(", and weigh {:.3g} to {:.3g} kg", low, high);
    message +=
        "; close it, or use `shell` if it is a thin part, or `hull` for its outer shape; "
        "`write_solid` shows what was weighed";
    add(Status::estimated, "no_clear_solid", std::move(message)).effect = result_.relative_error;
  }

  const Measurement& measurement_;
  Vector3 scale_;
  UncertainVolume uncertainty_;
  /// The error that other readings make, and the volumes that they add and take away.
  double of_readings_ = 0;
  double more_ = 0;
  double less_ = 0;
  Assessment result_;
};

/// For overlaps, which are not counted: one point of them, if any is known.
Defects at(const std::optional<Vector3>& point) {
  Defects defects;
  if (point) defects.places = {Bounds(*point)};
  return defects;
}

void add_holes(const Repairs& repairs, const OtherReadings& readings, Assessor& assessor) {
  Defects holes = repairs.flat_holes;
  holes += repairs.curved_holes;
  holes.uncertainty = repairs.flat_holes.uncertainty;
  const double of_readings = assessor.add_readings(readings);
  const std::size_t curved = repairs.curved_holes.count;
  std::string action = curved == 0 ? "capped in the plane of the rim" : "capped by a guess";
  if (curved > 0 && curved < holes.count) action = fmt::format("capped, {} by a guess", curved);
  std::string advice;
  if (repairs.cap_share > 0.1) {
    advice = fmt::format("; caps are {} of the surface: if this is a thin open part, use `shell`",
                         percent_text(repairs.cap_share));
  }
  assessor.add(curved > 0 || readings.any() ? Status::estimated : Status::repaired, "holes", holes,
               "hole", action, advice, of_readings);

  const Defects& cracks = repairs.cracks;
  assessor.add_uncertainty(cracks.uncertainty);
  if (cracks.count == 0) return;
  assessor.add(Status::estimated, "holes",
               fmt::format("cracks along seams closed at {}; the widest is {} at {}{}",
                           counted(cracks.count, "point"), assessor.across(cracks.places.front()),
                           assessor.place(cracks.places.front().center()),
                           Assessor::effect(cracks, assessor.limit(cracks.uncertainty))),
               cracks);
}

void add_overlap(const Solid& solid, const Measurement& measurement, Assessor& assessor) {
  const std::optional<Vector3> where = solid.overlap_at();
  if (!where) return;
  const RayTarget all = solid.ray_target();
  const double excess = signed_volume(all.triangles, all.bounds) / measurement.shape.volume - 1;
  // Faces that bound air, or caps that fold, are told of as such.
  const Repairs& repairs = solid.repairs();
  const bool is_explained = (repairs.hollows.count > 0 && excess < 0) ||
                            (repairs.curved_holes.count > 0 && std::abs(excess) < 1e-4);
  if (is_explained && measurement.sampling_error == 0) return;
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
  // Copies that are split into triangles in different ways are two surfaces.
  const bool copies_differ = assessor.limit(repairs.duplicate_faces.uncertainty) > harmless_warp;
  assessor.add(copies_differ ? Status::estimated : Status::repaired, "duplicate_faces",
               repairs.duplicate_faces, "repeated triangle", "left out");
  assessor.add(Status::repaired, "flipped_faces", repairs.flipped_faces, "flipped triangle",
               "turned over");
  assessor.add(Status::repaired, "inside_out", repairs.inside_out, "shell",
               "turned right side out");
  assessor.add(Status::estimated, "unclear_cavities", repairs.unclear_cavities, "shell",
               "could be either a cavity or solid");
  add_holes(repairs, solid.other_readings(), assessor);
  Defects sheets = repairs.sheets;
  sheets += repairs.curved_sheets;
  const bool sheets_are_sure = repairs.curved_sheets.count == 0 && !solid.other_readings().any();
  assessor.add(sheets_are_sure ? Status::repaired : Status::estimated, "sheets", sheets, "sheet",
               "without a volume left out",
               repairs.sheet_share > 0.5
                   ? fmt::format("; that is {} of the surface: to weigh it, use `shell`",
                                 percent_text(repairs.sheet_share))
                   : "");
  assessor.add(Status::estimated, "inward_faces", repairs.hollows, "open surface",
               "facing inward taken to bound air, as the walls of a pit do");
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
