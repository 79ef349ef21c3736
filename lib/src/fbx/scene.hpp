#pragma once

#include <assimp/scene.h>

#include "fbx/answer.hpp"

namespace inertia::fbx {

/// For a file whose placing properties were hidden, and whose numbers Assimp rounded by the
/// fraction `precision`.
Answer answer_of(const aiScene& scene, double precision);

}  // namespace inertia::fbx
