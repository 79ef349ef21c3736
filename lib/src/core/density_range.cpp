#include "core/density_range.hpp"

#include <string>

#include <fmt/core.h>

namespace inertia {
namespace {

// The lightest foams have about 10 kg/m³, and osmium has 22,590.
constexpr double lightest_likely = 5;
constexpr double densest_likely = 23'000;

bool is_likely_density(double density) {
  return density >= lightest_likely && density <= densest_likely;
}

std::string likely_slip(double density, bool implied) {
  if (!implied) {
    if (!is_likely_density(1000 * density)) return "a number without a unit is in kg/m³";
    return fmt::format("if it is meant in g/cm³, write {:.7g}g/cm3", density);
  }
  if (is_likely_density(density / 1000))
    return "a mass without a unit is in kg: for grams, write g after it";
  if (is_likely_density(density * 1e9)) return "are the lengths meant in millimetres?";
  return "check the units of the mass and of the lengths";
}

}  // namespace

std::optional<Finding> suspect_density(double density, bool implied, std::string_view subject) {
  if (is_likely_density(density)) return std::nullopt;
  return Finding{
      "density_suspect",
      fmt::format("{}{}{} {:.4g} kg/m³, {}; {}", subject, subject.empty() ? "" : ": ",
                  implied ? "the mass makes the density" : "the density is", density,
                  density < lightest_likely ? "less than any foam's" : "more than any metal's",
                  likely_slip(density, implied))};
}

}  // namespace inertia
