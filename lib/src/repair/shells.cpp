#include "repair/shells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "integrate/signed_volume.hpp"
#include "mesh/xyz.hpp"

namespace inertia {

void Shells::add(Index a, Index b, Index c, Index shell, Sense given) {
  mesh.add(a, b, c);
  labels.of.push_back(shell);
  sense.push_back(given);
}

void Shells::flip(Index triangle) {
  mesh.flip(triangle);
  sense[triangle] = static_cast<Sense>(-static_cast<int>(sense[triangle]));
}

void Shells::remove(const std::vector<bool>& marked) {
  if (std::find(marked.begin(), marked.end(), true) == marked.end()) return;
  invariant(marked.size() == labels.count && sense.size() == mesh.size(),
            "each shell has a mark, and each triangle a sense");
  std::vector<Index> renamed(labels.count, no_index);
  labels.count = 0;
  for (Index s = 0; s < renamed.size(); ++s) {
    if (!marked[s]) renamed[s] = labels.count++;
  }
  Index kept = 0;
  mesh.keep_if([&](Index t) {
    if (marked[labels.of[t]]) return false;
    labels.of[kept] = renamed[labels.of[t]];
    sense[kept++] = sense[t];
    return true;
  });
  labels.of.resize(kept);
  sense.resize(kept);
}

std::vector<Index> corners_of(const TriangleMesh& mesh, std::span<const Index> triangles) {
  std::vector<Index> corners(3 * triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i)
    std::copy_n(&mesh.corners[3 * triangles[i]], 3, &corners[3 * i]);
  return corners;
}

ShellMeasures measure_faces(const Shells& shells, std::span<const Index> triangles) {
  if (triangles.size() > 16384) {
    const std::size_t middle = triangles.size() / 2;
    std::array<ShellMeasures, 2> halves;
    parallel_for(2, [&](std::size_t i) {
      halves[i] =
          measure_faces(shells, i == 0 ? triangles.first(middle) : triangles.subspan(middle));
    });
    const auto& [a, b] = halves;
    return {.bounds = a.bounds.merged(b.bounds),
            .area = a.area + b.area,
            .vector_area = a.vector_area + b.vector_area,
            .area_as_given = a.area_as_given + b.area_as_given,
            .area_reversed = a.area_reversed + b.area_reversed,
            .area_as_first_side = a.area_as_first_side + b.area_as_first_side,
            .area_of_unknown_sense = a.area_of_unknown_sense + b.area_of_unknown_sense};
  }
  const TriangleSpan all = shells.mesh.span();
  ShellMeasures shell;
  Xyz sum;
  for (const Index t : triangles) {
    const Xyz vector_area = normal_at(all, t) * 0.5;
    const double area = vector_area.norm();
    for (int corner = 0; corner < 3; ++corner) shell.bounds.extend(all.point(t, corner));
    shell.area += area;
    sum = sum + vector_area;
    const Sense sense = shells.sense[t];
    if (sense == Sense::as_given) shell.area_as_given += area;
    if (sense == Sense::reversed) shell.area_reversed += area;
    if (sense == Sense::as_first_side) shell.area_as_first_side += area;
    if (sense == Sense::as_second_side) shell.area_as_first_side -= area;
    if (sense == Sense::unknown) shell.area_of_unknown_sense += area;
  }
  shell.vector_area = sum.vector();
  return shell;
}

std::vector<ShellMeasures> measure(const Shells& shells, const Groups& members,
                                   const std::vector<bool>& is_open) {
  std::vector<ShellMeasures> all(members.size());
  for_blocks(members.size(), 256, [&](Index begin, Index end) {
    for (Index s = begin; s < end; ++s) {
      ShellMeasures& shell = all[s] = measure_faces(shells, members[s]);
      if (is_open[s] || members[s].size() < 4) continue;
      const std::vector<Index> corners = corners_of(shells.mesh, members[s]);
      shell.volume = signed_volume({shells.mesh.vertices, corners}, shell.bounds);
    }
  });
  return all;
}

}  // namespace inertia
