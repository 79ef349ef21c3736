#include "solid/assess.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "integrate/signed_volume.hpp"

namespace inertia {
namespace {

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
    advice = fmt::format("; caps are {} of the surface{}", percent_text(repairs.cap_share),
                         assessor.for_analyze(": if this is a thin open part, use `shell`"));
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
    message += fmt::format("; {}rays gave the result, to within {}",
                           assessor.for_analyze("cutting them exactly takes too much work, so "),
                           percent_text(measurement.sampling_error));
  }
  assessor
      .add(sampled ? Status::estimated : Status::repaired, "overlap", message, defects_at(where))
      .effect = measurement.sampling_error;
}

}  // namespace

Assessment assess(const Solid& solid, const Measurement& uniform, const Measurement& measurement,
                  const Vector3& scale, Audience audience) {
  const Repairs& repairs = solid.repairs();
  Assessor assessor(measurement, scale, audience);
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
                   ? fmt::format("; that is {} of the surface{}", percent_text(repairs.sheet_share),
                                 assessor.for_analyze(": to weigh it, use `shell`"))
                   : "");
  assessor.add(Status::estimated, "inward_faces", repairs.hollows, "open surface",
               "facing inward taken to bound air, as the walls of a pit do");
  add_overlap(solid, uniform, assessor);
  return std::move(assessor).finish();
}

}  // namespace inertia
