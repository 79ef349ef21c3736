#pragma once

#include <vector>

#include <inertia/analyze.hpp>

namespace inertia {

struct PlacedAnalysis {
  const Analysis* analysis;
  Pose pose;
};

/// The sum of results that are at hand, at least one, as an assembly of them would have it but for
/// bounds and components.
Analysis sum_of_placed(const std::vector<PlacedAnalysis>& parts);

}  // namespace inertia
