#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/mesh.hpp>

namespace inertia::reading {

/// The statements of a text that name the faces after them, each until the next of its kind.
class NameChanges {
 public:
  /// `text` is what follows the keyword, and `faces` is how many came before. A blank text ends a
  /// name without beginning another.
  void add(NamedFaces::Kind kind, std::string_view text, std::size_t faces);
  /// Takes those of a later chunk of the text, before which there are `faces` faces.
  void append(NameChanges&& later, std::size_t faces);
  /// Fills in the names of a mesh that has all its faces.
  void report(Mesh& mesh) const;

 private:
  struct Change {
    NamedFaces::Kind kind;
    std::size_t face;
    std::string name;
  };
  std::vector<Change> changes_;
};

}  // namespace inertia::reading
