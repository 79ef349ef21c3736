#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>

namespace inertia {

struct AssemblyPart;

/// One rigid body made of parts, or a group of parts within one. docs/assemblies.md has the rules.
struct Assembly {
  std::vector<AssemblyPart> parts;
  std::string name;
  /// A Density is for the parts within that state none. A Mass scales them all to that total.
  std::optional<Material> material;
  /// The name that errors give for it, usually its file.
  std::string source;
  /// What a page calls `material`, if it has a name.
  std::string material_name;
};

struct PointMass {
  double kg;
  Vector3 center = Vector3::Zero();
};

/// What a part is, in its own frame. It never changes, and its copies share it: they are analysed
/// once, whatever their poses and materials.
class PartShape {
 public:
  /// For a mesh that is not to stay in memory. It may be called more than once.
  using MeshReader = std::function<Mesh()>;
  using Content = std::variant<Mesh, MeshReader, Primitive, MassProperties, PointMass, Assembly>;
  /// Changes the options of analyze_parts() for one mesh or primitive, as in `options.wall =
  /// 0.002`. The material is the part's to state.
  using Setup = std::function<void(Options& options)>;

  template <class Kind>
  requires(!std::is_same_v<Kind, PartShape>) PartShape(Kind content, Setup setup = {})
      : content_(std::make_shared<const Content>(std::move(content))), setup_(std::move(setup)) {}

  const Content& content() const { return *content_; }
  const Setup& setup() const { return setup_; }

 private:
  std::shared_ptr<const Content> content_;
  Setup setup_;
};

/// Later versions add fields at the end only, so designated initializers keep compiling.
struct AssemblyPart {
  PartShape shape;
  /// Of the shape's own frame, in that of its group. The rotation may have any length but zero.
  Pose pose;
  std::string name;
  /// Default: the density of the nearest group that has one, then that of the options. Stated
  /// values take none.
  std::optional<Material> material;
  /// Whether it is taken from the sum of the others in its group.
  bool subtracted = false;
  /// The file that is given as its mesh, for messages and Component::file. Default: Mesh::source.
  std::string mesh_file;
  /// Whether the unit of the position is beyond doubt, so that it is never "unit_suspect".
  bool position_has_unit = false;
  /// As in Assembly.
  std::string material_name;
};

/// Sums the parts, with Analysis::components for each. `options` are for the parts that do not say
/// otherwise. Throws Error with the path to the part at fault, and with ErrorCode::invalid_argument
/// only for a fault of `options`.
Analysis analyze_parts(const Assembly& assembly, const Options& options = {});

}  // namespace inertia
