// Reads a URDF, SDF or MJCF, gives its links new values, and reads the result. What follows a form
// feed is the file "part.xml". No other file is opened.

#include <cmath>
#include <map>
#include <string>

#include <inertia/files.hpp>
#include <inertia/robot.hpp>

#include "geometry/hull.hpp"
#include "promise.hpp"
#include "robot/tree.hpp"
#include "robot/written_inertial.hpp"

namespace inertia::fuzzing {
namespace {

// The bits of `choice` say which values change.
WrittenInertial changed(const Link& link, std::size_t choice) {
  WrittenInertial inertial = robot::written_inertial(link).value_or(WrittenInertial{});
  if ((choice & 1U) != 0) inertial.set_mass(2.5);
  if ((choice & 2U) != 0) inertial.set_center({0.25, 0, -1e-7});
  if ((choice & 4U) != 0) inertial.set_tensor(Matrix3::Identity() / 3);
  if ((choice & 8U) != 0) inertial.rpy.setZero();
  return inertial;
}

bool same_values(const Link& a, const Link& b) {
  if (!a.inertial || !b.inertial) return a.inertial.has_value() == b.inertial.has_value();
  const auto& [mass, center, tensor] = *a.inertial;
  return std::abs(mass - b.inertial->mass) <= 1e-8 * std::abs(mass) &&
         (tensor - b.inertial->inertia_about_center).norm() <= 1e-8 * tensor.norm() &&
         (mass == 0 || (center - b.inertial->center_of_mass).norm() <= 1e-8 * (1 + center.norm()));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view before = text;
  take_until(text, '\n');
  return before.substr(0, before.size() - text.size());
}

// What patch makes of `text`, if it forgives nothing.
std::string patched(std::string_view text, std::string_view diff) {
  std::string result;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  while (!diff.empty()) {
    const std::string head(take_line(diff));
    std::size_t at = 0;
    const auto number = [&] {
      at = head.find_first_of("-+,", at) + 1;
      return std::stoul(head.substr(at));
    };
    const std::array hunk{number(), number(), number(), number()};
    for (; old_line < hunk[0]; ++old_line, ++new_line) result += take_line(text);
    promise(old_line == hunk[0] && new_line == hunk[2], "a hunk says where it begins");
    while (!diff.empty() && !diff.starts_with('@')) {
      const char sign = diff.front();
      std::string_view line = take_line(diff).substr(1);
      if (diff.starts_with('\\')) {
        take_line(diff);
        line.remove_suffix(1);
      }
      if (sign != '+') promise(take_line(text) == line, "a hunk quotes the file");
      if (sign != '-') result += line;
      old_line += sign != '+' ? 1 : 0;
      new_line += sign != '-' ? 1 : 0;
    }
    promise(old_line == hunk[0] + hunk[1] && new_line == hunk[2] + hunk[3],
            "a hunk counts its lines");
  }
  return result.append(text);
}

using Contents = std::map<std::filesystem::path, std::string>;

// Any Error from here ends the run: what we write, we can read.
void check_fixed(std::string_view bytes, Contents contents, const FixedRobotFile& fixed) {
  const auto is_ascii = [](char c) { return c > 0; };
  if (fixed.includes.empty() && std::ranges::all_of(bytes, is_ascii))
    promise(patched(bytes, fixed.hunks) == fixed.content, "the diff makes the same file");
  for (const FixedInclude& copy : fixed.includes)
    promise(contents.emplace(copy.file, copy.content).second, "a copy replaces no file");
  Files files(std::move(contents));
  const Robot again = parse_robot(fixed.content, {.files = &files}, "/", "robot.xml");
  const Robot& wanted = fixed.fix.robot;
  promise(again.links.size() == wanted.links.size() && again.joints.size() == wanted.joints.size(),
          "links and joints stay");
  const robot::KinematicTree tree = robot::tree_of(again);
  promise(tree.body_of == robot::tree_of(wanted).body_of, "bodies stay");
  for (const Joint& joint : again.joints)
    promise(std::abs(joint.axis.norm() - 1) < 1e-9, "an axis has unit length");
  for (std::size_t i = 0; i < wanted.links.size(); ++i) {
    const Link& link = again.links[i];
    const Link& given = wanted.links[i];
    promise(same_values(link, given), "a link has the values that it was given");
    promise(link.name == given.name && link.visuals.size() == given.visuals.size() &&
                link.collisions.size() == given.collisions.size(),
            "the rest of a link stays");
    promise(tree.root_from_link[i].position.allFinite(), "a link has a place");
    if (!link.written) continue;
    const robot::Rounding rounding = robot::rounding_of(*link.written);
    promise(rounding.mass >= 0 && rounding.center >= 0 && (rounding.tensor.array() >= 0).all(),
            "rounding has a size");
  }
}

void fuzz_robot(std::string_view rest) {
  const std::size_t size = rest.size();
  const std::string_view bytes = take_until(rest, '\f');
  const Contents contents{{"/part.xml", std::string(rest)}};
  Files files(contents);
  FixedRobotFile fixed;
  try {
    fixed = fix_robot_content(bytes, {}, {.files = &files}, "/", "robot.xml");
  } catch (const Error& error) {
    promise((error.file() == "robot.xml" || error.file() == "/part.xml") &&
                error.code() != ErrorCode::invalid_argument && error.line() <= size + 1,
            "an error is the file's", error.what());
    promise(error.cause().size() < 500, "messages are short", error.what());
    return;
  }
  check_fixed(bytes, contents, fixed);
}

}  // namespace
}  // namespace inertia::fuzzing

// These would need CGAL, and parse nothing.
namespace inertia {

RobotFix fix_inertials(const Robot& robot, const FixOptions& /*choice*/,
                       const RobotOptions& /*options*/) {
  RobotFix fix{robot};
  for (Link& link : fix.robot.links) {
    if (!link.locked.empty() || link.line == 0 || link.name == "world") continue;
    const std::size_t choice = std::hash<std::string>()(link.name) + robot.links.size();
    if (link.inertial && (choice & 16U) != 0) link.corrected = true;
    robot::set_inertial(link, fuzzing::changed(link, choice));
  }
  return fix;
}

RobotAudit audit_inertials(const Robot& /*robot*/, const RobotOptions& /*options*/) { return {}; }

TriangleMesh convex_hull(const std::vector<Vector3>& cloud) {
  TriangleMesh hull;
  hull.vertices = cloud;
  hull.corners = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  hull.vertices.resize(std::max<std::size_t>(4, hull.vertices.size()), Vector3::Zero());
  return hull;
}

}  // namespace inertia

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inertia::fuzzing::fuzz_robot(inertia::fuzzing::text_of(data, size));
  return 0;
}
