#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>

namespace inertia {

/// The faces from `begin` to just before `end`, under a name that the source gives them.
struct NamedFaces {
  enum class Kind { object, group, material };

  std::string name;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Kind kind = Kind::object;
  /// Whether it names a mesh that nodes use, and not one of those nodes.
  bool is_shared = false;

  friend bool operator==(const NamedFaces&, const NamedFaces&) = default;
};

/// The axis that points up in a model.
enum class UpAxis { x, y, z };

/// A solid of triangles that is cut out of the faces from `begin` to just before `end`, and out of
/// no others, however far it reaches.
struct NegativeVolume {
  std::vector<Vector3> vertices;
  std::vector<std::uint32_t> corners;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The full layers of a printed part, in metres along the build direction.
struct SkinThickness {
  /// Under faces that look up.
  double top = 0;
  /// Over faces that look down.
  double bottom = 0;
  /// How far both reach sideways beyond those faces, as a fraction of the wall from 0 to 1. At 1,
  /// a slope has its wall and its skin one behind the other. Default: as slicers do by default.
  std::optional<double> overlap;

  friend bool operator==(const SkinThickness&, const SkinThickness&) = default;
};

/// What a slicer's settings come to, in the terms of Options.
struct PrintSettings {
  double wall = 0;
  SkinThickness skin;
  double infill = 0;
  /// Of the filament, in kg/m³.
  std::optional<double> density;
  /// What these values leave out or assume.
  std::vector<Finding> findings;
};

/// Only the library looks into it.
struct CadModel;

/// Polygons as a file or a program gives them: nothing is promised about how they fit together.
/// Faces run counter-clockwise when seen from outside.
struct Mesh {
  std::vector<Vector3> vertices;
  /// Indices into `vertices`, from 0, for one face after the other.
  std::vector<std::uint32_t> corners;
  /// For each face, where its corners end. Empty means that every face is a triangle.
  std::vector<std::uint32_t> face_ends;
  /// The unit of the coordinates, where the source states one.
  std::optional<Unit> units;
  /// The name that errors give for this mesh, usually its file.
  std::string source;
  /// What the reader had to overlook or assume.
  std::vector<Finding> findings;
  /// In any order. A name may have several ranges, and a face several names.
  std::vector<NamedFaces> names;
  /// Where the source states it. It changes nothing unless Options::up asks for a turn.
  std::optional<UpAxis> up;
  /// Whether the source shows signs of faces that are missing or unread. A finding names them, and
  /// the status of a result is `estimated`.
  bool incomplete = false;
  /// Those of a slicer's project. analyze() and repaired_mesh() cut them out.
  std::vector<NegativeVolume> negative_volumes;
  /// Those of a slicer's project. They change nothing unless Options::print_settings asks for them.
  std::optional<PrintSettings> print_settings;
  /// The true solids that the faces stand for, where they come from a CAD file. analyze() weighs
  /// those, unless faces have been moved or changed since.
  std::shared_ptr<const CadModel> cad;

  std::size_t face_count() const;
  std::span<const std::uint32_t> face(std::size_t index) const;
  void add_face(std::span<const std::uint32_t> indices);
  void add_face(std::initializer_list<std::uint32_t> indices);
};

}  // namespace inertia
