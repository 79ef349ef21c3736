#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "robot_io/inputs.hpp"
#include "robot_io/mjcf_settings.hpp"

namespace inertia::robot {

/// What MuJoCo makes of a mesh at a density of 1.
struct MjcfMeshBody {
  /// Or the area.
  double volume = 0;
  /// At the centre, along the principal axes.
  Pose frame;
  /// Descending.
  Vector3 moments;
  /// In that frame.
  Bounds bounds;
  /// Where MuJoCo leaves out a part of the file.
  bool partial = false;
};

/// A <mesh> among the assets.
class MjcfMesh {
 public:
  /// `file` is empty for one that has none.
  MjcfMesh(const XmlElement& element, MjcfMeshSettings settings, std::filesystem::path file)
      : element_(element), settings_(std::move(settings)), file_(std::move(file)) {}

  const std::filesystem::path& file() const { return file_; }
  std::string name() const { return element_.text_or("file", element_.text_or("name")); }

  /// Once `inputs` has loaded the file.
  const MeshShape& shape(const RobotInputs& inputs);
  /// The same. Throws Error at `user` if there is none.
  const MjcfMeshBody& body(const RobotInputs& inputs, const XmlElement& user);

 private:
  LoadedMesh inline_mesh() const;

  XmlElement element_;
  MjcfMeshSettings settings_;
  std::filesystem::path file_;
  /// Before the settings act on it.
  LoadedMesh given_;
  std::optional<MeshShape> shape_;
  std::optional<MjcfMeshBody> body_;
};

/// MuJoCo's own binary format, .msh. Throws Error with `source`.
Mesh parse_msh(std::string_view bytes, const std::string& source);

}  // namespace inertia::robot
