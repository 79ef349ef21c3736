#include "mass_model/named_parts_faces.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/name_choice.hpp"
#include "core/position_hash.hpp"

namespace inertia {
namespace {

using FaceRange = std::pair<Index, Index>;

/// The faces of one name.
struct FaceSet {
  /// Ascending, and with gaps between them.
  std::vector<FaceRange> ranges;
  std::size_t size = 0;
  bool only_material = true;

  /// `begin` is no less than those before.
  void append(Index begin, Index end) {
    if (ranges.empty() || ranges.back().second < begin) ranges.emplace_back(begin, begin);
    const Index before = ranges.back().second;
    ranges.back().second = std::max(before, end);
    size += ranges.back().second - before;
  }

  bool holds(const FaceSet& other) const {
    return std::all_of(other.ranges.begin(), other.ranges.end(), [&](const FaceRange& range) {
      const auto after =
          std::upper_bound(ranges.begin(), ranges.end(), FaceRange(range.first, no_index));
      return after != ranges.begin() && std::prev(after)->second >= range.second;
    });
  }
};

using FaceSets = std::map<std::string, FaceSet>;

FaceSets face_sets_of(const Mesh& mesh) {
  std::vector<const NamedFaces*> in_order;
  for (const NamedFaces& faces : mesh.names) {
    if (faces.begin < faces.end) in_order.push_back(&faces);
  }
  std::sort(in_order.begin(), in_order.end(), [](auto* a, auto* b) { return a->begin < b->begin; });
  FaceSets sets;
  for (const NamedFaces* faces : in_order) {
    FaceSet& set = sets[faces->name];
    set.append(faces->begin, faces->end);
    set.only_material = set.only_material && faces->kind == NamedFaces::Kind::material;
  }
  return sets;
}

/// The faces of each of `parts`. A pattern leaves out the names that are given as they are.
std::vector<FaceSet> faces_of_parts(const FaceSets& sets, std::span<const PartDensity> parts) {
  NameSet names;
  for (const auto& [name, set] : sets) names.insert(names.end(), name);
  std::vector<FaceSet> faces;
  for (const PartDensity& part : parts) {
    NameSet meant = names_meant(part.name, names);
    if (meant.empty()) refuse_unknown_name(part.name, names, "object, group or material");
    for (const PartDensity& other : parts) {
      if (other.name != part.name) meant.erase(other.name);
    }
    std::vector<FaceRange> ranges;
    for (const std::string& name : meant)
      ranges.insert(ranges.end(), sets.at(name).ranges.begin(), sets.at(name).ranges.end());
    std::sort(ranges.begin(), ranges.end());
    FaceSet& all = faces.emplace_back();
    for (const auto& [begin, end] : ranges) all.append(begin, end);
  }
  return faces;
}

/// For each face, the one of `parts` that counts for it, or `parts.size()`.
std::vector<Index> choose_parts(const Mesh& mesh, std::span<const PartDensity> parts) {
  const FaceSets sets = face_sets_of(mesh);
  const std::vector<FaceSet> set_of = faces_of_parts(sets, parts);
  const auto is_exact = [&](Index part) { return sets.contains(parts[part].name); };
  const auto none = static_cast<Index>(parts.size());
  std::vector<Index> widest_first(none);
  std::iota(widest_first.begin(), widest_first.end(), Index{0});
  std::stable_sort(widest_first.begin(), widest_first.end(), [&](Index a, Index b) {
    return std::pair(set_of[a].size, !is_exact(a)) > std::pair(set_of[b].size, !is_exact(b));
  });
  std::vector<Index> part_of(mesh.face_count(), none);
  for (const Index part : widest_first) {
    // Whether it takes the faces that it shares with a wider one.
    std::map<Index, bool> overrules{{none, true}};
    const auto judge = [&](Index other) {
      if (parts[other].density.kg_per_m3 == parts[part].density.kg_per_m3) return true;
      if (set_of[other].size > set_of[part].size && set_of[other].holds(set_of[part])) return true;
      if (is_exact(part) != is_exact(other)) return is_exact(part);
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("{} and {} give different densities to the same faces, and neither "
                              "is just a part of the other",
                              quoted_name(parts[other].name), quoted_name(parts[part].name)));
    };
    for (const auto& [begin, end] : set_of[part].ranges) {
      for (Index f = begin; f < end; ++f) {
        const auto [verdict, is_new] = overrules.try_emplace(part_of[f]);
        if (is_new) verdict->second = judge(part_of[f]);
        if (verdict->second) part_of[f] = part;
      }
    }
  }
  return part_of;
}

/// The same from whichever corner the triangle starts, but not for its other side.
std::uint64_t triangle_key(const Vector3& a, const Vector3& b, const Vector3& c) {
  const auto edge = [](const Vector3& from, const Vector3& to) {
    return scramble(position_hash(from) + 3 * position_hash(to));
  };
  return edge(a, b) + edge(b, c) + edge(c, a);
}

/// For each face, its best name in `sets`, or null.
std::vector<const std::string*> best_names(std::size_t faces, const FaceSets& sets,
                                           std::span<const PartDensity> preferred) {
  std::set<std::string> given;
  for (const PartDensity& part : preferred) given.insert(part.name);
  std::vector<const FaceSets::value_type*> best_first;
  for (const auto& entry : sets) best_first.push_back(&entry);
  // The longer name is the whole of a line "g left wheel".
  const auto rank = [&](const auto* entry) {
    return std::tuple(!given.contains(entry->first),
                      !given.contains(entry->first) && entry->second.only_material,
                      entry->second.size, ~entry->first.size());
  };
  std::stable_sort(best_first.begin(), best_first.end(),
                   [&](auto* a, auto* b) { return rank(a) < rank(b); });
  std::vector<const std::string*> names(faces);
  // Leads from a face to the next without a name, so that none is visited twice.
  DisjointSets unnamed(faces + 1);
  const auto last = static_cast<Index>(faces);
  const auto next_unnamed = [&](Index f) { return last - unnamed.find(last - f); };
  for (const auto* entry : best_first) {
    for (const auto& [begin, end] : entry->second.ranges) {
      for (Index f = next_unnamed(begin); f < end; f = next_unnamed(f)) {
        names[f] = &entry->first;
        unnamed.join(last - f, last - f - 1);
      }
    }
  }
  return names;
}

}  // namespace

