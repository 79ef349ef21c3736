#include "assembly/piece.hpp"

#include <algorithm>
#include <utility>

namespace inertia {
namespace {

void include_provenance(Provenance& whole, const Provenance& part) {
  whole.status = std::max(whole.status, part.status);
  whole.overlap_test = std::max(whole.overlap_test, part.overlap_test);
  whole.units_assumed |= part.units_assumed;
  whole.triangles += part.triangles;
  whole.checked |= part.checked;
  whole.samples += part.samples;
  if (whole.agrees != false && part.agrees != true) whole.agrees = part.agrees;
  whole.density_assumed |= part.density_assumed;
  whole.density_stated |= part.density_stated;
  whole.size_unknown |= part.size_unknown;
}

void add_instances(const Piece& piece, const Pose& pose, bool subtracted, Preview& preview) {
  for (const PlacedPart& member : piece.members)
    add_instances(*member.piece, pose * member.pose, subtracted != member.subtracted, preview);
  if (!piece.members.empty()) return;
  preview.instances.push_back(
      {piece.preview, piece.file.empty() ? piece.description : piece.file, pose, subtracted});
  if (!piece.preview) preview.instances.back().stated = piece.properties;
}

}  // namespace

Preview preview_of(const Piece& piece) {
  Preview preview;
  add_instances(piece, {}, false, preview);
  return preview;
}

BodyNumbers body_numbers(double volume, const MassProperties& properties) {
  return {volume, properties.mass(), properties.center_of_mass(),
          properties.inertia_about_center()};
}

Piece piece_of(const MassProperties& properties, double volume, double relative_error) {
  const BodyNumbers numbers = body_numbers(volume, properties);
  return {.properties = properties,
          .result = Margined::from_relative(numbers, relative_error),
          .estimate = Margined::from_relative(numbers, 0)};
}

Piece piece_of(const Analysis& analysis) {
  Piece piece = piece_of(analysis.properties, analysis.volume, analysis.relative_error);
  piece.surface_area = analysis.surface_area;
  if (analysis.preview) piece.preview = analysis.preview->instances.front().shape;
  piece.provenance = {.status = analysis.status,
                      .overlap_test = analysis.overlap_test,
                      .units_assumed = analysis.units_assumed,
                      .triangles = analysis.triangles,
                      .density_assumed = analysis.density_assumed};
  if (const auto& check = analysis.cross_check) {
    piece.provenance.checked = true;
    piece.provenance.samples = check->samples;
    piece.provenance.agrees = check->agrees;
    // Where the rays found nothing, the margins say so: they are as large as the piece.
    const bool found = check->volume > 0 && check->standard_error < 1;
    piece.estimate = Margined::from_relative(piece.result.value, found ? check->standard_error : 1);
    if (found) {
      piece.estimate.value = {check->volume,
                              analysis.properties.mass() * (check->volume / analysis.volume),
                              check->center_of_mass, check->inertia_about_center};
    }
  }
  return piece;
}

Piece group_of(std::vector<PlacedPart> members, const MassProperties& sum) {
  Piece group = piece_of(sum, 0, 0);
  std::vector<MarginedTerm> results;
  std::vector<MarginedTerm> estimates;
  for (const PlacedPart& member : members) {
    const Piece& piece = *member.piece;
    results.push_back({piece.result, member.pose, member.subtracted});
    estimates.push_back({piece.estimate, member.pose, member.subtracted});
    include_provenance(group.provenance, piece.provenance);
    group.surface_area += piece.surface_area;
    group.descendants += 1 + piece.descendants;
    group.height = std::max(group.height, 1 + piece.height);
    if (!member.subtracted) group.contact_points += piece.contact_points;
  }
  // Summed a second time with more digits, the difference shows what rounding did to `sum`.
  Margined result = sum_of_terms(results);
  // A hole in a part that has no shape leaves no volume to speak of.
  if (result.value.volume <= 0) result.value.volume = result.margin.volume = 0;
  group.result = result.restated(body_numbers(result.value.volume, sum));
  group.estimate = sum_of_terms(estimates);
  if (!(group.estimate.value.mass > 0)) {
    group.estimate = Margined::from_relative(group.result.value, 1);
    if (group.provenance.agrees == true) group.provenance.agrees.reset();
  }
  group.estimate.value.volume = std::max(group.estimate.value.volume, 0.0);
  group.members = std::move(members);
  group.description = "group";
  return group;
}

Piece denser(Piece piece, double factor) {
  if (factor == 1) return piece;
  piece.properties = piece.properties.with_mass(factor * piece.properties.mass());
  piece.result = piece.result.times(factor).restated(
      body_numbers(piece.result.value.volume, piece.properties));
  piece.estimate = piece.estimate.times(factor);
  piece.member_factor *= factor;
  return piece;
}

Piece with_total_mass(Piece piece, double mass) {
  const double factor = mass / piece.properties.mass();
  piece.properties = piece.properties.with_mass(mass);
  piece.result = piece.result.with_mass(mass).restated(
      body_numbers(piece.result.value.volume, piece.properties));
  piece.estimate = piece.estimate.times(factor);
  piece.member_factor *= factor;
  // If all of it had the default density, that no longer matters.
  piece.provenance.density_assumed &= piece.provenance.density_stated;
  piece.provenance.density_stated = true;
  return piece;
}

}  // namespace inertia
