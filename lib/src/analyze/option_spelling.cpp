#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <inertia/option_table.hpp>

#include "core/suggest.hpp"

namespace inertia {
namespace {

// They set nothing of an analysis, and so are not in the table.
constexpr auto other_option_kinds =
    std::to_array<std::pair<std::string_view, OptionKind>>({{"package", OptionKind::word},
                                                            {"geometry", OptionKind::word},
                                                            {"link", OptionKind::word},
                                                            {"link_mass", OptionKind::word},
                                                            {"pair", OptionKind::word},
                                                            {"all", OptionKind::flag},
                                                            {"bodies", OptionKind::flag},
                                                            {"overwrite", OptionKind::flag},
                                                            {"show_units", OptionKind::word},
                                                            {"write_solid", OptionKind::word}});

std::optional<OptionKind> kind_of_option(std::string_view name) {
  for (const OptionInfo& option : option_table()) {
    if (option.name == name) return option.kind;
  }
  for (const auto& [other_option, kind] : other_option_kinds) {
    if (other_option == name) return kind;
  }
  return std::nullopt;
}

// "a=b=c" gives "a" and "b=c".
std::pair<std::string_view, std::string_view> name_and_value(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return {text, {}};
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::string as_keyword(std::string_view name, std::string_view value, OptionKind kind) {
  if (name == "write_solid") return "repaired_mesh()";
  if (name == "link_mass") return "link_masses=";
  if (kind == OptionKind::flag) return fmt::format("{}=True", name);
  // What the command line repeats is one collection in Python.
  const std::string_view plural = name == "package" || name == "link" || name == "pair" ? "s" : "";
  if (value.empty()) return fmt::format("{}{}=", name, plural);
  if (name == "link") return fmt::format(R"(links=["{}"])", value);
  if (name == "package" || name == "pair" || kind == OptionKind::named_densities) {
    const auto [key, entry] = name_and_value(value);
    return fmt::format(R"({}{}={{"{}": "{}"}})", name, plural, key, entry);
  }
  const std::string_view mark = kind == OptionKind::word || kind == OptionKind::field ? "\"" : "";
  return fmt::format("{}={}{}{}", name, mark, value, mark);
}

}  // namespace

std::string respell_options(std::string_view message, OptionSpelling spelling) {
  std::string respelt;
  while (spelling != OptionSpelling::library) {
    const std::size_t open = std::min(message.find('`'), message.size());
    const std::size_t close = message.find('`', open + 1);
    if (close == std::string_view::npos) break;
    const auto [name, value] = name_and_value(message.substr(open + 1, close - open - 1));
    const std::optional<OptionKind> kind = kind_of_option(name);
    // After a user's stray backtick, the next one may open an option's name.
    respelt += message.substr(0, kind ? open : close);
    message.remove_prefix(kind ? close + 1 : close);
    if (!kind) continue;
    respelt += spelling == OptionSpelling::python
                   ? as_keyword(name, value, *kind)
                   : fmt::format("--{}{}{}", table_spelling(name), value.empty() ? "" : " ", value);
  }
  return respelt.append(message);
}

}  // namespace inertia
