#include "mass_model/named_parts_shells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "core/position_hash.hpp"
#include "mesh/edges.hpp"
#include "mesh/intersections.hpp"
#include "mesh/survey.hpp"
#include "repair/close.hpp"
#include "repair/nesting.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

/// Shells whose volumes differ by no more are equally large.
constexpr double same_size = 1e-9;

TriangleMesh triangles_of_faces(const Mesh& mesh, std::span<const Index> faces, Repairs& repairs) {
  Mesh chosen;
  for (const Index f : faces) {
    for (const Index corner : mesh.face(f)) {
      chosen.corners.push_back(static_cast<Index>(chosen.vertices.size()));
      chosen.vertices.push_back(mesh.vertices[corner]);
    }
    if (!mesh.face_ends.empty()) chosen.face_ends.push_back(chosen.corners.size());
  }
  if (chosen.face_ends.empty()) return weld({chosen.vertices, chosen.corners});
  const Triangulation split = triangulate(chosen);
  repairs.warped_faces += split.warped;
  return weld({chosen.vertices, split.corners});
}

[[noreturn]] void refuse_patch(const std::string& cause, const Vector3& point) {
  throw Error(ErrorCode::invalid_argument,
              fmt::format("{} at ({:.6g}, {:.6g}, {:.6g}) in the file's coordinates: a patch of a "
                          "surface does not say how deep its material goes; make it a closed part, "
                          "or give the whole surface one density",
                          cause, point.x(), point.y(), point.z()));
}

/// A surface that ends in one substance may not go on in another.
void refuse_shared_rims(const std::vector<TriangleMesh>& meshes, const Substances& substances) {
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> rims;
  for (std::size_t s = 0; s < meshes.size(); ++s) {
    if (survey(meshes[s].span()).edges_cancel) continue;
    const Edges edges(meshes[s]);
    for (Index e = 0; e < edges.size(); ++e) {
      if (edges[e].size() % 2 == 0) continue;
      const Vector3& from = meshes[s].vertices[meshes[s].from(edges[e][0])];
      const Vector3& to = meshes[s].vertices[meshes[s].to(edges[e][0])];
      const auto [rim, is_new] =
          rims.emplace(std::minmax(position_hash(from), position_hash(to)), s);
      if (is_new) continue;
      refuse_patch(fmt::format("the faces of {} go on as those of {}", substances.list[s].title,
                               substances.list[rim->second].title),
                   (from + to) / 2);
    }
  }
}

std::vector<Index> cavities_among(Shells shells, const std::vector<ShellMeasures>& measures) {
  std::optional<SearchableMesh> searchable;
  const auto tree = [&]() -> const TriangleTree& {
    return (searchable ? *searchable : searchable.emplace(shells.mesh)).tree;
  };
  Repairs told_for_the_whole;
  return orient_shells(shells, measures, tree, told_for_the_whole);
}

/// Gathers the substances' shells as they were given, and then settles what each of them is.
class ShellGatherer {
 public:
  explicit ShellGatherer(SubstanceShells& result) : result_(result) {}

  void add(Index substance, const ClosedShells& closed) {
    const Shells& shells = closed.shells;
    const Index first_shell = all_.labels.count;
    const auto first_vertex = static_cast<Index>(all_.mesh.vertices.size());
    all_.mesh.vertices.insert(all_.mesh.vertices.end(), shells.mesh.vertices.begin(),
                              shells.mesh.vertices.end());
    for (Index t = 0; t < shells.mesh.size(); ++t) {
      const Triangle p = shells.mesh[t];
      // Welding would drop it, and shift the labels.
      if (p[0] == p[1] || p[1] == p[2] || p[2] == p[0]) continue;
      const auto corner = [&](Index i) { return first_vertex + shells.mesh.corners[3 * t + i]; };
      all_.add(corner(0), corner(1), corner(2), first_shell + shells.labels.of[t], shells.sense[t]);
    }
    all_.labels.count += shells.labels.count;
    for (const Index part : cavities_among(shells, closed.measures)) {
      own_cavity_of_.push_back(part == no_index ? part : first_shell + part);
    }
    for (const ShellMeasures& shell : closed.measures) {
      measures_.push_back(shell);
      result_.shells.push_back(
          {substance, shell.bounds, std::abs(shell.volume), no_index, shell.volume < 0});
      result_.bounds.extend(shell.bounds);
    }
  }

  void finish(const Substances& substances) {
    all_.mesh = weld(all_.mesh.span());
    std::vector<Index> smallest_first(measures_.size());
    std::iota(smallest_first.begin(), smallest_first.end(), Index{0});
    std::stable_sort(smallest_first.begin(), smallest_first.end(), [&](Index a, Index b) {
      return result_.shells[a].volume < result_.shells[b].volume;
    });
    find_cavities({smallest_first.rbegin(), smallest_first.rend()});
    rank(smallest_first, substances);
    result_.filling.is_cavity.clear();
    for (const auto& shell : result_.shells) {
      result_.filling.is_cavity.push_back(shell.cavity_of != no_index);
    }
    for (Index t = 0; t < all_.mesh.size(); ++t) {
      const Index s = all_.labels.of[t];
      if (result_.shells[s].given_inward != result_.filling.is_cavity[s]) all_.flip(t);
    }
    result_.mesh = std::move(all_.mesh);
    result_.filling.shell_of = std::move(all_.labels.of);
  }

