#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/error.hpp>
#include <inertia/robot_cost.hpp>
#include <inertia/robot_model.hpp>
#include <inertia/types.hpp>

namespace inertia {

class Files;

/// From the best to the worst. docs/robots.md lists the findings of each.
enum class Verdict {
  ok,          ///< Possible, and like no known mistake.
  unchecked,   ///< Sound as numbers, with no geometry to compare.
  suspect,     ///< Possible, but it matches a known mistake.
  impossible,  ///< No body within the geometry has these values.
};

std::string_view to_string(Verdict verdict);

enum class RobotGeometry {
  both,  ///< Both kinds bound the body. Visual, else collision, gives its shape.
  visual,
  collision,
};

/// Later versions add fields at the end only.
struct RobotOptions {
  /// Folders by package name. Other packages are looked for in ROS_PACKAGE_PATH, in
  /// AMENT_PREFIX_PATH, and in the folders above the file.
  std::map<std::string, std::filesystem::path> packages;
  RobotGeometry geometry = RobotGeometry::both;
  /// At most this many threads; 0 means one for each core. It never changes the result.
  unsigned threads = 0;
  /// Fill in LinkAudit::preview.
  bool preview = false;
  /// Where the robot's file and its meshes come from. Null means the file system.
  Files* files = nullptr;
  /// Read only the meshes that an inertial is derived from, as is enough for dynamics or a diff.
  bool inertials_only = false;
};

struct LinkAudit {
  std::string name;
  /// Of its <link> element, from 1.
  std::size_t line = 0;
  Verdict verdict = Verdict::ok;
  std::vector<Finding> findings;
  std::optional<DeclaredInertial> declared;
  /// The link's geometry as a uniform solid, in the link's frame. It has the declared mass if that
  /// is positive, else default_density.
  std::optional<Analysis> computed;
  /// The link's frame in the root's, with every joint at zero.
  Pose pose;
  /// Null unless RobotOptions::preview asks for it.
  std::shared_ptr<const Preview> preview;
  /// As in Link.
  std::string source;
  InertialSource inertial_source = InertialSource::stated;
};

struct RobotAudit {
  std::string name;
  /// In the order of the file.
  std::vector<LinkAudit> links;
  /// Robot::findings.
  std::vector<Finding> findings;
};

/// Checks each link's inertial against its geometry. Throws Error if links share a name, the joints
/// make no tree, a number is not finite, a tensor is not symmetric or a rotation is not of unit
/// length. A bad mesh is only a finding.
RobotAudit audit_inertials(const Robot& robot, const RobotOptions& options = {});

/// By default the wrong links are rewritten. Chosen links are, even if they are sound.
struct FixOptions {
  /// Choose these, and touch no other.
  std::vector<std::string> links;
  /// Choose every link that has mass.
  bool all = false;
  /// The robot's total, in kg. What the other links leave goes by volume to those with geometry and
  /// no mass. Where there are none, all links that are not in `link_masses` scale alike.
  std::optional<double> mass;
  /// Weighed masses by link name, in kg. A link's tensor scales with its mass.
  std::map<std::string, double> link_masses;
  /// Where the fixed file is going to be written. The included files that change are named after
  /// it. Empty means over the input.
  std::filesystem::path output;
};

struct LinkFix {
  std::string name;
  /// Before the fix.
  Verdict verdict = Verdict::ok;
  bool rewritten = false;
  /// What was done, or why the link was left. The wording may change.
  std::string message;
  /// Before the fix.
  std::vector<Finding> findings;
  Verdict verdict_after = Verdict::ok;
  std::optional<DeclaredInertial> before;
  std::optional<DeclaredInertial> after;
};

struct RobotFix {
  /// With the new inertials.
  Robot robot;
  /// Those that were rewritten, and those that were left though wrong, unchecked or chosen.
  std::vector<LinkFix> links;
  /// What the joints feel of the changes.
  std::vector<JointCost> costs;
};

/// Mends what audit_inertials() finds. Throws as that does, if a named link does not exist, and if
/// the masses cannot be given.
RobotFix fix_inertials(const Robot& robot, const FixOptions& choice = {},
                       const RobotOptions& options = {});

}  // namespace inertia
