#include "analyze/choice.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

namespace inertia {
namespace {

// Unreal's prefixes, Unity's and Unreal's levels of detail, and Godot's suffixes.
constexpr auto proxy_patterns = std::to_array<std::string_view>(
    {"u[cb]x_*", "u[sc]p_*", "mcdcx_*", "*[-_. ]lod[1-9]*", "*[-_. ]lod[0_][1-9]*", "lod[1-9]*",
     "*-col", "*-convcol", "*[-_]colonly", "*[-_]convcolonly", "*-occonly", "*-navmesh",
     "*[-_. ]collider"});

bool looks_like_proxy(std::string name) {
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  // Blender numbers the copies of an object.
  if (fits_pattern(name, "*.[0-9][0-9][0-9]")) name.resize(name.size() - 4);
  return std::ranges::any_of(proxy_patterns,
                             [&](std::string_view pattern) { return fits_pattern(name, pattern); });
}

}  // namespace

std::vector<NameSet> names_for_densities(const std::vector<PartDensity>& parts,
                                         const NameSet& names) {
  std::vector<NameSet> meant;
  for (const PartDensity& part : parts) {
    if (meant.emplace_back(names_meant(part.name, names)).empty())
      refuse_unknown_name(part.name, names, "object, group or material");
  }
  return meant;
}

std::vector<PartDensity> densities_in(const Mesh& faces, const std::vector<PartDensity>& parts,
                                      const std::vector<NameSet>& meant) {
  std::vector<PartDensity> kept;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const auto is_meant = [&](const NamedFaces& named) { return meant[p].contains(named.name); };
    if (std::ranges::any_of(faces.names, is_meant)) kept.push_back(parts[p]);
  }
  return kept;
}

std::optional<Finding> proxy_finding(const NameSet& names) {
  NameSet proxies = names;
  std::erase_if(proxies, [](const std::string& name) { return !looks_like_proxy(name); });
  if (proxies.empty()) return std::nullopt;
  return Finding{"proxy_counted",
                 fmt::format("{} {} weighed, though named like a collision shape or a lower level "
                             "of detail; `exclude` leaves out a name or a pattern",
                             quoted_names(proxies, 4), proxies.size() == 1 ? "was" : "were"),
                 proxies.size()};
}

NameSet proxy_names(const Mesh& mesh) {
  NameSet names;
  for (const NamedFaces& faces : mesh.names) {
    // The nodes that use a mesh say what it is for.
    if (faces.kind != NamedFaces::Kind::material && !faces.is_shared && faces.begin < faces.end &&
        looks_like_proxy(faces.name)) {
      names.insert(faces.name);
    }
  }
  return names;
}

}  // namespace inertia
