#include "assembly/suspects.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "assembly/extent.hpp"
#include "core/density_range.hpp"

namespace inertia {
namespace {

std::optional<Finding> first_suspect_density(const AnalyzedShape& shape, double factor,
                                             const Location& where) {
  if (shape.members.empty()) {
    const double volume = shape.result.value.volume;
    if (!(volume > 0)) return std::nullopt;
    return suspect_density(factor * shape.properties.mass() / volume,
                           factor != 1 || shape.provenance.mass_stated, where.path());
  }
  for (std::size_t i = 0; i < shape.members.size(); ++i) {
    const PlacedPart& member = shape.members[i];
    if (auto finding = first_suspect_density(*member.shape, factor * shape.member_factor,
                                             where.member("parts").element(i).named(member.name))) {
      return finding;
    }
  }
  return std::nullopt;
}

double length_end_to_end(const AnalyzedShape& shape) {
  double length = shape.extent ? shape.extent->bounds.sizes().maxCoeff() : 0;
  for (const PlacedPart& member : shape.members) length += length_end_to_end(*member.shape);
  return length;
}

}  // namespace

bool is_about_density(const Finding& finding) { return finding.code == "density_suspect"; }

void note_suspect_density(const AnalyzedShape& shape, const Location& where,
                          std::vector<Finding>& findings) {
  if (std::ranges::any_of(findings, is_about_density)) return;
  if (auto finding = first_suspect_density(shape, 1, where)) findings.push_back(*finding);
}

// The parts of one rigid body touch, so none is farther out than all of them are long. Brackets and
// cables are often left out, hence the margin. Millimetres explain it only if they bring it near.
void note_suspect_positions(const Assembly& assembly, const AnalyzedShape& group,
                            std::span<const Location> locations, const std::string& lead,
                            std::vector<Finding>& findings) {
  constexpr double margin = 10;
  const auto doubtful_distance = [](const AssemblyPart& part) {
    return part.position_has_unit ? 0 : part.pose.position.cwiseAbs().maxCoeff();
  };
  const auto farthest = std::ranges::max_element(assembly.parts, {}, doubtful_distance);
  const double distance = doubtful_distance(*farthest);
  if (distance < 1) return;
  const double length = length_end_to_end(group);
  if (distance <= margin * length || distance / 1000 > margin * margin * length ||
      std::ranges::count(findings, "unit_suspect", &Finding::code) > 0) {
    return;
  }
  findings.push_back(
      {"unit_suspect",
       fmt::format(
           "{0}{1}.position: it lies {2:.7g} m out, but all the parts together are {3:.3g} m "
           "long; positions are in metres whatever the part's unit, so write \"{2:.7g} mm\" "
           "for millimetres, or \"{2:.7g} m\" if it is right",
           lead, locations[farthest - assembly.parts.begin()].path(), distance, length),
       0, distance});
}

}  // namespace inertia
