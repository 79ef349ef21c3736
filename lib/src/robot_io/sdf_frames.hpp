#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "robot_io/xml_source.hpp"

namespace inertia::robot {

/// How each model names its own frame.
inline constexpr const char* model_frame = "__model__";

/// "true" in any case, or "1". False if it is not there.
bool sdf_flag(const XmlElement& element, const char* attribute = own_text);

/// What a <pose> says. None is the identity.
struct SdfPose {
  explicit SdfPose(const XmlElement& element = {});
  Pose pose() const;

  std::array<Number, 3> xyz;
  Vector3 rpy = Vector3::Zero();
  /// Empty for the default.
  std::string relative_to;
};

struct SdfFrame {
  XmlElement where;
  Pose pose;
  /// By name. Empty for the frame of the graph itself.
  std::string relative_to;
  /// The link that it moves with: directly, or as another frame does. Neither means the world.
  std::optional<std::size_t> link;
  std::string attached_to;
};

/// The named frames of one model or world. Those of a model within it are "model::frame".
class FrameGraph {
 public:
  /// Before SDF 1.7 a joint may have a link's name, so the first frame of a name keeps it.
  void add(const std::string& name, SdfFrame frame) { frames_.emplace(name, std::move(frame)); }
  bool has(const std::string& name) const { return frames_.contains(name); }
  /// Those of a model, whose own frame has been added as `anchor`.
  void add_all(FrameGraph& inner, const std::string& prefix, const std::string& anchor);

  /// Both throw Error at `user` for a name that does not exist, or that depends on itself.
  Pose pose_of(const std::string& name, const XmlElement& user);
  std::optional<std::size_t> link_of(const std::string& name, const XmlElement& user);

  std::size_t size() const { return frames_.size(); }

 private:
  std::vector<SdfFrame*> chain(std::string name, std::string SdfFrame::*next,
                               const XmlElement& user);

  std::map<std::string, SdfFrame> frames_;
};

}  // namespace inertia::robot
