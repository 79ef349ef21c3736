#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <inertia/robot_audit.hpp>
#include <inertia/robot_model.hpp>

namespace inertia {

/// In bytes. A larger one is refused.
inline constexpr std::size_t largest_robot_file = std::size_t{64} << 20U;

/// Reads a URDF file, and the meshes of the kinds in RobotOptions::geometry. Throws Error if the
/// file cannot be read or is no URDF; a mesh that cannot be read only has a MeshShape::fault.
Robot read_robot(const std::filesystem::path& file, const RobotOptions& options = {});

/// The same for a file's content in memory. Its meshes are looked for from `folder`, and errors
/// name `source`.
Robot parse_robot(std::string_view content, const RobotOptions& options = {},
                  const std::filesystem::path& folder = {}, const std::string& source = {});

/// audit_inertials() of read_robot().
RobotAudit audit_robot(const std::filesystem::path& file, const RobotOptions& options = {});

/// audit_inertials() of parse_robot().
RobotAudit audit_urdf(std::string_view urdf, const RobotOptions& options = {},
                      const std::filesystem::path& folder = {});

struct FixedRobotFile {
  RobotFix fix;
  /// The whole file in its own encoding. Only inertials differ.
  std::string content;
  /// A unified diff in UTF-8, less the two lines that name the files. Empty if nothing changed.
  std::string hunks;
};

/// fix_inertials() of read_robot(), and the file that has those values. Nothing is written.
FixedRobotFile fix_robot(const std::filesystem::path& file, const FixOptions& choice = {},
                         const RobotOptions& options = {});

/// The same of parse_robot().
FixedRobotFile fix_robot_content(std::string_view content, const FixOptions& choice = {},
                                 const RobotOptions& options = {},
                                 const std::filesystem::path& folder = {},
                                 const std::string& source = {});

}  // namespace inertia
