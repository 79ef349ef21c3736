#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/primitive.hpp>

#include "mesh/triangle_mesh.hpp"
#include "rays/convergence.hpp"

namespace inertia {

class Solid;

/// The faces that one kind of finding is about.
struct Mark {
  std::string code;
  TriangleMesh faces;
  /// The fragments of `faces` that are not meant.
  TriangleMesh except;
};

/// What a page shows of one shape beyond its numbers, in metres and decimated.
struct ShapePreview {
  /// As given. Empty for a primitive, which is only meshed if it is drawn.
  TriangleMesh faces;
  std::optional<Primitive> primitive;
  bool simplified = false;
  std::vector<Mark> marks;
  std::vector<Finding> findings;
  Convergence convergence;

  void add_faces(const Mesh& mesh, const Vector3& scale, std::size_t triangles);
  void add_marks(const Solid& solid, const Vector3& scale);
};

/// The shapes of a result in their places: one for a mesh, and one for each part of an assembly.
struct Preview {
  struct Instance {
    /// Null for a part that has no shape.
    std::shared_ptr<const ShapePreview> shape;
    std::string name;
    Pose pose;
    bool subtracted = false;
    /// Of a part that has no shape, in its own frame.
    std::optional<MassProperties> stated;
  };

  std::vector<Instance> instances;
};

}  // namespace inertia
