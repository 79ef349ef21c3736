#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include <inertia/robot_model.hpp>

#include "report/data.hpp"

// Pieces of the data of every robot's page.
namespace inertia::report {

inline constexpr std::size_t most_links = 1500;

inline Json inertial_json(const std::optional<DeclaredInertial>& values) {
  if (!values) return nullptr;
  const auto& [mass, center, inertia] = *values;
  return {{"mass", number(mass)},
          {"center_of_mass", numbers(center)},
          {"inertia", rows(inertia)},
          {"box", inertia_box(mass, center, inertia)}};
}

/// Those of a whole file, as many as a page lists.
inline Json first_findings(std::span<const Finding> findings, OptionSpelling spelling) {
  constexpr std::size_t most = 200;
  return json_findings(findings.first(std::min(findings.size(), most)), spelling);
}

}  // namespace inertia::report
