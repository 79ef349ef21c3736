#include <fmt/core.h>

#include "robot_io/sdf.hpp"

namespace inertia::robot {
namespace {

// Sets the children of an element, and adds those that it lacks.
class SdfValues {
 public:
  SdfValues(const XmlElement& parent, XmlEdits& edits) : parent_(parent), edits_(edits) {}

  void set(const char* name, const std::string& value) {
    if (const XmlElement element = parent_.child(name)) {
      edits_.set(element, own_text, value);
    } else {
      added_.push_back(fmt::format("<{0}>{1}</{0}>", name, value));
    }
  }

  void add(const std::vector<std::string>& lines) {
    added_.insert(added_.end(), lines.begin(), lines.end());
  }

  // If the element is not there, returns the lines of a new one of that name.
  std::vector<std::string> finish(const char* name) const {
    if (added_.empty()) return {};
    if (parent_) {
      std::string xml;
      for (const std::string& line : added_) xml += (xml.empty() ? "" : "\n") + line;
      edits_.add_child(parent_, xml);
      return {};
    }
    std::vector<std::string> lines{fmt::format("<{}>", name)};
    for (const std::string& line : added_) lines.push_back('\t' + line);
    lines.push_back(fmt::format("</{}>", name));
    return lines;
  }

 private:
  XmlElement parent_;
  XmlEdits& edits_;
  std::vector<std::string> added_;
};

std::string sdf_pose_text(const XmlElement& pose, const WrittenInertial& inertial,
                          bool keeps_axes) {
  std::string text = xyz_text(inertial);
  const std::vector<std::string_view> words = pose.words(own_text);
  if (!keeps_axes || words.empty())
    return text + (pose.text_or("rotation_format") == "quat_xyzw" ? " 0 0 0 1" : " 0 0 0");
  for (std::size_t i = 3; i < words.size(); ++i) text.append(1, ' ').append(words[i]);
  return text;
}

}  // namespace

void edit_sdf(const LinkElements& parts, const WrittenInertial& inertial, XmlEdits& edits) {
  const WrittenInertial& old = parts.stated;
  SdfValues values(parts.inertial, edits);
  if (inertial.center() != old.center() || inertial.rpy != old.rpy)
    values.set("pose",
               sdf_pose_text(parts.inertial.child("pose"), inertial, inertial.rpy == old.rpy));
  if (inertial.mass.value != old.mass.value || !parts.inertial)
    values.set("mass", inertial.mass.text);
  const XmlElement element = parts.inertial.child("inertia");
  SdfValues tensor(element, edits);
  for (std::size_t i = 0; i < tensor_names.size(); ++i) {
    if (!element || inertial.entries.at(i).value != old.entries.at(i).value)
      tensor.set(tensor_names.at(i), inertial.entries.at(i).text);
  }
  values.add(tensor.finish("inertia"));
  SdfValues link(parts.link, edits);
  link.add(values.finish("inertial"));
  link.finish("link");
}

}  // namespace inertia::robot
