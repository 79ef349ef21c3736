#pragma once

#include <vector>

#include "analyze/preview.hpp"
#include "analyze/weighing.hpp"

namespace inertia {

/// Analysis::parts. What has to be said of the list goes into `findings`, and their
/// faces into `preview` unless that is null.
std::vector<Part> list_parts(const Mesh& mesh, const Weighing& whole, const Options& options,
                             std::vector<Finding>& findings, ShapePreview* preview,
                             const Vector3& scale);

}  // namespace inertia
