#include "robot_io/sdf_frames.hpp"

#include <algorithm>
#include <numbers>

#include "io/text.hpp"
#include "robot/robot_model.hpp"
#include "robot_io/robot_file.hpp"

namespace inertia::robot {

bool sdf_flag(const XmlElement& element, const char* attribute) {
  const std::string text = element.text_or(attribute, "0");
  if (text == "1" || reading::is_keyword(text, "true")) return true;
  if (text != "0" && !reading::is_keyword(text, "false"))
    element.refuse(attribute, "true or false");
  return false;
}

SdfPose::SdfPose(const XmlElement& element)
    : relative_to(element.text_or("relative_to", element.text_or("frame"))) {
  const std::string format = element.text_or("rotation_format", "euler_rpy");
  const bool quaternion = format == "quat_xyzw";
  if (!quaternion && format != "euler_rpy")
    element.refuse("rotation_format", "euler_rpy or quat_xyzw");
  if (!element.has(own_text)) return;
  const std::size_t count = quaternion ? 7 : 6;
  const std::vector<Number> values = element.numbers(own_text, count, count);
  std::copy_n(values.begin(), 3, xyz.begin());
  rpy = {values[3].value, values[4].value, values[5].value};
  if (quaternion) {
    const Quaternion rotation(values[6].value, rpy.x(), rpy.y(), rpy.z());
    if (rotation.norm() < 1 / largest_number) element.fail("the quaternion has no length");
    rpy = rpy_of(rotation.normalized());
  } else if (sdf_flag(element, "degrees")) {
    rpy *= std::numbers::pi / 180;
  }
}

Pose SdfPose::pose() const {
  return {{xyz[0].value, xyz[1].value, xyz[2].value}, rotation_of_rpy(rpy)};
}

void FrameGraph::add_all(FrameGraph& inner, const std::string& prefix, const std::string& anchor) {
  for (const auto& [name, frame] : inner.frames_) {
    if (prefix.empty() && name == model_frame) continue;
    add(prefix + name,
        {frame.where, inner.pose_of(name, frame.where), anchor, inner.link_of(name, frame.where)});
  }
}

std::vector<SdfFrame*> FrameGraph::chain(std::string name, std::string SdfFrame::*next,
                                         const XmlElement& user) {
  std::vector<SdfFrame*> frames;
  while (!name.empty()) {
    const XmlElement& where = frames.empty() ? user : frames.back()->where;
    const auto found = frames_.find(name);
    if (found == frames_.end())
      where.fail("there is no link or frame named " + reading::quote(name));
    if (frames.size() == frames_.size())
      where.fail("the frame " + reading::quote(name) + " depends on itself");
    frames.push_back(&found->second);
    name = found->second.*next;
  }
  std::reverse(frames.begin(), frames.end());
  return frames;
}

// Here and below, each frame on the way is resolved for good.
Pose FrameGraph::pose_of(const std::string& name, const XmlElement& user) {
  Pose pose;
  for (SdfFrame* frame : chain(name, &SdfFrame::relative_to, user)) {
    frame->pose = pose = pose * frame->pose;
    frame->relative_to.clear();
  }
  return pose;
}

std::optional<std::size_t> FrameGraph::link_of(const std::string& name, const XmlElement& user) {
  const std::vector<SdfFrame*> frames = chain(name, &SdfFrame::attached_to, user);
  if (frames.empty()) return std::nullopt;
  for (SdfFrame* frame : frames) {
    frame->link = frames.front()->link;
    frame->attached_to.clear();
  }
  return frames.front()->link;
}

}  // namespace inertia::robot