void check_part_names(const Mesh& mesh, std::span<const PartDensity> parts) {
  if (!parts.empty()) choose_parts(mesh, parts);
}

Substances sort_into_substances(const Mesh& mesh, std::span<const PartDensity> parts,
                                Density rest) {
  const std::vector<Index> part_of = choose_parts(mesh, parts);
  std::vector<bool> is_used(parts.size() + 1);
  for (const Index part : part_of) is_used[part] = true;

  std::vector<Substance> list;
  std::vector<Index> substance_of(parts.size() + 1);
  if (is_used.back()) list.push_back({rest.kg_per_m3, "the rest", true});
  for (std::size_t p = 0; p < parts.size(); ++p) {
    if (!is_used[p]) continue;
    const double density = parts[p].density.kg_per_m3;
    auto same = std::find_if(list.begin(), list.end(),
                             [&](const Substance& other) { return other.density == density; });
    if (same == list.end()) same = list.insert(same, {density});
    same->title += (same->title.empty() ? "" : " and ") + quoted_name(parts[p].name);
    same->order = p + 1;
    substance_of[p] = static_cast<Index>(same - list.begin());
  }
  Groups faces(part_of.size(), list.size(), [&](Index f) { return substance_of[part_of[f]]; });
  return {std::move(list), std::move(faces)};
}

std::vector<std::string> names_of_parts(const Mesh& mesh, std::span<const Mesh> parts,
                                        std::span<const PartDensity> preferred) {
  std::vector<std::string> found(parts.size());
  if (mesh.names.empty()) return found;
  const FaceSets sets = face_sets_of(mesh);
  const std::vector<const std::string*> names = best_names(mesh.face_count(), sets, preferred);
  // Repairs keep most triangles as they were, or turn them over.
  std::unordered_map<std::uint64_t, Index> face_of;
  for (Index f = 0; f < names.size(); ++f) {
    const auto face = mesh.face(f);
    const auto corner = [&](std::size_t i) -> const Vector3& { return mesh.vertices[face[i]]; };
    for (std::size_t i = 2; i < face.size(); ++i) {
      face_of.emplace(triangle_key(corner(0), corner(i - 1), corner(i)), f);
    }
  }
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const TriangleSpan triangles{parts[p].vertices, parts[p].corners};
    std::map<std::string_view, std::size_t> votes;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      const auto [a, b, c] = triangles[t];
      auto face = face_of.find(triangle_key(a, b, c));
      if (face == face_of.end()) face = face_of.find(triangle_key(c, b, a));
      if (face == face_of.end()) continue;
      ++votes[names[face->second] != nullptr ? std::string_view(*names[face->second]) : ""];
    }
    const auto most = std::max_element(votes.begin(), votes.end(),
                                       [](auto a, auto b) { return a.second < b.second; });
    if (most != votes.end()) found[p] = most->first;
  }
  return found;
}

}  // namespace inertia
