#include <cmath>

#include <fmt/core.h>

#include "core/principal.hpp"
#include "core/rounded.hpp"
#include "robot_io/mjcf.hpp"
#include "robot_io/mjcf_settings.hpp"

namespace inertia::robot {
namespace {

std::string mjcf_entries(const WrittenInertial& inertial, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text += (i == 0 ? "" : " ") + inertial.entries.at(mjcf_tensor_order.at(i)).text;
  return text;
}

struct DiagonalForm {
  std::string moments;
  /// Empty for the body's own axes.
  std::string quaternion;
};

// MuJoCo loses digits of a small `fullinertia`, so a new tensor goes by its principal axes.
DiagonalForm diagonal_form(const WrittenInertial& inertial) {
  if (inertial.rpy.isZero(0) && inertial.tensor().isDiagonal(0)) return {mjcf_entries(inertial, 3)};
  const auto [moments, axes] = principal_inertia(inertial.tensor(), inertial.axes());
  const Quaternion q(axes);
  return {mjcf_entries(with_tensor({}, moments.asDiagonal()), 3),
          fmt::format("{} {} {} {}", rounded(q.w(), 15), rounded(q.x(), 15), rounded(q.y(), 15),
                      rounded(q.z(), 15))};
}

void edit_mjcf_tensor(const LinkElements& parts, const WrittenInertial& inertial, XmlEdits& edits) {
  const XmlElement& element = parts.inertial;
  const bool keeps_axes = inertial.rpy == parts.stated.rpy;
  if (keeps_axes && inertial.tensor() == parts.stated.tensor()) return;
  if (element.has("fullinertia")) {
    edits.set(element, "fullinertia", mjcf_entries(inertial, 6));
    return;
  }
  if (keeps_axes && inertial.tensor().isDiagonal(0)) {
    edits.set(element, "diaginertia", mjcf_entries(inertial, 3));
    return;
  }
  const auto [moments, quaternion] = diagonal_form(inertial);
  edits.set(element, "diaginertia", moments);
  for (const char* rotation : mjcf_rotations) {
    if (!element.has(rotation)) continue;
    edits.replace(element, rotation, quaternion.empty() ? "" : "quat=\"" + quaternion + '"');
    return;
  }
  if (!quaternion.empty()) edits.set(element, "quat", quaternion);
}

}  // namespace

void edit_mjcf(const LinkElements& parts, WrittenInertial inertial, double factor,
               XmlEdits& edits) {
  inertial.set_mass(inertial.mass.value / factor);
  inertial.set_tensor(inertial.tensor() / factor);
  if (!parts.inertial) {
    const auto [moments, quaternion] = diagonal_form(inertial);
    edits.add_child(parts.link, fmt::format(R"(<inertial pos="{}"{} mass="{}" diaginertia="{}"/>)",
                                            xyz_text(inertial),
                                            quaternion.empty() ? "" : " quat=\"" + quaternion + '"',
                                            inertial.mass.text, moments));
    return;
  }
  if (inertial.center() != parts.stated.center())
    edits.set(parts.inertial, "pos", xyz_text(inertial));
  if (inertial.mass.value != parts.stated.mass.value)
    edits.set(parts.inertial, "mass", inertial.mass.text);
  edit_mjcf_tensor(parts, inertial, edits);
}

void edit_total_mass(const RobotFile& file, const Robot& fixed, XmlEdits& edits) {
  const double total = mass_of_links(fixed);
  if (std::abs(total / mass_of_links(file.robot) - 1) > 1e-11)
    edits.set(file.total_mass, "settotalmass", rounded(total, 12));
}

}  // namespace inertia::robot
