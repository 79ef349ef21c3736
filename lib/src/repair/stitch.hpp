#pragma once

#include <utility>
#include <vector>

#include "repair/repairs.hpp"
#include "repair/rim.hpp"

namespace inertia {

using VertexPair = std::pair<Index, Index>;

struct Stitches {
  std::vector<VertexPair> merges;
  std::vector<Foot> splits;
};

/// Closes cracks, and notes them with their uncertainty. Merged vertices meet at their mean.
void stitch(TriangleMesh& mesh, const Stitches& stitches, Repairs& repairs);

}  // namespace inertia
