#pragma once

#include <string>
#include <vector>

#include <fmt/core.h>

#include <inertia/robot.hpp>

namespace inertia::test {

inline std::string triple(const Vector3& v) { return fmt::format("{} {} {}", v.x(), v.y(), v.z()); }

/// `style` is how each entry of the tensor is printed.
inline std::string inertial_xml(const DeclaredInertial& body, const std::string& style = "{:.6g}") {
  const Matrix3& i = body.inertia_about_center;
  const auto entry = [&](int row, int column) {
    return fmt::format(fmt::runtime(style), i(row, column));
  };
  return fmt::format(
      R"(<inertial><origin xyz="{}"/><mass value="{}"/><inertia ixx="{}" ixy="{}" ixz="{}" )"
      R"(iyy="{}" iyz="{}" izz="{}"/></inertial>)",
      triple(body.center_of_mass), body.mass, entry(0, 0), entry(0, 1), entry(0, 2), entry(1, 1),
      entry(1, 2), entry(2, 2));
}

inline std::string diagonal_xml(double mass, double ixx, double iyy, double izz,
                                const Vector3& center = Vector3::Zero()) {
  return inertial_xml({mass, center, Vector3(ixx, iyy, izz).asDiagonal()});
}

inline std::string visual_xml(const std::string& shape, const std::string& origin = "") {
  return "<visual><origin " + origin + "/><geometry>" + shape + "</geometry></visual>";
}

inline std::string link_xml(const std::string& name, const std::string& content) {
  return "<link name='" + name + "'>" + content + "</link>\n";
}

inline std::string robot_xml(const std::string& content) {
  return "<robot name='r'>\n" + content + "</robot>\n";
}

/// The verdict and the codes, as in "suspect placeholder".
inline std::string summary(const LinkAudit& link) {
  std::string text(to_string(link.verdict));
  for (const Finding& finding : link.findings) text += ' ' + finding.code;
  return text;
}

inline std::string fixed(const std::string& urdf, const FixOptions& options = {}) {
  return fix_robot_content(urdf, options, {}, {}, "r.urdf").content;
}

}  // namespace inertia::test
