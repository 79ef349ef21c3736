#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <inertia/files.hpp>

namespace inertia::robot {

/// Turns the names that a URDF or an SDF gives its meshes and models into local files.
class MeshFinder {
 public:
  using Path = std::filesystem::path;

  /// `folder` is that of the robot's file.
  MeshFinder(Files& files, const Path& folder, std::map<std::string, Path> packages);

  /// The canonical path of a regular file. Throws Error with the reason that there is none.
  Path find(const std::string& name, bool or_folder = false);

 private:
  std::vector<Path> candidates(const std::string& name);
  const std::vector<Path>& folders_of(const std::string& package);
  /// The packages near the file, by the names in their package.xml.
  const std::map<std::string, Path>& siblings();

  Files& files_;
  /// The file's folder and those above it, nearest first.
  std::vector<Path> above_;
  std::map<std::string, Path> given_;
  std::map<std::string, std::vector<Path>> folders_;
  /// The packages under ROS_PACKAGE_PATH, once one was needed.
  std::optional<std::map<std::string, Path>> crawled_;
  std::optional<std::map<std::string, Path>> siblings_;
};

}  // namespace inertia::robot
