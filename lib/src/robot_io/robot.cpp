#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <inertia/files.hpp>
#include <inertia/robot.hpp>

#include "io/text.hpp"
#include "robot/nearest.hpp"
#include "robot_io/fixed_files.hpp"
#include "robot_io/robot_file.hpp"

namespace inertia::robot {
namespace {

std::string content_of_robot(const std::filesystem::path& file, const RobotOptions& options) {
  RobotInputs inputs(options);
  if (inputs.files().type(file) == std::filesystem::file_type::directory)
    throw Error(ErrorCode::cannot_read, "this is a folder, not a URDF, SDF or MJCF file", file);
  return inputs.files().read(file, largest_robot_file + 1);
}

bool agree(const Link& a, const Link& b) {
  if (have_same_inertial(a, b)) return true;
  return a.inertial && b.inertial && change_between(*a.inertial, *b.inertial) < 1e-9;
}

// The links as a reader finds them after the edits.
std::vector<Link> links_after(const RobotFile& file, const XmlEdits& edits, RobotInputs& inputs) {
  const auto changed = [&](const XmlSource* source) -> const XmlSource& {
    if (!edits.touches(*source)) return *source;
    return inputs.parse(source->bytes_with(edits.of(*source)), source->name(), source->folder());
  };
  std::set<const XmlSource*> seen;
  for (const PathUse& use : file.paths) {
    if (use.included != nullptr && seen.insert(use.included).second)
      inputs.substitute(*use.included, changed(use.included));
  }
  return parse_robot_file(changed(file.source), inputs).robot.links;
}

// Locks the links that the file cannot give the values of `wanted`. False if it can give all.
bool lock_what_fails(RobotFile& file, const Robot& wanted, const std::vector<Link>& found) {
  std::map<XmlElement, std::vector<std::size_t>> users;
  for (std::size_t i = 0; i < found.size(); ++i) users[file.elements[i].link].push_back(i);
  std::vector<Link>& links = file.robot.links;
  const Link* failed = nullptr;
  bool locked = false;
  for (const auto& [element, indices] : users) {
    if (std::ranges::all_of(indices,
                            [&](std::size_t i) { return agree(wanted.links[i], found[i]); }))
      continue;
    for (const std::size_t i : indices) {
      failed = &links[i];
      if (!links[i].locked.empty() || have_same_inertial(links[i], wanted.links[i])) continue;
      links[i].locked = indices.size() > 1
                            ? "it shares its element with links that need other values"
                            : "the file's settings would change the new values";
      locked = true;
    }
  }
  if (failed != nullptr && !locked) {
    throw Error(ErrorCode::unsupported_format,
                "a fix would also change link " + reading::quote(failed->name), file.robot.source);
  }
  return locked;
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

Robot parse_robot(std::string_view content, const RobotOptions& options,
                  const std::filesystem::path& folder, const std::string& source) {
  robot::RobotInputs inputs(options);
  return parse_robot_file(inputs.parse(content, source, folder), inputs).robot;
}

Robot read_robot(const std::filesystem::path& file, const RobotOptions& options) {
  return parse_robot(robot::content_of_robot(file, options), options, file.parent_path(), file);
}

RobotAudit audit_robot(const std::filesystem::path& file, const RobotOptions& options) {
  return audit_inertials(read_robot(file, options), options);
}

RobotAudit audit_urdf(std::string_view urdf, const RobotOptions& options,
                      const std::filesystem::path& folder) {
  return audit_inertials(parse_robot(urdf, options, folder), options);
}

FixedRobotFile fix_robot_content(std::string_view content, const FixOptions& choice,
                                 const RobotOptions& options, const std::filesystem::path& folder,
                                 const std::string& source) {
  robot::RobotInputs inputs(options);
  robot::RobotFile file = parse_robot_file(inputs.parse(content, source, folder), inputs);
  while (true) {
    FixedRobotFile fixed{fix_inertials(file.robot, choice, options), std::string(content)};
    robot::XmlEdits edits = inertial_edits(file, fixed.fix.robot);
    // In a URDF each link has an element of its own, which means what it says.
    if (file.format != robot::RobotFormat::urdf &&
        robot::lock_what_fails(file, fixed.fix.robot, robot::links_after(file, edits, inputs)))
      continue;
    make_fixed_files(file, std::move(edits), choice.output, inputs, fixed);
    return fixed;
  }
}

FixedRobotFile fix_robot(const std::filesystem::path& file, const FixOptions& choice,
                         const RobotOptions& options) {
  return fix_robot_content(robot::content_of_robot(file, options), choice, options,
                           file.parent_path(), file);
}

}  // namespace inertia
