#include "analyze/density_findings.hpp"

#include <utility>
#include <variant>

#include "core/density_range.hpp"

namespace inertia {

void add_density_findings(const Options& options, Analysis& result) {
  const auto check = [&](double density, bool implied, const std::string& subject) {
    if (auto finding = suspect_density(density, implied, subject))
      result.findings.push_back(std::move(*finding));
  };
  // With a mass, the other densities are only ratios.
  if (options.material && std::holds_alternative<Mass>(*options.material)) {
    check(result.density, true, "");
    return;
  }
  if (options.material) check(std::get<Density>(*options.material).kg_per_m3, false, "");
  if (options.density_field) check(result.density, false, "on average");
  for (const PartDensity& part : options.part_densities)
    check(part.density.kg_per_m3, false, "in '" + part.name + "'");
}

}  // namespace inertia
