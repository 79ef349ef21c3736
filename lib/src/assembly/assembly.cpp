#include "assembly/assembly.hpp"

#include <cmath>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "analyze/preview.hpp"
#include "assembly/part.hpp"
#include "mass_model/options.hpp"

namespace inertia {
namespace {

void check_assembly_options(const Options& options, const std::string& source) {
  check_options(options);
  const auto refuse_if = [&](bool given, const char* option, const char* key) {
    if (!given) return;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("--{} is not for an assembly{}", option,
                            key ? fmt::format(": give a part the key '{}'", key) : ""),
                source);
  };
  refuse_if(options.scale != Vector3::Ones(), "scale", "scale");
  refuse_if(options.up.has_value(), "up", "up");
  refuse_if(options.shell.has_value(), "shell", "shell");
  refuse_if(options.wall.has_value(), "wall", "wall");
  refuse_if(options.density_field != nullptr, "density-field", "density_field");
  refuse_if(!options.part_densities.empty(), "part", "part");
  refuse_if(options.hull, "hull", nullptr);
  refuse_if(options.box, "box", nullptr);
}

std::vector<Finding> assembly_findings(const PartSources& sources, const Options& options) {
  std::vector<Finding> findings;
  for (const PartSources::AnalyzedMesh& mesh : sources.meshes) {
    const auto add = [&](const std::string& code, const std::string& message) {
      findings.push_back({code, fmt::format("{}: {}: {}", mesh.path, mesh.file, message)});
    };
    for (const Finding& finding : mesh.analysis.findings) add(finding.code, finding.message);
    if (mesh.analysis.cross_check && mesh.analysis.cross_check->agrees == false)
      add("cross_check_failed", "the cross-check disagrees with this part's result");
  }
  findings.insert(findings.end(), sources.findings.begin(), sources.findings.end());
  const auto note_unused = [&](bool given, const char* key, const char* option, const char* why) {
    if (!given || sources.defaulted.contains(key)) return;
    findings.push_back({"option_unused", fmt::format("{} changes nothing: {}", option, why)});
  };
  note_unused(options.material && std::holds_alternative<Density>(*options.material), "density",
              "--density or --material", "every part has its own, or a mass");
  note_unused(options.units.has_value(), "units", "--units",
              "it is for meshes that state none, not for positions or primitives");
  note_unused(options.fill_rule != FillRule::nonzero, "fill_rule", "--fill-rule",
              "it is for meshes that state none");
  note_unused(options.tolerance != Options().tolerance, "tolerance", "--tolerance",
              "it is for walls and density fields that state none");
  return findings;
}

// Writes the tree of parts out in the frame of the whole.
class ComponentLister {
 public:
  explicit ComponentLister(const Piece& whole) : whole_(whole.result.value) {}

  /// `factor` multiplies the group's masses, and is negative if it is subtracted. `assumed` is
  /// whether a default density within it still matters.
  std::vector<Component> list(const Piece& group, const Pose& pose, double factor, bool assumed) {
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
    const Piece& piece = *part.piece;
    const double sign = std::copysign(1.0, factor);
    const MassProperties properties =
        piece.properties.transformed(pose).with_mass(std::abs(factor) * piece.properties.mass());
    const Matrix3 contribution = sign * properties.inertia_about(whole_.center_of_mass);
    Component component{
        .name = part.name.empty() ? piece.description : part.name,
        .file = piece.file,
        .subtracted = sign < 0,
        .properties = properties,
        .volume = piece.result.value.volume,
        .triangles = piece.provenance.triangles,
        .bounds = piece.outline ? bounds_.of(piece, pose) : Bounds(),
        .status = piece.provenance.status,
        .density_assumed = assumed && piece.provenance.density_assumed,
        .inertia_contribution = contribution,
        .volume_share = share_of(sign * piece.result.value.volume, whole_.volume),
        .mass_share = sign * properties.mass() / whole_.mass,
        .inertia_share = share_of(size_of(contribution), size_of(whole_.inertia_about_center)),
        .components = list(piece, pose, factor, assumed)};
    for (const Component& inner : component.components) {
      if (inner.subtracted == component.subtracted) component.bounds.extend(inner.bounds);
    }
    return component;
  }

  BodyNumbers whole_;
  BoundsFinder bounds_;
};

Analysis analysis_of(const Piece& whole) {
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
      !analysis.bounds.sizes().allFinite()) {
    throw Error(ErrorCode::out_of_range, "the result is past the range of a double");
  }
  return analysis;
}

}  // namespace

Analysis analyze_assembly_text(std::string_view text, const AssemblyOrigin& origin,
                               const Options& options) {
  check_assembly_options(options, origin.source);
  check_json_length(text.size(), origin.source);
  const JsonDocument document(text, origin.source);
  PartReader reader(options, false);
  Piece whole = reader.read_assembly(document.root(), origin.file, {origin.folder});
  return document.root().blame([&] {
    if (options.material && std::holds_alternative<Mass>(*options.material))
      whole = with_total_mass(std::move(whole), std::get<Mass>(*options.material).kg);
    Analysis analysis = analysis_of(whole);
    analysis.findings = assembly_findings(reader.sources(), options);
    if (options.preview) analysis.preview = std::make_shared<Preview>(preview_of(whole));
    return analysis;
  });
}

}  // namespace inertia
