#pragma once

#include <cstddef>
#include <span>

#include "buffers/inspect.hpp"
#include "integrate/integrate.hpp"

namespace inertia {

/// analyze_buffers() with BufferOptions::repair.
BufferAnalysis analyze_repaired(const BufferMesh& mesh, const BufferExtent& extent,
                                const IntegralOptions& options);

/// What the faces of a closed mesh come to when each counts once.
struct FacesTakenOnce {
  /// The plain sum over the shells, in the mesh's units; 0 if there are only sheets.
  double volume = 0;
  /// How far the same solid's volume may be from that.
  double margin = 0;
  /// Faces that were given for both sides, and enclose nothing.
  std::size_t sheets = 0;
};

/// Of the triangles in `only`, which are closed too, or of all if it is empty.
FacesTakenOnce take_faces_once(const BufferMesh& mesh, const BufferExtent& extent,
                               std::span<const Index> only = {});

}  // namespace inertia
