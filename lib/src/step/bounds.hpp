#pragma once

#include <Bnd_Box.hxx>
#include <TopoDS_Face.hxx>
#include <span>

namespace inertia::step {

/// A face that has triangles.
struct MeshedFace {
  TopoDS_Face face;
  /// Of its vertices, and how far the face strays from its triangles.
  Bnd_Box box;
  double sag = 0;
};

/// Of the true faces. `vertices` is the box of all their vertices.
Bnd_Box true_bounds(std::span<const MeshedFace> faces, const Bnd_Box& vertices);

}  // namespace inertia::step
