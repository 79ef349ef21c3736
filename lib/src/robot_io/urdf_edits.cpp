#include <fmt/core.h>

#include "core/invariant.hpp"
#include "robot_io/urdf.hpp"

namespace inertia::robot {
namespace {

std::string urdf_tensor(const WrittenInertial& inertial) {
  std::string element = "<inertia";
  for (std::size_t i = 0; i < tensor_names.size(); ++i)
    element += fmt::format(R"( {}="{}")", tensor_names.at(i), inertial.entries.at(i).text);
  return element + "/>";
}

std::string urdf_origin(const WrittenInertial& inertial) {
  return fmt::format(R"(<origin xyz="{}" rpy="0 0 0"/>)", xyz_text(inertial));
}

}  // namespace

void edit_urdf(const LinkElements& parts, const WrittenInertial& inertial, XmlEdits& edits) {
  const WrittenInertial& old = parts.stated;
  invariant(inertial.rpy == old.rpy || inertial.rpy.isZero(0),
            "new values are in the old axes or in the link's");
  if (!parts.inertial) {
    edits.add_child(parts.link,
                    fmt::format("<inertial>\n\t{}\n\t<mass value=\"{}\"/>\n\t{}\n</inertial>",
                                urdf_origin(inertial), inertial.mass.text, urdf_tensor(inertial)));
    return;
  }
  const XmlElement origin = parts.inertial.child("origin");
  if (inertial.center() != old.center()) {
    if (origin) edits.set(origin, "xyz", xyz_text(inertial));
    if (!origin) edits.add_child(parts.inertial, urdf_origin(inertial));
  }
  if (inertial.rpy != old.rpy) {
    if (origin.has("rpy")) edits.set(origin, "rpy", "0 0 0");
    if (origin.has("quat_xyzw")) edits.set(origin, "quat_xyzw", "0 0 0 1");
  }
  const XmlElement mass = parts.inertial.child("mass");
  if (inertial.mass.value != old.mass.value) edits.set(mass, "value", inertial.mass.text);
  const XmlElement tensor = parts.inertial.child("inertia");
  if (!tensor) {
    if (!inertial.tensor().isZero(0)) edits.add_beside(mass, urdf_tensor(inertial));
    return;
  }
  for (std::size_t i = 0; i < old.entries.size(); ++i) {
    if (inertial.entries.at(i).value != old.entries.at(i).value)
      edits.set(tensor, tensor_names.at(i), inertial.entries.at(i).text);
  }
}

}  // namespace inertia::robot
