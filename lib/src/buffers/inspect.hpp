#pragma once

#include "buffers/buffer_mesh.hpp"

namespace inertia {

/// What the triangles take up.
struct BufferExtent {
  /// Of those that have three distinct corners.
  Bounds bounds;
  /// The lowest and the highest vertex in use.
  Index lowest = no_index;
  Index highest = 0;
  /// As Survey::edges_cancel.
  bool is_closed = false;
};

/// Throws for the first bad index or coordinate, and if the triangles take up no room.
BufferExtent inspect(const BufferMesh& mesh);

}  // namespace inertia
