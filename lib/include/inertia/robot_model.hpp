#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <inertia/declared_inertial.hpp>
#include <inertia/error.hpp>
#include <inertia/joint_type.hpp>
#include <inertia/mesh.hpp>
#include <inertia/primitive.hpp>
#include <inertia/types.hpp>

// A robot in no file's format, in SI units. Later versions add fields at the end only.
namespace inertia {

/// The digits and the axes in which a file gives an inertial. Only the library looks into it.
struct WrittenInertial;

struct MeshShape {
  /// Null where it could not be had.
  std::shared_ptr<const Mesh> mesh;
  /// Applied after the mesh's own unit. A negative factor mirrors.
  Vector3 scale = Vector3::Ones();
  /// As the robot's file gives it.
  std::string name;
  /// Why there is no mesh.
  std::string fault;
  /// Whether simulators differ on turning it from Y up to Z up, as they do for glTF. An audit then
  /// takes the reading that fits the link.
  bool may_be_y_up = false;
};

struct LinkGeometry {
  std::variant<MeshShape, Primitive> shape;
  /// In the link's frame.
  Pose origin;
};

/// Where a link's inertial comes from.
enum class InertialSource {
  stated,   ///< The file gives it.
  derived,  ///< The format's own program works it out from the geometry, and so did the reader.
  unused,   ///< The file gives none, and the link never moves, so it needs none.
  assumed,  ///< The file gives no mass, and its format has a default.
};

struct Link {
  std::string name;
  std::optional<DeclaredInertial> inertial;
  std::vector<LinkGeometry> visuals;
  std::vector<LinkGeometry> collisions;
  /// In Robot::source, from 1; 0 where there is no file.
  std::size_t line = 0;
  /// Whether a fix has undone a mistake in `inertial`, so that later ones must keep its values.
  bool corrected = false;
  /// Tells how `inertial` was rounded. Where it is null, or `inertial` has changed since, each
  /// number counts as written with the fewest digits that give it back.
  std::shared_ptr<const WrittenInertial> written;
  /// Where no joint has this link as its child: its frame in the robot's.
  Pose root_pose;
  /// The included file that `line` is in, if it is not Robot::source.
  std::string source;
  InertialSource inertial_source = InertialSource::stated;
  /// What the reader had to assume of this link. They change no verdict.
  std::vector<Finding> findings;
  /// Why its file cannot take other values, so that a fix must leave it; empty if it can.
  std::string locked;
};

/// The enumerator's name.
std::string_view to_string(JointType type);

/// In radians and newton metres, or in metres and newtons. Empty where there is no limit.
struct JointLimits {
  std::optional<double> lower;
  std::optional<double> upper;
  std::optional<double> effort;
  std::optional<double> velocity;
};

/// A joint's value is `multiplier` times that of another, plus `offset`.
struct JointMimic {
  std::string joint;
  double multiplier = 1;
  double offset = 0;
};

struct Joint {
  std::string name;
  JointType type = JointType::fixed;
  /// Indices into Robot::links.
  std::size_t parent = 0;
  std::size_t child = 0;
  /// The child's frame in the parent's, with the joint at `reference`.
  Pose origin;
  /// Of unit length, in the child's frame. For a planar joint, the plane's normal.
  Vector3 axis = Vector3::UnitX();
  JointLimits limits;
  /// As Link::line.
  std::size_t line = 0;
  /// The point that the joint turns about, in the child's frame.
  Vector3 anchor = Vector3::Zero();
  /// The value of a revolute or prismatic joint at which `origin` holds.
  double reference = 0;
  std::optional<JointMimic> mimic;
};

/// The joints make the links a tree, or several: no link has two parents. Several joints between
/// one parent and child act one after the other, each from the frame that the last one left.
struct Robot {
  std::string name;
  std::vector<Link> links;
  std::vector<Joint> joints;
  /// The name that errors give for this robot, usually its file.
  std::string source;
  /// What the reader had to overlook or assume.
  std::vector<Finding> findings;
  /// The other files that it was read from: those that it includes, and its meshes.
  std::vector<std::string> files;
};

}  // namespace inertia
