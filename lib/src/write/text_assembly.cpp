#include "write/text_assembly.hpp"

#include <vector>

#include <fmt/core.h>

#include "write/text_blocks.hpp"

namespace inertia {
namespace {

std::string percent_text(double share) { return fmt::format("{:>6.1f}%", 100 * share + 0.0); }

void add_component_rows(const std::vector<Component>& parts, const Vector3& moments,
                        double mass_unit, std::size_t indent, TextRows& rows) {
  for (const Component& part : parts) {
    std::vector<std::string> row{
        std::string(indent, ' ') + printable(part.name) +
            (part.density_assumed && part.components.empty() ? " *" : ""),
        rounded((part.subtracted ? -1 : 1) * part.properties.mass() / mass_unit),
        percent_text(part.mass_share)};
    for (int i = 0; i < 3; ++i)
      row.push_back(moments[i] > 0 ? percent_text(part.inertia_contribution(i, i) / moments[i])
                                   : "      -");
    rows.push_back(row);
    add_component_rows(part.components, moments, mass_unit, indent + 2, rows);
  }
}

}  // namespace

std::string assembly_fields(const Analysis& analysis, const ShownUnits& units) {
  std::string text;
  if (analysis.volume > 0)
    text += field("Mean density", with_unit(analysis.density, units.density));
  if (analysis.density_assumed) {
    text += field("Assumed", with_unit(default_density.kg_per_m3, units.density) +
                                 " for each part (*) with no material, density or mass");
  }
  if (analysis.units_assumed) text += field("Assumed", "metres for each mesh with no units");
  return text;
}

std::string components_block(const Analysis& analysis, const ShownUnits& units) {
  if (analysis.components.empty()) return "";
  TextRows rows{
      {"Part", "Mass (" + units.mass.symbol + ')', "   Mass", "    Ixx", "    Iyy", "    Izz"}};
  add_component_rows(analysis.components, analysis.properties.inertia_about_center().diagonal(),
                     units.mass.size, 0, rows);
  return block("Parts, and their shares of the mass and of the tensor", rows);
}

}  // namespace inertia
