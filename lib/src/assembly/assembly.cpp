#include <inertia/assembly.hpp>

#include <utility>
#include <variant>

#include <fmt/core.h>

#include "assembly/part_analyzer.hpp"
#include "assembly/result.hpp"
#include "assembly/suspects.hpp"
#include "mass_model/options.hpp"

namespace inertia {
namespace {

void note_unused_options(const PartSources& sources, const Options& options,
                         std::vector<Finding>& findings) {
  const auto note_unused = [&](bool given, const char* key, const char* option, const char* why) {
    if (!given || sources.defaulted.contains(key)) return;
    findings.push_back({"option_unused", fmt::format("{} changes nothing: {}", option, why)});
  };
  note_unused(options.material && std::holds_alternative<Density>(*options.material), "density",
              "`density` or `material`", "every part has its own, or a mass");
  note_unused(options.units.has_value(), "units", "`units`",
              "it is for meshes that state none, not for positions or primitives");
  note_unused(options.fill_rule != FillRule::nonzero, "fill_rule", "`fill_rule`",
              "it is for meshes that state none");
  note_unused(options.tolerance != Options().tolerance, "tolerance", "`tolerance`",
              "it is for walls and density fields that state none");
}

}  // namespace

void check_assembly_options(const Options& options, const std::string& source) {
  check_options(options);
  const auto refuse_if = [&](bool given, const char* option, bool is_key) {
    if (!given) return;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("`{}` is not for an assembly{}", option,
                            is_key ? fmt::format(": give a part the key '{}'", option) : ""),
                source);
  };
  refuse_if(options.scale != Vector3::Ones(), "scale", true);
  refuse_if(options.up.has_value(), "up", true);
  refuse_if(options.shell.has_value(), "shell", true);
  refuse_if(options.wall.has_value(), "wall", true);
  refuse_if(options.print_settings, "print_settings", true);
  refuse_if(options.density_field != nullptr, "density_field", true);
  refuse_if(!options.part_densities.empty(), "part", true);
  refuse_if(!options.only.empty(), "only", true);
  refuse_if(!options.exclude.empty(), "exclude", true);
  refuse_if(options.hull, "hull", false);
  refuse_if(options.box, "box", false);
  refuse_if(options.surface, "write_solid", false);
}

Analysis analyze_parts(const Assembly& assembly, const Options& options) {
  check_assembly_options(options, assembly.source);
  PartAnalyzer analyzer(options, false);
  AnalyzedShape whole = analyzer.whole(assembly);
  const PartSources& sources = analyzer.sources();
  return Location(assembly.source).blame([&] {
    if (options.material && std::holds_alternative<Mass>(*options.material))
      whole = with_total_mass(std::move(whole), std::get<Mass>(*options.material).kg);
    Analysis analysis = result_of(whole, sources.meshes);
    std::vector<Finding>& findings = analysis.findings;
    findings.insert(findings.end(), sources.findings.begin(), sources.findings.end());
    note_suspect_density(whole, Location(assembly.source), findings);
    note_unused_options(sources, options, findings);
    if (options.preview) analysis.preview = std::make_shared<Preview>(preview_of(whole));
    return analysis;
  });
}

}  // namespace inertia
