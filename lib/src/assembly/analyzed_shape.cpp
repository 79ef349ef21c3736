#include "assembly/analyzed_shape.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "core/invariant.hpp"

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
  whole.mass_stated |= part.mass_stated;
  whole.size_unknown |= part.size_unknown;
}

void add_leaves(const PlacedLeaf& placed, std::vector<PlacedLeaf>& leaves) {
  const auto& [shape, pose, factor] = placed;
  if (shape->members.empty()) leaves.push_back(placed);
  for (const PlacedPart& member : shape->members) {
    add_leaves({member.shape.get(), pose * member.pose,
                factor * shape->member_factor * (member.subtracted ? -1 : 1)},
               leaves);
  }
}

// Empty if it is no body, or if the mass that is left may be only the rounding of the parts' own.
std::optional<MassProperties> body_of(const TermSum& sum, double added_mass) {
  const auto& [volume, mass, center, tensor] = sum.body.value;
  if (mass <= 4 * std::numeric_limits<double>::epsilon() * added_mass) return std::nullopt;
  try {
    return sum.principal ? MassProperties(mass, center, tensor, *sum.principal)
                         : MassProperties(mass, center, tensor);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// For a sum that is no body: going part by part finds the one at fault, or else that the fault is
// within the rounding of what cancelled. Subtracted parts come last, so that the order does not
// decide whether there is enough to take from.
MassProperties body_part_by_part(const std::vector<PlacedPart>& members,
                                 std::span<const Location> locations) {
  std::optional<MassProperties> sum;
  for (const bool subtracted : {false, true}) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (members[i].subtracted != subtracted) continue;
      const AnalyzedShape& shape = *members[i].shape;
      try {
        const MassProperties placed = shape.properties.transformed(members[i].pose);
        sum = !sum ? placed : subtracted ? *sum - placed : *sum + placed;
      } catch (const Error& error) {
        if (locations.empty()) throw;
        locations[i].refuse(fmt::format("cannot {} this {}: {}", subtracted ? "subtract" : "add",
                                        shape.description, error.what()),
                            error.code());
      }
    }
  }
  return sum.value();
}

}  // namespace

std::vector<PlacedLeaf> leaves_of(const AnalyzedShape& whole) {
  std::vector<PlacedLeaf> leaves;
  add_leaves({&whole, {}, 1}, leaves);
  return leaves;
}

Preview preview_of(const AnalyzedShape& whole) {
  Preview preview;
  for (const auto& [shape, pose, factor] : leaves_of(whole)) {
    preview.instances.push_back({.shape = shape->preview,
                                 .name = shape->file.empty() ? shape->description : shape->file,
                                 .pose = pose,
                                 .subtracted = std::signbit(factor),
                                 .material = shape->material,
                                 .mass_given = shape->provenance.mass_stated,
                                 .scaled = std::abs(factor) != 1});
    if (!shape->preview) preview.instances.back().stated = shape->properties;
  }
  return preview;
}

BodyNumbers body_numbers(double volume, const MassProperties& properties) {
  return {volume, properties.mass(), properties.center_of_mass(),
          properties.inertia_about_center()};
}

AnalyzedShape shape_of(const MassProperties& properties, double volume, double relative_error) {
  const BodyNumbers numbers = body_numbers(volume, properties);
  return {.properties = properties,
          .result = UncertainBody::from_relative(numbers, relative_error),
          .estimate = UncertainBody::from_relative(numbers, 0)};
}

AnalyzedShape shape_of(const Analysis& analysis) {
  AnalyzedShape shape = shape_of(analysis.properties, analysis.volume, analysis.relative_error);
  shape.surface_area = analysis.surface_area;
  if (const auto& preview = analysis.preview)
    shape.preview = preview->as_one ? preview->as_one : preview->instances.front().shape;
  shape.provenance = {.status = analysis.status,
                      .overlap_test = analysis.overlap_test,
                      .units_assumed = analysis.units_assumed,
                      .triangles = analysis.triangles,
                      .density_assumed = analysis.density_assumed};
  if (const auto& check = analysis.cross_check) {
    shape.provenance.checked = true;
    shape.provenance.samples = check->samples;
    shape.provenance.agrees = check->agrees;
    // Where the rays found nothing, the margins say so: they are as large as the shape.
    const bool found = check->volume > 0 && check->standard_error < 1;
    shape.estimate =
        UncertainBody::from_relative(shape.result.value, found ? check->standard_error : 1);
    if (found) {
      shape.estimate.value = {check->volume,
                              analysis.properties.mass() * (check->volume / analysis.volume),
                              check->center_of_mass, check->inertia_about_center};
    }
  }
  return shape;
}

AnalyzedShape group_of(std::vector<PlacedPart> members, std::span<const Location> locations) {
  std::vector<SumTerm> results;
  std::vector<SumTerm> estimates;
  double added_mass = 0;
  for (const auto& [shape, pose, name, subtracted] : members) {
    results.push_back({shape->result, pose, subtracted, &shape->properties.principal()});
    estimates.push_back({shape->estimate, pose, subtracted});
    if (!subtracted) added_mass += shape->properties.mass();
  }
  invariant(added_mass > 0, "a group has a part that is added");
  TermSum sum = sum_of_terms(results);
  // One part is only moved, so that it keeps the digits that it has on its own.
  std::optional<MassProperties> body = members.size() > 1 ? body_of(sum, added_mass) : std::nullopt;
  if (!body) body = body_part_by_part(members, locations);

  AnalyzedShape group = shape_of(*body, 0, 0);
  for (const PlacedPart& member : members) {
    const AnalyzedShape& shape = *member.shape;
    include_provenance(group.provenance, shape.provenance);
    group.surface_area += shape.surface_area;
    group.descendants += 1 + shape.descendants;
    group.height = std::max(group.height, 1 + shape.height);
    if (!member.subtracted) group.contact_points += shape.contact_points;
  }
  // What is subtracted from stated values leaves no volume to speak of.
  if (sum.body.value.volume <= 0) sum.body.value.volume = sum.body.margin.volume = 0;
  group.result = sum.body.restated(body_numbers(sum.body.value.volume, *body));
  group.estimate = sum_of_terms(estimates).body;
  if (!(group.estimate.value.mass > 0)) {
    group.estimate = UncertainBody::from_relative(group.result.value, 1);
    if (group.provenance.agrees == true) group.provenance.agrees.reset();
  }
  group.estimate.value.volume = std::max(group.estimate.value.volume, 0.0);
  group.members = std::move(members);
  return group;
}

AnalyzedShape denser(AnalyzedShape shape, double factor) {
  if (factor == 1) return shape;
  shape.properties = shape.properties.with_mass(factor * shape.properties.mass());
  shape.result = shape.result.times(factor).restated(
      body_numbers(shape.result.value.volume, shape.properties));
  shape.estimate = shape.estimate.times(factor);
  shape.member_factor *= factor;
  return shape;
}

AnalyzedShape with_total_mass(AnalyzedShape shape, double mass) {
  const double factor = mass / shape.properties.mass();
  shape.properties = shape.properties.with_mass(mass);
  shape.result = shape.result.with_mass(mass).restated(
      body_numbers(shape.result.value.volume, shape.properties));
  shape.estimate = shape.estimate.times(factor);
  shape.member_factor *= factor;
  // If all of it had the default density, that no longer matters.
  shape.provenance.density_assumed &= shape.provenance.density_stated;
  shape.provenance.density_stated = true;
  shape.provenance.mass_stated = true;
  return shape;
}

}  // namespace inertia
