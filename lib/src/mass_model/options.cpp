#include "mass_model/options.hpp"

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/material.hpp"

namespace inertia {
namespace {

void require(bool holds, const std::string& rule) {
  if (!holds) throw Error(ErrorCode::invalid_argument, rule);
}

void check_thickness(const std::optional<double>& metres, const std::string& name) {
  require(!metres || (std::isfinite(*metres) && *metres > 0),
          "the thickness of the " + name + " must be positive and finite");
}

void check_distribution(const Options& options) {
  std::vector<std::string> given;
  if (options.shell) given.emplace_back("a shell");
  if (options.wall || options.print_settings)
    given.emplace_back(options.wall ? "a wall" : "`print_settings`");
  if (options.density_field) given.emplace_back("a density field");
  if (!options.part_densities.empty()) given.emplace_back("densities for named parts");
  if (given.size() > 1) require(false, given[0] + " and " + given[1] + " exclude each other");
  require(!options.density_field || !options.material ||
              std::holds_alternative<Mass>(*options.material),
          "a density field takes the place of a density or material; only a mass can go with it");
  check_thickness(options.shell, "shell");
  check_thickness(options.wall, "wall");
  require(options.infill >= 0 && options.infill <= 1,
          "the infill must be a fraction from 0 to 1, such as 0.2 for 20%");
  require(options.wall || options.print_settings || options.infill == 0,
          "an infill needs the thickness of the wall too");
  require(options.tolerance >= 1e-6 && options.tolerance <= 0.1,
          "the tolerance must be from 1e-6 to 0.1");
}

void check_layers(const Options& options) {
  if (const auto& up = options.build_direction) {
    require(up->allFinite() && !up->isZero(0), "`build_direction` must be finite and not zero");
    require(options.skin || options.print_settings, "`build_direction` needs `skin` too");
  }
  if (!options.skin) return;
  require(options.wall || options.print_settings, "`skin` needs `wall` too");
  const auto& [top, bottom, overlap] = *options.skin;
  require(std::isfinite(top + bottom) && top >= 0 && bottom >= 0,
          "the thicknesses of `skin` must be finite and not negative");
  require(!overlap || (*overlap >= 0 && *overlap <= 1), "a skin's overlap must be from 0 to 1");
}

void check_part_densities(const std::vector<PartDensity>& parts) {
  std::map<std::string, double> seen;
  for (const auto& [name, density] : parts) {
    check_material(density);
    require(seen.emplace(name, density.kg_per_m3).first->second == density.kg_per_m3,
            "the part '" + name + "' is given twice, with different densities");
  }
}

}  // namespace

void check_options(const Options& options) {
  if (options.material) check_material(*options.material);
  require(options.scale.allFinite() && (options.scale.array() != 0).all(),
          "each factor of the scale must be finite and not zero");
  require(options.up != UpAxis::x, "the up axis must be y or z");
  require(options.samples <= 1'000'000'000, "the limit on samples is 1e9");
  require(!options.max_error || *options.max_error > 0,
          "`max_error` must be positive, such as 0.02 for 2%");
  check_part_densities(options.part_densities);
  check_distribution(options);
  check_layers(options);
}

}  // namespace inertia
