#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/files.hpp>
#include <inertia/simulation.hpp>

namespace inertia {

/// A longer scene is refused, so no more than one byte past this need be read of a stream.
inline constexpr std::size_t most_scene_bytes = std::size_t{16} << 20;

/// The steps that make up a duration.
struct Schedule {
  double duration = 0;
  std::uint64_t steps = 0;
  /// The length of the last one: the scene's step, or whatever ends at the duration.
  double last_step = 0;
};

/// What a file in the format of docs/simulation.md holds, and how far to trust its bodies.
struct SceneFile {
  struct AnalyzedMesh {
    /// Of the first part that uses it: "bodies[0] (cup).mesh".
    std::string path;
    std::string file;
    /// In the mesh's own frame, and not always at that part's density.
    Analysis analysis;
  };

  Scene scene;
  Schedule schedule;
  /// One for each body; empty where it has none.
  std::vector<std::string> names;
  /// One for each body: what to call it if it has no name, such as its file or shape.
  std::vector<std::string> descriptions;
  /// One for each body, in its own frame, if SceneOptions::preview asks for them.
  std::vector<std::shared_ptr<const Preview>> previews;
  std::vector<AnalyzedMesh> meshes;
  /// About how the parts are put together, and about the step. Their places are in the world at
  /// time 0.
  std::vector<Finding> findings;
  /// The paths of the parts that state no material, and so have default_density.
  std::vector<std::string> assumed_densities;
  /// Every mesh and assembly that it names.
  std::vector<std::string> files;
};

struct SceneOptions {
  /// Fill in SceneFile::previews.
  bool preview = false;
  /// Where files are taken from, and recorded. Null means the file system.
  Files* files = nullptr;
  /// As Options::materials.
  std::vector<OwnMaterial> materials;
};

/// Throws an Error that names the file, and whose code is never invalid_argument.
SceneFile read_scene(const std::filesystem::path& file, const SceneOptions& options = {});
/// The same for JSON in memory. Errors name `source`, and paths start at `folder`.
SceneFile parse_scene(std::string_view json, const std::string& source = {},
                      const std::filesystem::path& folder = {}, const SceneOptions& options = {});

/// Sees the bodies after `step` steps, `time` seconds from the start.
using SceneObserver =
    std::function<void(std::uint64_t step, double time, std::span<const SceneBody> bodies)>;

/// Calls `observe` at the start and after each step; the last time is exactly the duration. Throws
/// as Simulation does.
void simulate(Scene scene, const Schedule& schedule, const SceneObserver& observe);

}  // namespace inertia
