#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/bodies.hpp>

// Mass properties written into glTF models: see docs/assets.md.
namespace inertia {

/// Later versions add fields at the end only.
struct BakeOptions {
  /// Options::up is refused.
  Options analysis;
  /// Whether a status other than exact fails a check.
  bool strict = false;
  /// Whether a buffer or an image may replace a different file, other than an earlier bake's copy.
  bool overwrite = false;
};

/// What became of one model.
struct BakedModel {
  std::string input;
  std::string output;
  /// It is not if a check failed, or if no body has a result.
  bool written = false;
  /// One without a result leaves its node as it was.
  std::vector<ModelBody> bodies;
  /// Sentences that name the options as the library does: see respell_options().
  std::vector<std::string> failed_checks;
  std::vector<std::string> notes;
  /// The model and the files that it refers to.
  std::vector<std::string> sources;
  /// Where the output looks for its copies of those files.
  std::vector<std::string> copies;
  /// From bake_all(), what bake() would have thrown.
  std::optional<Error> error;
};

/// Writes a copy of a glTF or GLB, whole or not at all, with each body's values on its node as
/// KHR_physics_rigid_bodies. Every other byte of it stays. Its buffers and images are copied to
/// where the output looks for them. `output` may be `model`. Throws Error.
BakedModel bake(const std::filesystem::path& model, const std::filesystem::path& output,
                const BakeOptions& options = {});

/// The same for files, and for the glTF models below folders, which keep their places below the
/// folder `output`. Calls `take` for each in turn. Returns sentences about what was skipped. Throws
/// Error, before it writes anything, if two outputs clash or one would replace another input.
std::vector<std::string> bake_all(std::span<const std::string> inputs,
                                  const std::filesystem::path& output, const BakeOptions& options,
                                  const std::function<void(const BakedModel&)>& take);

}  // namespace inertia
