#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "robot_io/robot_file.hpp"
#include "robot_io/sdf_frames.hpp"

namespace inertia::robot {

/// Makes a tree of an SDF's joints, which may point either way and form loops.
class SdfJoints {
 public:
  explicit SdfJoints(RobotFile& file) : file_(file) {}

  struct Ends {
    /// Empty for the world.
    std::optional<std::size_t> parent;
    std::optional<std::size_t> child;
  };

  /// `frame` is the joint's, and like the links' Link::root_pose, it is in `frames`.
  void add(const XmlElement& element, const std::string& prefix, Ends ends, const Pose& frame,
           FrameGraph& frames);
  /// Once every Link::root_pose is in the robot's frame.
  void finish();

 private:
  struct Pending {
    XmlElement element;
    Ends ends;
    /// One for each axis. Their axes and anchors are in the frame of `holder`.
    std::vector<Joint> motions;
    std::size_t holder = 0;
  };

  /// The joints that close no loop.
  struct Forest {
    /// Of each joint: its parent and child as given.
    std::vector<std::array<std::size_t, 2>> ends;
    std::vector<bool> has_parent;
    std::vector<bool> kept;
    std::vector<std::vector<std::size_t>> joints_at;
  };

  Joint motion_of(const XmlElement& element, const char* axis_name, const std::string& prefix,
                  const Pose& frame, FrameGraph& frames);
  void connect(Pending& joint, std::size_t parent, std::size_t child, bool reversed) const;
  static Forest forest_of(std::vector<std::array<std::size_t, 2>> ends, std::size_t count);
  /// Points the joints of one tree away from `root`.
  void hang_from(std::size_t root, const Forest& forest, std::vector<bool>& reached);

  RobotFile& file_;
  std::vector<Pending> pending_;
};

/// As {1, 9}. Throws Error if it cannot be read.
std::pair<int, int> sdf_version(const XmlSource& source);

}  // namespace inertia::robot
