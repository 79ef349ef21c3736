#include "mass_model/print_settings.hpp"

#include <string>

#include <fmt/core.h>

#include "mass_model/options.hpp"

namespace inertia {

Options with_print_settings(const Mesh& mesh, Options options) {
  if (!options.print_settings) return options;
  if (!mesh.print_settings) {
    std::string cause = "the file has no settings for a filament printer";
    for (const Finding& finding : mesh.findings) {
      if (finding.code == "print_settings_unreadable") cause = finding.message;
    }
    throw Error(ErrorCode::invalid_argument,
                "`print_settings` needs a slicer's 3MF project, but " + cause +
                    "; save it as a project, or use `wall`, `skin` and `infill`");
  }
  const PrintSettings& project = *mesh.print_settings;
  if (!options.wall) options.wall = project.wall;
  if (!options.skin) options.skin = project.skin;
  if (!options.skin->overlap) options.skin->overlap = project.skin.overlap;
  if (options.infill == 0) options.infill = project.infill;
  if (!options.material && project.density) options.material = Density{*project.density};
  if (!options.build_direction) {
    const auto axis = static_cast<int>(mesh.up.value_or(UpAxis::z));
    options.build_direction = Vector3::Unit(axis).cwiseProduct(options.scale);
  }
  check_options(options);
  return options;
}

std::vector<Finding> print_settings_findings(const Mesh& mesh, const Options& options) {
  if (!options.print_settings) return {};
  std::vector<Finding> findings{
      {"print_settings",
       fmt::format("with the project's settings, the wall is {:.3g} mm, the skins are {:.3g} mm on "
                   "top and {:.3g} mm at the bottom, and the infill is {:.3g}%",
                   1e3 * *options.wall, 1e3 * options.skin->top, 1e3 * options.skin->bottom,
                   100 * options.infill)}};
  const std::vector<Finding>& more = mesh.print_settings->findings;
  findings.insert(findings.end(), more.begin(), more.end());
  return findings;
}

}  // namespace inertia
