// Reads a URDF, gives its links new values, and reads the result. No mesh is looked for.

#include <cmath>
#include <string>

#include "promise.hpp"
#include "robot/tree.hpp"
#include "robot/written_inertial.hpp"
#include "robot_io/urdf_edits.hpp"

namespace inertia::fuzzing {
namespace {

using robot::Urdf;

// The bits of `choice` say which values change.
WrittenInertial changed(const Link& link, std::size_t choice) {
  WrittenInertial inertial = robot::written_inertial(link).value_or(WrittenInertial{});
  if ((choice & 1U) != 0) inertial.set_mass(2.5);
  if ((choice & 2U) != 0) inertial.set_center({0.25, 0, -1e-7});
  if ((choice & 4U) != 0) inertial.set_tensor(Matrix3::Identity() / 3);
  if ((choice & 8U) != 0) inertial.rpy.setZero();
  return inertial;
}

bool same_values(const WrittenInertial* a, const WrittenInertial* b) {
  if (a == nullptr || b == nullptr) return a == b;
  return a->mass.value == b->mass.value && a->center() == b->center() && a->rpy == b->rpy &&
         a->tensor() == b->tensor();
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

// Any Error from here ends the run: what we write, we can read.
void check_edits(const Urdf& urdf) {
  Robot wanted = urdf.robot;
  std::size_t choice = urdf.text.size();
  for (Link& link : wanted.links) {
    choice += 7;
    if (!link.inertial && link.visuals.empty() && link.collisions.empty()) continue;
    if (link.inertial && (choice & 16U) != 0) link.corrected = true;
    robot::set_inertial(link, changed(link, choice));
  }
  const std::vector<robot::Edit> edits = inertial_edits(urdf, wanted);
  const std::string text = edited(urdf.text, edits);
  promise(patched(urdf.text, diff_hunks(urdf.text, edits)) == text, "the diff makes the same file");
  const Urdf again = robot::parse_urdf(urdf.encoded(text), "fixed.urdf");
  promise(again.text == text && again.encoding == urdf.encoding, "the encoding stays");
  promise(again.robot.links.size() == wanted.links.size() &&
              again.robot.joints.size() == wanted.joints.size(),
          "links and joints stay");
  const robot::KinematicTree tree = robot::tree_of(again.robot);
  promise(tree.body_of == robot::tree_of(wanted).body_of, "bodies stay");
  for (const Joint& joint : again.robot.joints)
    promise(std::abs(joint.axis.norm() - 1) < 1e-9, "an axis has unit length");
  for (std::size_t i = 0; i < wanted.links.size(); ++i) {
    const Link& link = again.robot.links[i];
    const Link& given = wanted.links[i];
    promise(same_values(link.written.get(), given.written.get()),
            "a link has the values that it was given");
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

void fuzz_urdf(std::string_view bytes) {
  Urdf urdf;
  try {
    urdf = robot::parse_urdf(bytes, "robot.urdf");
  } catch (const Error& error) {
    promise(error.file() == "robot.urdf" && error.code() != ErrorCode::invalid_argument &&
                error.line() <= bytes.size() + 1,
            "an error is the file's", error.what());
    promise(error.cause().size() < 500, "messages are short", error.what());
    return;
  }
  promise(urdf.encoded(urdf.text) == bytes || urdf.encoding > reading::Encoding::latin1,
          "decoding 8-bit text loses nothing");
  check_edits(urdf);
}

}  // namespace
}  // namespace inertia::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inertia::fuzzing::fuzz_urdf(inertia::fuzzing::text_of(data, size));
  return 0;
}
