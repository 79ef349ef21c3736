#include "analyze/cad_findings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "analyze/cad_interference.hpp"
#include "analyze/uncertain_body.hpp"
#include "core/density_range.hpp"
#include "mesh/survey.hpp"

namespace inertia {
namespace {

constexpr std::size_t most_interferences_told = 3;
constexpr std::size_t most_interferences_placed = 20;

/// Those of each solid, at its first use.
void add_solid_findings(const CadLeaves& cad, Analysis& result) {
  std::set<const CadSolid*> told;
  double tessellated = 0;
  for (const CadLeaf& leaf : cad.leaves) {
    if (!told.insert(leaf.solid).second) continue;
    std::vector<Finding> own = leaf.solid->findings;
    if (cad.leaves.size() > 1 && leaf.solid->cross_check &&
        leaf.solid->cross_check->agrees == false) {
      own.push_back({.code = "cross_check_failed",
                     .message = "the cross-check disagrees with this part's result"});
    }
    for (Finding& finding : own) {
      if (finding.code == "tessellated") {
        tessellated = std::max(tessellated, finding.effect.value_or(0));
        continue;
      }
      for (Bounds& place : finding.places) place = mapped_box(place, leaf.map);
      if (cad.leaves.size() > 1) {
        finding.message = fmt::format("{}{}: {}", cad.name_of(leaf),
                                      cad.in_place ? "" : ", in its own frame", finding.message);
        finding.effect.reset();
      }
      result.findings.push_back(std::move(finding));
    }
  }
  if (tessellated > 0) {
    result.findings.push_back(
        {"tessellated", fmt::format("each solid was weighed on its own, with triangles for its "
                                    "curved faces; that adds up to {:.1e} to its error limit",
                                    tessellated)});
  }
  if (cad.vanished.empty()) return;
  result.findings.push_back(
      {"surface_parts",
       some_names(cad.vanished) +
           ": left out for enclosing nothing; the error limit does not cover that",
       cad.vanished.size()});
}

void add_density_sources(const CadLeaves& cad, Analysis& result) {
  std::map<double, NameSet> from_file;
  NameSet without;
  bool any_given = false;
  for (const CadLeaf& leaf : cad.leaves) {
    const std::string& name = name_of_node(cad.model, leaf.use.node);
    if (leaf.density_from == CadLeaf::From::file) from_file[leaf.density].insert(name);
    if (leaf.density_from == CadLeaf::From::nowhere) without.insert(name);
    any_given = any_given || leaf.density_from != CadLeaf::From::nowhere;
  }
  result.density_assumed = !without.empty() && (any_given || cad.given_mass == nullptr);
  std::vector<std::string> listed;
  for (const auto& [density, names] : from_file) {
    listed.push_back(fmt::format("{:.6g} kg/m³ for {}", density, some_names(names)));
    if (auto finding = suspect_density(density, false, "in " + some_names(names)))
      result.findings.push_back(std::move(*finding));
  }
  if (!listed.empty() && (cad.given_mass == nullptr || listed.size() > 1 || !without.empty())) {
    result.findings.push_back(
        {"file_densities",
         fmt::format("the file gives {}; `material`, `density` or `part` takes its place",
                     fmt::join(listed, "; ")),
         listed.size()});
  }
  if (cad.overruled) {
    result.findings.push_back(
        {"densities_overridden", "the file states densities, but the one asked for was used"});
  }
  if (!any_given || without.empty()) return;
  result.findings.push_back(
      {"rest_assumed",
       fmt::format("no density is known for {}, so {} kg/m³ was taken{}", some_names(without),
                   default_density.kg_per_m3,
                   cad.given_mass != nullptr ? " before scaling to the mass" : ""),
       without.size()});
}

void add_interferences(const CadLeaves& cad, Analysis& result) {
  std::vector<const CadLeaf*> closed;
  std::vector<PlacedFaces> solids;
  for (const CadLeaf& leaf : cad.leaves) {
    if (cad.leaves.size() == 1 || !survey(leaf.body->faces.span()).edges_cancel) continue;
    closed.push_back(&leaf);
    solids.push_back({cad.faces_of(leaf), leaf.body->sags});
  }
  const auto [found, untested] = solids.empty() ? Interferences() : find_interferences(solids);
  if (cad.leaves.size() > 1 && (untested > 0 || solids.size() < cad.leaves.size())) {
    result.findings.push_back(
        {"interference_untested",
         untested > 0 ? "there are too many parts to test all for interference"
                      : "a part whose tessellation is not closed was not tested for interference"});
  }
  if (found.empty()) return;
  Finding finding{.code = "interference", .count = found.size()};
  std::vector<std::string> listed;
  const BodyNumbers whole{result.volume, result.properties.mass(),
                          result.properties.center_of_mass(),
                          result.properties.inertia_about_center()};
  std::vector<SumTerm> less{{UncertainBody::from_relative(whole, 0)}};
  double total = 0;
  for (const auto& [first, second, in_mesh, place] : found) {
    const Cloud volume = mapped_volume(in_mesh, cad.from_mesh());
    total += volume.weight;
    const double density =
        cad.mass_factor * std::max(closed[first]->density, closed[second]->density);
    less.push_back({UncertainBody::from_relative(numbers_of_volume(volume, density), 0), {}, true});
    if (finding.places.size() < most_interferences_placed)
      finding.places.push_back(mapped_box(place, cad.from_mesh()));
    if (listed.size() == most_interferences_told) continue;
    listed.push_back(fmt::format("{} and {} share about {:.3g} mm³", cad.name_of(*closed[first]),
                                 cad.name_of(*closed[second]), 1e9 * volume.weight));
  }
  finding.size = finding.places.front().sizes().maxCoeff();
  finding.effect = std::min(error_of(sum_of_terms(less).body.value, whole), 1.0);
  if (found.size() > listed.size())
    listed.push_back(fmt::format("in all, {} pairs share {:.3g} mm³", found.size(), 1e9 * total));
  finding.message = fmt::format(
      "parts interfere: {}. Each part counts in full, as in CAD, so {:.2g}% of the volume counts "
      "twice",
      fmt::join(listed, "; "), 100 * total / result.volume);
  result.findings.push_back(std::move(finding));
}

}  // namespace

void add_cad_findings(const CadLeaves& cad, Analysis& result) {
  add_solid_findings(cad, result);
  add_density_sources(cad, result);
  if (!cad.options.shell) add_interferences(cad, result);
}

}  // namespace inertia
