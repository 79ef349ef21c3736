#pragma once

#include <vector>

#include "analyze/weighing.hpp"

namespace inertia {

/// Analysis::parts. What has to be said of the list goes into `findings`.
std::vector<Part> list_parts(const Mesh& mesh, const Weighing& whole, const Options& options,
                             std::vector<Finding>& findings);

}  // namespace inertia
