#include "robot_io/robot_file.hpp"

#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/invariant.hpp"
#include "io/text.hpp"
#include "robot/robot_model.hpp"
#include "robot/tree.hpp"
#include "robot_io/mjcf.hpp"
#include "robot_io/sdf.hpp"
#include "robot_io/urdf.hpp"

namespace inertia::robot {
namespace {

RobotFile parse_by_root(const XmlSource& source, RobotInputs& inputs) {
  const XmlElement root = source.root();
  if (root.name() == "robot") return parse_urdf(source, inputs);
  if (root.name() == "sdf" || root.name() == "gazebo") return parse_sdf(source, inputs);
  if (root.name() == "mujoco") return parse_mjcf(source, inputs);
  if (root.name() == "mujocoinclude") {
    root.fail("this is only a part of an MJCF model; give the file that includes it",
              ErrorCode::unsupported_format);
  }
  root.fail(fmt::format("not a URDF, SDF or MJCF: the root element is {}, not 'robot', 'sdf' or "
                        "'mujoco'",
                        reading::quote(root.name())),
            ErrorCode::unsupported_format);
}

}  // namespace

std::size_t RobotFile::add_link(Link link, const XmlElement& where, const LinkElements& parts) {
  constexpr std::size_t most_links = 100000;
  if (format != RobotFormat::urdf && robot.links.size() == most_links)
    where.fail(fmt::format("there may be at most {} links", most_links), ErrorCode::out_of_range);
  if (const auto [other, is_new] = index_of.emplace(link.name, robot.links.size()); !is_new) {
    where.fail(fmt::format("there is already a link named {}, on line {}",
                           reading::quote(link.name), robot.links[other->second].line));
  }
  link.line = where.line();
  if (&where.source() != source) link.source = where.source().name();
  robot.links.push_back(std::move(link));
  elements.push_back(parts);
  if (parts.inertial) set_inertial_element(elements.size() - 1, parts.inertial);
  return elements.size() - 1;
}

void RobotFile::set_inertial_element(std::size_t link, const XmlElement& inertial) {
  elements[link].inertial = inertial;
  const std::string_view text = inertial.source().text();
  robot.links[link].corrected = text.substr(inertial.tag().end).starts_with(corrected_comment);
}

void RobotFile::note(const XmlElement& where, const char* code, const std::string& what) {
  const std::string file = &where.source() == source ? "" : " of " + where.source().name();
  const std::string name = where.has("name") ? ' ' + reading::quote(where.text("name")) : "";
  robot.findings.push_back({.code = code,
                            .message = fmt::format("{}{} on line {}{}: {}", where.name(), name,
                                                   where.line(), file, what),
                            .count = 1});
}

void RobotFile::read_leniently(const XmlElement& joint, const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    note(joint, "odd_joint", error.cause() + "; it was ignored");
  }
}

void Expansion::visit(const XmlElement& element, std::size_t depth) {
  constexpr std::size_t deepest = 500;
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  constexpr std::size_t most_visits = 2000;
#else
  constexpr std::size_t most_visits = 2000000;
#endif
  if (depth > deepest) {
    element.fail(fmt::format("elements and includes may nest at most {} deep", deepest),
                 ErrorCode::out_of_range);
  }
  if (++visits_ > most_visits) {
    element.fail(fmt::format("with its includes and repeats, a model may have at most {} elements",
                             most_visits),
                 ErrorCode::out_of_range);
  }
}

RobotFile parse_robot_file(const XmlSource& source, RobotInputs& inputs) {
  RobotFile file = parse_by_root(source, inputs);
  // Sums and products of a file's numbers may be out of range, and its joints may form a loop.
  check_values(file.robot);
  tree_of(file.robot);
  file.robot.files = inputs.names();
  return file;
}

bool have_same_inertial(const Link& a, const Link& b) {
  if (!a.inertial || !b.inertial) return a.inertial.has_value() == b.inertial.has_value();
  return are_equal(*a.inertial, *b.inertial);
}

XmlEdits inertial_edits(const RobotFile& file, const Robot& fixed) {
  invariant(fixed.links.size() == file.elements.size(), "a fix keeps the links");
  XmlEdits edits;
  std::set<XmlElement> done;
  for (std::size_t i = 0; i < fixed.links.size(); ++i) {
    const Link& link = fixed.links[i];
    const LinkElements& parts = file.elements[i];
    const std::optional<WrittenInertial> inertial = written_inertial(link);
    if (!inertial || have_same_inertial(link, file.robot.links[i])) continue;
    invariant(static_cast<bool>(parts.link), "a link that gets an inertial has an element");
    if (!done.insert(parts.link).second) continue;
    if (parts.inertial && link.corrected && !file.robot.links[i].corrected)
      edits.add_comment(parts.inertial, corrected_comment);
    if (file.format == RobotFormat::urdf) edit_urdf(parts, *inertial, edits);
    if (file.format == RobotFormat::sdf) edit_sdf(parts, *inertial, edits);
    if (file.format == RobotFormat::mjcf) edit_mjcf(parts, *inertial, file.mass_factor, edits);
  }
  if (file.total_mass) edit_total_mass(file, fixed, edits);
  return edits;
}

std::optional<Primitive> primitive_of(std::string_view kind, Vector3 size,
                                      const XmlElement& where) {
  if (size.minCoeff() < 0) where.fail(fmt::format("<{}> has a negative size", where.name()));
  if (!(size.maxCoeff() <= 2 * largest_number))
    where.fail(fmt::format("<{}> is too large", where.name()), ErrorCode::out_of_range);
  if (size.maxCoeff() < 1 / largest_number) return std::nullopt;
  // A flat one still bounds the body.
  size = size.cwiseMax(1e-6 * size.maxCoeff());
  const Vector3 half = size / 2;
  if (kind == "box") return Primitive::box(size);
  if (kind == "sphere") return Primitive::sphere(half.x());
  if (kind == "ellipsoid") return Primitive(kind, {{"radii", {half.x(), half.y(), half.z()}}});
  return Primitive(kind, {{"radius", {half.x()}}, {"height", {size.z()}}});
}

Vector3 direction_of(const XmlElement& element, const char* attribute) {
  const Vector3 axis = element.vector(attribute);
  if (axis.norm() < 1 / largest_number) element.fail("the axis has no length");
  return axis.normalized();
}

Vector3 rpy_of(const Quaternion& rotation) {
  return rotation.toRotationMatrix().eulerAngles(2, 1, 0).reverse();
}

std::string xyz_text(const WrittenInertial& inertial) {
  return inertial.xyz[0].text + ' ' + inertial.xyz[1].text + ' ' + inertial.xyz[2].text;
}

}  // namespace inertia::robot
