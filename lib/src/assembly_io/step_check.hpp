#pragma once

#include <optional>

#include <inertia/scene_file.hpp>

namespace inertia {

/// The finding "step_too_large", which names a step that would do for all the bodies.
std::optional<Finding> suspect_step(const Scene& scene, const Schedule& schedule);

}  // namespace inertia
