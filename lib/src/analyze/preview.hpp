#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/options.hpp>
#include <inertia/primitive.hpp>

#include "analyze/cuts.hpp"
#include "mesh/triangle_mesh.hpp"
#include "rays/convergence.hpp"

namespace inertia {

class Solid;

/// Of the parts, and of the findings, on one page.
inline constexpr std::size_t most_listed = 1000;

/// The faces that one kind of finding is about.
struct Mark {
  std::string code;
  TriangleMesh faces;
  /// The fragments of `faces` that are not meant.
  TriangleMesh except;
};

/// How the mass lies in a shape, in the terms of Options.
struct MassModel {
  std::optional<double> shell;
  std::optional<double> wall;
  double infill = 0;
  std::optional<SkinThickness> skin;
  std::optional<Vector3> build_direction;
  bool print_settings = false;
  bool density_field = false;
  std::vector<PartDensity> part_densities;
};

inline MassModel mass_model_of(const Options& options) {
  return {.shell = options.shell,
          .wall = options.wall,
          .infill = options.infill,
          .skin = options.skin,
          .build_direction = options.build_direction,
          .print_settings = options.print_settings,
          .density_field = options.density_field != nullptr,
          .part_densities = options.part_densities};
}

/// What a page shows of one shape beyond its numbers, in metres and decimated.
struct ShapePreview {
  /// As given. Empty for a primitive, which is only meshed if it is drawn.
  TriangleMesh faces;
  std::optional<Primitive> primitive;
  bool simplified = false;
  std::vector<Mark> marks;
  std::vector<Finding> findings;
  Convergence convergence;
  MassModel model;
  /// Where a wall leaves a core. Those of a primitive are only made if it is drawn.
  Cuts cuts;
  /// Those of Analysis::parts, as they were weighed.
  std::vector<TriangleMesh> parts;

  void add_faces(const Mesh& mesh, const Vector3& scale, std::size_t triangles);
  void add_marks(const Solid& solid, const Vector3& scale);
};

/// The shapes of a result in their places: one for a mesh, and one for each of the
/// Analysis::components that holds no others, depth first.
struct Preview {
  struct Instance {
    /// Null for a part that has no shape.
    std::shared_ptr<const ShapePreview> shape;
    std::string name;
    Pose pose;
    bool subtracted = false;
    /// Of a part that has no shape, in its own frame.
    std::optional<MassProperties> stated;
    /// The name of its material, if it was given by one.
    std::string material;
    /// Whether its own mass was given, and whether the total of a group or of the whole scales it.
    bool mass_given = false;
    bool scaled = false;
  };

  std::vector<Instance> instances;
  /// Of a CAD assembly: all its parts as one shape, for an assembly that it is a part of.
  std::shared_ptr<const ShapePreview> as_one;
};

}  // namespace inertia
