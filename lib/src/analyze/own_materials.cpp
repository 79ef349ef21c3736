#include "analyze/own_materials.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <inertia/quantity.hpp>

#include "core/material.hpp"
#include "core/material_names.hpp"

namespace inertia {
namespace {

std::optional<Density> find_density(std::string_view name, std::span<const OwnMaterial> own) {
  const NamedMaterial* listed = find_material(name);
  // An entry that replaces a built-in one does so under all its names.
  for (const std::string_view wanted : {name, listed != nullptr ? listed->name : name}) {
    const std::string key = material_key(wanted);
    for (const OwnMaterial& row : own) {
      if (material_key(row.name) == key) return row.density;
    }
  }
  return listed != nullptr ? std::optional(listed->density) : std::nullopt;
}

}  // namespace

Density density_among(std::string_view material, std::span<const OwnMaterial> own) {
  if (const std::optional<Density> density = find_density(material, own)) return *density;
  std::vector<std::string> names;
  names.reserve(own.size());
  for (const OwnMaterial& row : own) names.push_back(row.name);
  throw unknown_material(material, std::move(names));
}

Density density_stated_as(std::string_view text, std::span<const OwnMaterial> own) {
  if (text.find_first_of("0123456789.+-") != 0 || find_density(text, own))
    return density_among(text, own);
  const Density density{parse_quantity(text, Quantity::density)};
  check_material(density);
  return density;
}

}  // namespace inertia
