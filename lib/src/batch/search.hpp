#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <inertia/batch.hpp>

#include "batch/passed_over.hpp"

namespace inertia::batch {

/// The inputs that one operand stands for: itself, or if it is a folder, the meshes and assemblies
/// below it, sorted by the bytes of their paths. Links to folders within it are not followed.
class Search {
 public:
  /// A folder with more names than `names_at_once` is read in several passes.
  explicit Search(std::string operand, std::size_t names_at_once = 16384);

  /// What looks like an input and is none goes into `passed_over`, if that is given.
  std::optional<Input> next(PassedOver* passed_over = nullptr);

 private:
  struct Level {
    std::string folder;
    /// The next in order is the last. A folder's name ends in a slash, to sort as its files do.
    std::vector<std::string> names;
    std::string last_taken;
    bool has_more = true;
  };

  std::optional<Error> read_names(Level& level) const;
  std::optional<Input> next_below(PassedOver* passed_over);

  std::string operand_;
  std::size_t names_at_once_;
  std::vector<Level> levels_;
  bool is_folder_;
  bool gave_any_ = false;
};

}  // namespace inertia::batch
