#pragma once

#include <cstdint>
#include <vector>

#include "core/groups.hpp"
#include "mesh/triangle_mesh.hpp"

namespace inertia {

/// How a triangle is wound, compared with how it was given. Turning it over negates this.
enum class Sense : std::int8_t {
  unknown = 0,  ///< A cap, or a wall that serves two shells.
  as_given = 1,
  reversed = -1,
  as_first_side = 2,  ///< Of a face that was given for both sides.
  as_second_side = -2,
};

/// A mesh divided into shells, each wound consistently.
struct Shells {
  TriangleMesh mesh;
  Labels labels;
  std::vector<Sense> sense;

  void add(Index a, Index b, Index c, Index shell, Sense given = Sense::unknown);
  void flip(Index triangle);
  /// Removes the marked shells, and numbers the rest anew, in their order.
  void remove(const std::vector<bool>& marked);
};

struct ShellMeasures {
  Bounds bounds;
  /// Of a closed shell; negative if it faces inward. The sign is exact.
  double volume = 0;
  double area = 0;
  /// The sum of the faces' areas along their normals: zero for a closed shell.
  Vector3 vector_area = Vector3::Zero();
  double area_as_given = 0;
  double area_reversed = 0;
  /// Of two-sided faces: the area wound like the first side, less that like the second.
  double area_as_first_side = 0;
  double area_of_unknown_sense = 0;
};

/// All but the volume.
ShellMeasures measure_faces(const Shells& shells, std::span<const Index> triangles);

/// `members` is `shells.labels.groups()`. The shells that are marked open get no volume.
std::vector<ShellMeasures> measure(const Shells& shells, const Groups& members,
                                   const std::vector<bool>& is_open);

/// The corners of some of the triangles.
std::vector<Index> corners_of(const TriangleMesh& mesh, std::span<const Index> triangles);

}  // namespace inertia
