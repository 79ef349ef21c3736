#include "assembly/result.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "assembly/extent.hpp"
#include "assembly/placed_sum.hpp"
#include "core/invariant.hpp"

namespace inertia {
namespace {

// Writes the tree of parts out in the frame of the whole.
class ComponentLister {
 public:
  explicit ComponentLister(const AnalyzedShape& whole) : whole_(whole.result.value) {}

  /// `factor` multiplies the group's masses, and is negative if it is subtracted. `assumed` is
  /// whether a default density within it still matters.
  std::vector<Component> list(const AnalyzedShape& group, const Pose& pose, double factor,
                              bool assumed) {
    std::vector<Component> components;
    components.reserve(group.members.size());
    for (const PlacedPart& member : group.members) {
      components.push_back(describe(member, pose * member.pose,
                                    factor * group.member_factor * (member.subtracted ? -1 : 1),
                                    assumed && group.provenance.density_assumed));
    }
    return components;
  }

 private:
  static double share_of(double part, double whole) { return whole > 0 ? part / whole : 0; }
  // Three finite moments may have no finite sum.
  static double size_of(const Matrix3& tensor) { return (tensor / 4).trace(); }

  Component describe(const PlacedPart& part, const Pose& pose, double factor, bool assumed) {
    const AnalyzedShape& shape = *part.shape;
    const double sign = std::copysign(1.0, factor);
    const MassProperties properties =
        shape.properties.transformed(pose).with_mass(std::abs(factor) * shape.properties.mass());
    const Matrix3 contribution = sign * properties.inertia_about(whole_.center_of_mass);
    Component component{
        .name = part.name.empty() ? shape.description : part.name,
        .file = shape.file,
        .subtracted = sign < 0,
        .properties = properties,
        .volume = shape.result.value.volume,
        .triangles = shape.provenance.triangles,
        .bounds = shape.extent ? bounds_.of(shape, pose) : Bounds(),
        .status = shape.provenance.status,
        .density_assumed = assumed && shape.provenance.density_assumed,
        .inertia_contribution = contribution,
        .volume_share = share_of(sign * shape.result.value.volume, whole_.volume),
        .mass_share = sign * properties.mass() / whole_.mass,
        .inertia_share = share_of(size_of(contribution), size_of(whole_.inertia_about_center)),
        .components = list(shape, pose, factor, assumed)};
    for (const Component& inner : component.components) {
      if (inner.subtracted == component.subtracted) component.bounds.extend(inner.bounds);
    }
    return component;
  }

  BodyNumbers whole_;
  BoundsFinder bounds_;
};

// How far the whole can move if each use of one mesh moves by `effect` of itself. Each is taken out
// as it is, and put back with that margin.
double effect_on(const AnalyzedShape& whole, const std::vector<PlacedLeaf>& uses, double effect) {
  std::vector<SumTerm> terms{{UncertainBody::from_relative(whole.result.value, 0)}};
  for (const auto& [shape, pose, factor] : uses) {
    const BodyNumbers value = shape->result.times(std::abs(factor)).value;
    terms.push_back({UncertainBody::from_relative(value, 0), pose, factor > 0});
    terms.push_back({UncertainBody::from_relative(value, effect), pose, !(factor > 0)});
  }
  // Scaling to a stated total adds the relative error of the mass to that of the tensor.
  return (whole.provenance.mass_stated ? 2 : 1) * sum_of_terms(terms).body.relative_error();
}

std::vector<Finding> mesh_findings(const AnalyzedShape& whole,
                                   const std::vector<AnalyzedMesh>& meshes) {
  std::vector<std::vector<PlacedLeaf>> uses(meshes.size());
  for (const PlacedLeaf& leaf : leaves_of(whole)) {
    if (leaf.shape->mesh_index) uses.at(*leaf.shape->mesh_index).push_back(leaf);
  }
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const auto& [path, file, analysis] = meshes[i];
    invariant(!uses[i].empty(), "a mesh is analysed only for a part");
    std::vector<Finding> own = analysis.findings;
    if (analysis.cross_check && analysis.cross_check->agrees == false) {
      own.push_back({.code = "cross_check_failed",
                     .message = "the cross-check disagrees with this part's result",
                     .places = {analysis.bounds}});
    }
    for (Finding& finding : own) {
      if (!file.empty()) finding.message = fmt::format("{}: {}", file, finding.message);
      if (!path.empty()) finding.message = fmt::format("{}: {}", path, finding.message);
      for (Bounds& place : finding.places) place = box_around(place, uses[i].front().pose);
      if (finding.effect > 0 && std::isfinite(*finding.effect))
        finding.effect = effect_on(whole, uses[i], *finding.effect);
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace

Analysis result_of(const AnalyzedShape& whole, const std::vector<AnalyzedMesh>& meshes) {
  const Provenance& provenance = whole.provenance;
  const double volume = whole.result.value.volume;
  Analysis analysis{.properties = whole.properties,
                    .status = provenance.status,
                    .relative_error = whole.result.relative_error(),
                    .volume = volume,
                    .surface_area = whole.surface_area,
                    .density = volume > 0 ? whole.properties.mass() / volume : 0,
                    .density_assumed = provenance.density_assumed,
                    .triangles = provenance.triangles,
                    .units_assumed = provenance.units_assumed,
                    .overlap_test = provenance.overlap_test,
                    .components = ComponentLister(whole).list(whole, {}, 1, true)};
  for (const Component& part : analysis.components) {
    if (!part.subtracted) analysis.bounds.extend(part.bounds);
  }
  analysis.findings = mesh_findings(whole, meshes);
  if (analysis.status == Status::estimated) {
    const double mass = whole.properties.mass();
    const double margin = whole.result.margin.mass;
    analysis.mass_range = {std::max(0.0, mass - margin), mass + margin};
  }
  if (provenance.checked) {
    const BodyNumbers& estimate = whole.estimate.value;
    analysis.cross_check = CrossCheck{estimate.volume,
                                      estimate.center_of_mass,
                                      estimate.inertia_about_center,
                                      whole.estimate.relative_error(),
                                      provenance.samples,
                                      provenance.agrees};
  }
  if (!std::isfinite(volume + analysis.surface_area + analysis.density) ||
      !(analysis.bounds.isEmpty() || analysis.bounds.sizes().allFinite())) {
    throw Error(ErrorCode::out_of_range, "the result is past the range of a double");
  }
  return analysis;
}

Analysis sum_of_placed(const std::vector<PlacedAnalysis>& parts) {
  std::vector<PlacedPart> members;
  std::vector<AnalyzedMesh> meshes;
  for (const auto& [analysis, pose] : parts) {
    AnalyzedShape shape = shape_of(*analysis);
    shape.mesh_index = meshes.size();
    meshes.push_back({.analysis = *analysis});
    members.push_back({std::make_shared<AnalyzedShape>(std::move(shape)), pose});
  }
  Analysis sum = result_of(group_of(std::move(members)), meshes);
  sum.components.clear();
  return sum;
}

}  // namespace inertia
