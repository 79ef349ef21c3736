#include "core/material.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

#include <inertia/error.hpp>

#include "core/material_names.hpp"
#include "core/suggest.hpp"
#include "core/utf8.hpp"

namespace inertia {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

// As material_key() leaves them.
constexpr auto other_material_names = std::to_array<NamePair>({{"pom", "acetal"},
                                                               {"delrin", "acetal"},
                                                               {"pmma", "acrylic"},
                                                               {"pc", "polycarbonate"},
                                                               {"pp", "polypropylene"},
                                                               {"teflon", "ptfe"},
                                                               {"ultem", "pei"},
                                                               {"pla+", "pla"},
                                                               {"pa", "nylon"},
                                                               {"pa66", "nylon"},
                                                               {"nylon66", "nylon"},
                                                               {"pa6", "nylon6"},
                                                               {"pa11", "nylon11"},
                                                               {"pa12", "nylon12"},
                                                               {"pacf", "nyloncf"},
                                                               {"woodpla", "plawood"},
                                                               {"slaresin", "resin"},
                                                               {"standardresin", "resin"},
                                                               {"toughresin", "resintough"},
                                                               {"flexibleresin", "resinflexible"},
                                                               {"cfrp", "carbonfibre"},
                                                               {"gfrp", "fibreglass"},
                                                               {"glassfibre", "fibreglass"},
                                                               {"g10", "fr4"},
                                                               {"eps", "epsfoam"},
                                                               {"styrofoam", "epsfoam"},
                                                               {"xps", "xpsfoam"},
                                                               {"epp", "eppfoam"},
                                                               {"polyurethanefoam", "pufoam"},
                                                               {"mildsteel", "steel"},
                                                               {"stainless", "stainlesssteel"},
                                                               {"ti64", "ti6al4v"},
                                                               {"titaniumgrade5", "ti6al4v"}});

// For the alloys that are listed as FAMILY-NUMBER: the words that may stand beside the number.
constexpr auto alloy_words =
    std::to_array<NamePair>({{"aluminium", "aluminium alloy alu al aa t6511 t651 t3 t4 t5 t6 h32 "},
                             {"stainless", "stainless steel aisi sus ss ph l "},
                             {"steel", "steel aisi astm sae "}});

// Whether `key` is `number` with only some of `words` around it.
bool names_alloy(std::string_view key, std::string_view number, std::string_view words) {
  const std::size_t at = key.find(number);
  if (at == std::string_view::npos) return false;
  std::string rest = fmt::format("{} {}", key.substr(0, at), key.substr(at + number.size()));
  for (; !words.empty(); words.remove_prefix(words.find(' ') + 1))
    boost::algorithm::replace_first(rest, words.substr(0, words.find(' ')), " ");
  return rest.find_first_not_of(' ') == std::string::npos;
}

bool names_material(std::string_view key, std::string_view name) {
  if (key == material_key(name)) return true;
  const std::size_t hyphen = name.find('-');
  const auto* family = std::ranges::find(alloy_words, name.substr(0, hyphen), &NamePair::first);
  return family != alloy_words.end() && name.back() >= '0' && name.back() <= '9' &&
         names_alloy(key, material_key(name.substr(hyphen + 1)), family->second);
}

// For "foam", "wood" or "walnut veneer": the entries that have one of its words.
std::vector<std::string_view> materials_mentioning(const std::string& typed) {
  constexpr std::size_t shortest_word = 3;
  std::vector<std::string_view> names;
  for (const NamedMaterial& row : materials()) {
    const std::string about = fmt::format("-{}-{}", row.name, table_spelling(row.description));
    for (std::size_t start = 0; start < typed.size();) {
      const std::string word = typed.substr(start, typed.find('-', start) - start);
      start += word.size() + 1;
      if (word.size() < shortest_word || about.find('-' + word) == std::string::npos ||
          about.find("-not-" + word) != std::string::npos) {
        continue;
      }
      names.push_back(row.name);
      break;
    }
  }
  return names;
}

}  // namespace

std::string material_key(std::string_view name) {
  std::string key = table_spelling(name);
  std::erase_if(key, [](char c) { return c == '-' || c == '/'; });
  boost::algorithm::replace_all(key, "aluminum", "aluminium");
  boost::algorithm::replace_all(key, "fiber", "fibre");
  return key;
}

const NamedMaterial* find_material(std::string_view name) {
  const std::string typed = material_key(name);
  const auto* other = std::ranges::find(other_material_names, typed, &NamePair::first);
  const std::string_view key =
      other == other_material_names.end() ? std::string_view(typed) : other->second;
  const auto listed = std::ranges::lower_bound(materials(), name, {}, &NamedMaterial::name);
  if (listed != materials().end() && listed->name == name) return &*listed;
  for (const NamedMaterial& row : materials()) {
    if (names_material(key, row.name)) return &row;
  }
  return nullptr;
}

Error unknown_material(std::string_view name, std::vector<std::string> other) {
  const std::string typed = abridged(name);
  for (const NamedMaterial& row : materials()) other.emplace_back(row.name);
  std::string advice = did_you_mean(typed, other);
  const std::vector<std::string_view> related = materials_mentioning(table_spelling(typed));
  if (related.size() > (advice.empty() ? 0U : 1U))
    advice += fmt::format("; the table has {}", fmt::join(related, ", "));
  return {ErrorCode::invalid_argument, fmt::format("unknown material '{}'{}", typed, advice)};
}

Density density_of(std::string_view material) {
  const NamedMaterial* row = find_material(material);
  if (row == nullptr) throw unknown_material(material);
  return row->density;
}

void check_material(const Material& material) {
  const auto* density = std::get_if<Density>(&material);
  const double value = density ? density->kg_per_m3 : std::get<Mass>(material).kg;
  if (std::isfinite(value) && value > 0) return;
  throw Error(ErrorCode::invalid_argument, fmt::format("the {} must be positive and finite, not {}",
                                                       density ? "density" : "mass", value));
}

}  // namespace inertia