 private:
  /// A cavity is first of all in a part of its own substance, but it may have a group to itself.
  void find_cavities(const std::vector<Index>& largest_first) {
    auto& shells = result_.shells;
    const bool any_stray = std::any_of(largest_first.begin(), largest_first.end(), [&](Index s) {
      return shells[s].given_inward && own_cavity_of_[s] == no_index;
    });
    const std::vector<Index> cavity_of =
        any_stray ? cavities_among(all_, measures_) : own_cavity_of_;
    for (const Index s : largest_first) {
      for (const Index part : {cavity_of[s], own_cavity_of_[s]}) {
        if (part != no_index && shells[part].cavity_of == no_index) shells[s].cavity_of = part;
      }
    }
  }

  void rank(std::vector<Index> order, const Substances& substances) {
    auto& shells = result_.shells;
    for (auto run = order.begin(); run != order.end();) {
      const double limit = shells[*run].volume * (1 + same_size);
      const auto end =
          std::find_if(run + 1, order.end(), [&](Index s) { return shells[s].volume > limit; });
      const auto weakness = [&](Index s) {
        return std::tuple(shells[s].given_inward, ~substances.list[shells[s].substance].order);
      };
      std::stable_sort(run, end, [&](Index a, Index b) { return weakness(a) < weakness(b); });
      run = end;
    }
    for (Index i = 0; i < order.size(); ++i) shells[order[i]].rank = i;
  }

  SubstanceShells& result_;
  Shells all_;
  std::vector<ShellMeasures> measures_;
  std::vector<Index> own_cavity_of_;
};

void refuse_names_without_solid(const SubstanceShells& closed, const Substances& substances) {
  std::vector<bool> has_shell(substances.list.size());
  std::vector<bool> has_part(substances.list.size());
  for (const auto& shell : closed.shells) {
    has_shell[shell.substance] = true;
    if (shell.cavity_of == no_index) has_part[shell.substance] = true;
  }
  for (std::size_t s = 0; s < has_part.size(); ++s) {
    if (has_part[s] || substances.list[s].has_rest) continue;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the faces of {} {}, so there is nothing to give a density to",
                            substances.list[s].title,
                            has_shell[s] ? "look inward and bound a cavity, not a solid"
                                         : "are a patch or a sheet, and enclose no solid"));
  }
}

}  // namespace

bool SubstanceShells::claims(Index s, std::span<const Index> around) const {
  // A cavity of another substance may be that of any part around it.
  return shells[s].cavity_of == no_index &&
         std::none_of(around.begin(), around.end(), [&](Index c) {
           return shells[c].cavity_of == s && shells[c].substance == shells[s].substance;
         });
}

Index SubstanceShells::substance_within(std::span<const Index> around) const {
  const auto weakness = [&](Index s) { return std::pair(!claims(s, around), shells[s].rank); };
  return shells[*std::min_element(around.begin(), around.end(),
                                  [&](Index a, Index b) { return weakness(a) < weakness(b); })]
      .substance;
}

SubstanceShells close_substances(const Mesh& mesh, const Substances& substances,
                                 const Repairs& whole, bool even_odd) {
  SubstanceShells result;
  Repairs& repairs = result.repairs;
  result.filling.even_odd = even_odd;
  std::vector<TriangleMesh> meshes;
  meshes.reserve(substances.faces.size());
  for (Index s = 0; s < substances.faces.size(); ++s) {
    meshes.push_back(triangles_of_faces(mesh, substances.faces[s], repairs));
  }
  refuse_shared_rims(meshes, substances);

  ShellGatherer gatherer(result);
  const auto holes_in = [](const Repairs& r) { return r.flat_holes.count + r.curved_holes.count; };
  for (Index s = 0; s < meshes.size(); ++s) {
    const TriangleMesh given = std::move(meshes[s]);
    if (given.size() == 0) continue;
    const ClosedShells closed = close_shells(given.span(), survey(given.span()).bounds, repairs);
    if (!closed.measures.empty()) gatherer.add(s, closed);
    // The rim of a patch that has cracks around it. A new hole is in order only where the whole has
    // a wall left over: two parts that touch may have just one face between them.
    if (holes_in(repairs) > holes_in(whole) && whole.sheets.count == 0) {
      Defects holes = repairs.flat_holes;
      holes += repairs.curved_holes;
      refuse_patch(fmt::format("the faces of {} are open where others close them, as",
                               substances.list[s].title),
                   holes.places.front().center());
    }
  }
  gatherer.finish(substances);
  refuse_names_without_solid(result, substances);
  return result;
}

}  // namespace inertia
