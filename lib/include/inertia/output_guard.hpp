#pragma once

#include <filesystem>

namespace inertia {

/// What is about to be written. Later versions may add kinds.
enum class OutputKind {
  result,  ///< Text, JSON, CSV, a simulator's block or a page.
  mesh,
  robot,
};

/// Throws Error with ErrorCode::invalid_argument if `file` holds a mesh, a CAD model, a robot, an
/// assembly or a scene, unless that is the kind to be written. It goes by the content, so no name
/// or link gets round it, and an earlier result may be replaced whatever it is called.
void protect_model(const std::filesystem::path& file, OutputKind writing = OutputKind::result);

}  // namespace inertia
