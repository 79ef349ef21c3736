#pragma once

#include <string>
#include <vector>

#include <inertia/analyze.hpp>

#include "assembly/analyzed_shape.hpp"

namespace inertia {

struct AnalyzedMesh {
  /// Of the first part that uses it.
  std::string path;
  std::string file;
  /// Not always at that part's density.
  Analysis analysis;
};

/// The result for a group, with the findings of the `meshes` within it.
Analysis result_of(const AnalyzedShape& whole, const std::vector<AnalyzedMesh>& meshes);

}  // namespace inertia
