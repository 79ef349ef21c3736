#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/simulation.hpp>

#include "assembly/part.hpp"

namespace inertia {

inline constexpr std::uint64_t most_scene_steps = 1'000'000'000;

/// The steps that make up a duration.
struct Schedule {
  double duration = 0;
  std::uint64_t steps = 0;
  /// The length of the last one: the scene's step, or whatever ends at the duration.
  double last_step = 0;
};

struct SceneFile {
  Scene scene;
  Schedule schedule;
  /// One for each body; empty where it has none.
  std::vector<std::string> names;
  PartSources sources;
  /// One for each body.
  std::vector<std::shared_ptr<const Piece>> pieces;
};

/// Reads the format of docs/scenes.md, with meshes looked for from `folder`. Throws an Error that
/// names `source`, and whose code is never invalid_argument.
SceneFile parse_scene(std::string_view text, const std::string& source,
                      const std::filesystem::path& folder, bool with_previews = false);

}  // namespace inertia
