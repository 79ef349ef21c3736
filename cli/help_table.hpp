#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

namespace inertia::cli {

using HelpRows = std::vector<std::pair<std::string, std::string>>;

/// Two columns of ASCII, indented.
inline std::string help_table(const HelpRows& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string table;
  for (const auto& [term, meaning] : rows)
    table += fmt::format("  {:<{}}  {}\n", term, width,
                         meaning.substr(0, meaning.find_last_not_of(' ') + 1));
  return table;
}

}  // namespace inertia::cli
