#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/files.hpp>
#include <inertia/robot_audit.hpp>

#include "robot_io/mesh_finder.hpp"
#include "robot_io/xml_source.hpp"

namespace inertia::robot {

struct LoadedMesh {
  /// Null if there is a fault.
  std::shared_ptr<const Mesh> mesh;
  std::string fault;
};

/// The files that a robot is read from. Each is read once.
class RobotInputs {
 public:
  using Path = std::filesystem::path;

  explicit RobotInputs(const RobotOptions& options);

  Files& files() { return files_; }
  /// Whether the options ask for the meshes of that kind.
  bool wants_meshes(bool visual) const;
  MeshFinder& finder_in(const Path& folder);
  /// Canonical, if it exists.
  Path resolved(const Path& path) const;

  const XmlSource& parse(std::string_view bytes, const std::string& name, const Path& folder);
  /// Throws Error at `include` if the file cannot be read.
  const XmlSource& open(const Path& file, const XmlElement& include);
  /// From now on, open() gives `replacement` where it gave `original`. They may be the same.
  void substitute(const XmlSource& original, const XmlSource& replacement);

  /// In parallel.
  void load_meshes(const std::vector<Path>& files);
  /// One that has been loaded.
  const LoadedMesh& mesh(const Path& file) const { return meshes_.at(file); }
  /// Those that were opened or loaded.
  std::vector<std::string> names() const;

 private:
  const RobotOptions& options_;
  Files on_disk_;
  Files& files_;
  std::map<Path, MeshFinder> finders_;
  std::deque<XmlSource> sources_;
  std::map<Path, const XmlSource*> opened_;
  std::map<const XmlSource*, const XmlSource*> substitutes_;
  std::size_t opened_bytes_ = 0;
  std::map<Path, LoadedMesh> meshes_;
};

}  // namespace inertia::robot
