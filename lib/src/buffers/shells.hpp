#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "buffers/inspect.hpp"

namespace inertia {

/// How the shells of a closed mesh lie to each other.
struct ShellLayout {
  /// A triangle of a shell that faces inward without being a cavity, if there is one.
  std::optional<std::size_t> inside_out;
  /// As BufferAnalysis::shells_may_overlap.
  bool may_overlap = false;
  /// The shells whose faces cancel, being there once for each side: how many, and their triangles.
  std::size_t cancelling_shells = 0;
  std::vector<Index> cancelling_triangles;
  /// Whether faces of the other shells may be there twice. Parts that share an edge set this too.
  bool may_repeat_faces = false;
};

/// Takes at most 20 bytes for each vertex of `extent`, and 200 for each shell.
ShellLayout layout_of_shells(const BufferMesh& mesh, const BufferExtent& extent);

}  // namespace inertia
