#pragma once

#include <array>
#include <filesystem>
#include <numbers>
#include <optional>
#include <string>

#include "robot_io/xml_source.hpp"

// The values of MJCF's elements that bear on mass. Each starts at MuJoCo's defaults, and apply()
// takes over what one element says, which is how default classes and repeated sections work.
namespace inertia::robot {

inline constexpr std::array<const char*, 5> mjcf_rotations{"quat", "axisangle", "xyaxes", "zaxis",
                                                           "euler"};

/// Where each number of `fullinertia` is in WrittenInertial::entries.
inline constexpr std::array<std::size_t, 6> mjcf_tensor_order{0, 3, 5, 1, 2, 4};

struct MjcfCompiler {
  void apply(const XmlElement& element);
  Quaternion rotation_of_euler(const Vector3& angles) const;

  double radians_per_unit = std::numbers::pi / 180;
  std::string euler_sequence = "xyz";
  std::filesystem::path mesh_folder;
  std::filesystem::path texture_folder;
  bool strip_path = false;
  bool fit_aabb = false;
  bool balance = false;
  bool exact_meshes = false;
  std::string from_geoms = "auto";
  std::array<double, 2> groups{0, 5};
  double least_mass = 0;
  double least_moment = 0;
  /// The one whose `settotalmass` holds, if any does.
  XmlElement total_mass;
};

struct MjcfPlacement {
  void apply(const XmlElement& element);
  Pose pose(const MjcfCompiler& compiler) const;

  Pose given;
  /// The last rotation that is no `quat`. It wins even over a later `quat`.
  XmlElement turned_by;
  std::string_view turn;
};

struct MjcfGeom {
  void apply(const XmlElement& element);
  bool collides() const { return contact_type != 0 || contact_affinity != 0; }
  bool is_mesh() const { return type == "mesh" || type == "sdf"; }

  XmlElement where;
  std::string type = "sphere";
  Vector3 size = Vector3::Zero();
  MjcfPlacement placement;
  std::optional<std::array<Vector3, 2>> from_to;
  std::optional<double> mass;
  double density = 1000;
  bool shell = false;
  double group = 0;
  double contact_type = 1;
  double contact_affinity = 1;
  std::string mesh;
  std::string height_field;
  double fit_scale = 1;
};

struct MjcfJoint {
  void apply(const XmlElement& element);

  std::string type = "hinge";
  Vector3 position = Vector3::Zero();
  Vector3 axis = Vector3::UnitZ();
  double reference = 0;
  std::string limited = "auto";
  std::array<double, 2> range{};
};

struct MjcfMeshSettings {
  void apply(const XmlElement& element);

  Vector3 scale = Vector3::Ones();
  /// The frame within the mesh that becomes the geom's.
  Pose reference;
  std::string inertia = "legacy";
  bool coarse_hull = false;
};

struct MjcfClass {
  MjcfGeom geom;
  MjcfJoint joint;
  MjcfMeshSettings mesh;
};

/// MuJoCo's shortest turn from z to `direction`.
Quaternion turn_from_z(const Vector3& direction);

}  // namespace inertia::robot
