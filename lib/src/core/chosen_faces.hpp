#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/mesh.hpp>

#include "core/name_choice.hpp"
#include "core/triangles.hpp"

// Some of a mesh's faces as a mesh of their own. The meshes here are valid.
namespace inertia {

/// `faces` with all that is said of `whole` as a whole: its unit, its source, its findings.
Mesh described_as(Mesh faces, const Mesh& whole);

/// A mesh for each group, with its faces' names and negative volumes and nothing else. A face whose
/// group is no_index is left out.
std::vector<Mesh> split_faces(const Mesh& mesh, std::span<const Index> group_of_face, Index groups);

/// The names that a model has, by what they name.
struct ModelNames {
  NameSet own;
  NameSet shared;
  NameSet materials;

  void add(const std::string& name, NamedFaces::Kind kind, bool is_shared);
  void add(const Mesh& mesh);
  NameSet all() const;
};

/// The faces that `choice` leaves, which may be none. `kept_above`: they all have a further name
/// that it keeps.
Mesh chosen_faces(const Mesh& mesh, const NameChoice& choice, bool kept_above);

/// What Options::only and Options::exclude leave. Throws Error if that is nothing.
Mesh chosen_faces(const Mesh& mesh, std::span<const std::string> only,
                  std::span<const std::string> exclude);

[[noreturn]] void refuse_empty_choice();

}  // namespace inertia
