#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/robot_audit.hpp>
#include <inertia/robot_model.hpp>

namespace inertia {

/// In bytes. A larger one is refused.
inline constexpr std::size_t largest_robot_file = std::size_t{64} << 20U;

/// Reads a URDF, SDF or MJCF file, the files that it includes, and the meshes of the kinds in
/// RobotOptions::geometry. Throws Error if it cannot. A mesh that cannot be read only has a
/// MeshShape::fault, unless an inertial is derived from it.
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

/// The fixed copy of an included file.
struct FixedInclude {
  std::filesystem::path original;
  /// Beside FixOptions::output, where the fixed file looks for it. If a file is there, it has this
  /// very content.
  std::filesystem::path file;
  /// As in FixedRobotFile.
  std::string content;
  std::string hunks;
};

struct FixedRobotFile {
  RobotFix fix;
  /// The whole file in its own encoding. Only inertials differ, and what must follow them: a total
  /// mass, and the paths of included files.
  std::string content;
  /// A unified diff in UTF-8, less the two lines that name the files, and less any change of paths.
  /// Empty if no inertial in this file changed.
  std::string hunks;
  /// `content` needs these, so write them first.
  std::vector<FixedInclude> includes;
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
