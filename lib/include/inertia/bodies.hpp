#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/files.hpp>

namespace inertia {

/// An object, node or CAD part that has geometry of its own. It has either a result or an error.
struct ModelBody {
  /// The file's own, which need not be unique, or else one that is made up.
  std::string name;
  /// Of its own frame in that of the whole model, in metres.
  Pose pose;
  /// In its own frame, with its scale and every scale above it applied.
  std::optional<Analysis> analysis;
  std::optional<Error> error;
  /// Its index among a glTF's nodes.
  std::optional<std::size_t> node;
  /// The unit and the scales that were applied: this takes a point in the coordinates of its node
  /// to metres in its own frame.
  Matrix3 scale = Matrix3::Identity();
};

/// Each body of a file that Options::only and Options::exclude leave, in the file's order. A file
/// without objects is one body, and so is an assembly. A Mass in `options` is that of each body.
/// Throws Error for a fault of the whole file or of the options. See docs/assets.md.
std::vector<ModelBody> analyze_bodies(const std::filesystem::path& file,
                                      const Options& options = {});
/// The same, with every file taken from `files`.
std::vector<ModelBody> analyze_bodies_in(const std::filesystem::path& file, const Options& options,
                                         Files& files);

}  // namespace inertia
