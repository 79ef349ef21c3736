#include <inertia/inertial_block.hpp>

#include <algorithm>
#include <initializer_list>

#include <fmt/core.h>

#include "core/arguments.hpp"
#include "write/json_values.hpp"

namespace inertia {
namespace {

struct DiagonalForm {
  Vector3 moments;
  /// From the principal axes to the body's.
  Quaternion rotation;
};

DiagonalForm diagonal_form(const MassProperties& body) {
  const Matrix3& tensor = body.inertia_about_center();
  // Sorting the moments of a body that lies along its axes would only add a rotation.
  DiagonalForm form = tensor.isDiagonal(0)
                          ? DiagonalForm{tensor.diagonal().cwiseMax(0.0), Quaternion::Identity()}
                          : DiagonalForm{body.principal().moments, body.principal_quaternion()};
  // A flat body has A + B = C, and MuJoCo refuses one whose C is a rounding error larger.
  Vector3& moments = form.moments;
  for (int i = 0; i < 3; ++i)
    moments[i] = std::min(moments[i], moments[(i + 1) % 3] + moments[(i + 2) % 3]);
  return form;
}

// The fewest digits that give the same double back, and never "-0".
std::string all_digits(double value) { return fmt::format("{}", value + 0.0); }

std::string all_digits(std::initializer_list<double> values, const char* separator) {
  std::string text;
  for (const double value : values) text += (text.empty() ? "" : separator) + all_digits(value);
  return text;
}

std::string all_digits(const Vector3& vector, const char* separator) {
  return all_digits({vector.x(), vector.y(), vector.z()}, separator);
}

// `entry` is a format for an entry's name and its value.
std::string upper_triangle(const Matrix3& tensor, const char* entry) {
  constexpr std::string_view axes = "xyz";
  std::string text;
  for (int row = 0; row < 3; ++row) {
    for (int column = row; column < 3; ++column) {
      text += fmt::format(fmt::runtime(entry), std::string{'i', axes[row], axes[column]},
                          all_digits(tensor(row, column)));
    }
  }
  return text;
}

// The whole tensor and no rotation, since some importers drop the rotation.
std::string urdf_inertial(const MassProperties& body) {
  return fmt::format(R"(<inertial>
  <origin xyz="{}" rpy="0 0 0"/>
  <mass value="{}"/>
  <inertia{}/>
</inertial>
)",
                     all_digits(body.center_of_mass(), " "), all_digits(body.mass()),
                     upper_triangle(body.inertia_about_center(), R"( {}="{}")"));
}

std::string sdf_inertial(const MassProperties& body) {
  return fmt::format(R"(<inertial>
  <pose>{} 0 0 0</pose>
  <mass>{}</mass>
  <inertia>
{}  </inertia>
</inertial>
)",
                     all_digits(body.center_of_mass(), " "), all_digits(body.mass()),
                     upper_triangle(body.inertia_about_center(), "    <{0}>{1}</{0}>\n"));
}

// Not fullinertia, which MuJoCo diagonalises with a tolerance that is too coarse for tiny bodies.
std::string mjcf_inertial(const MassProperties& body) {
  const auto [moments, q] = diagonal_form(body);
  return fmt::format("<inertial pos=\"{}\" quat=\"{}\" mass=\"{}\" diaginertia=\"{}\"/>\n",
                     all_digits(body.center_of_mass(), " "),
                     all_digits({q.w(), q.x(), q.y(), q.z()}, " "), all_digits(body.mass()),
                     all_digits(moments, " "));
}

std::string usd_attributes(const MassProperties& body) {
  const auto [moments, q] = diagonal_form(body);
  return fmt::format(R"(# For a prim with PhysicsMassAPI, on a stage whose metersPerUnit is 1.
# A scale on this prim or above it would move the centre: scale a child mesh instead.
float physics:mass = {}
point3f physics:centerOfMass = ({})
float3 physics:diagonalInertia = ({})
quatf physics:principalAxes = ({})
)",
                     all_digits(body.mass()), all_digits(body.center_of_mass(), ", "),
                     all_digits(moments, ", "), all_digits({q.w(), q.x(), q.y(), q.z()}, ", "));
}

}  // namespace

Json gltf_node(const MassProperties& body) {
  const auto [moments, q] = diagonal_form(body);
  Json node;
  node["extensions"]["KHR_physics_rigid_bodies"]["motion"] = {
      {"mass", json_number(body.mass(), Wholes::bare)},
      {"centerOfMass", json_vector(body.center_of_mass(), Wholes::bare)},
      {"inertiaDiagonal", json_vector(moments, Wholes::bare)},
      {"inertiaOrientation", json_vector(q.coeffs(), Wholes::bare)}};
  return node;
}

std::string inertial_block(const MassProperties& properties, BlockFormat format) {
  switch (format) {
    case BlockFormat::urdf:
      return urdf_inertial(properties);
    case BlockFormat::sdf:
      return sdf_inertial(properties);
    case BlockFormat::mjcf:
      return mjcf_inertial(properties);
    case BlockFormat::usd:
      return usd_attributes(properties);
    case BlockFormat::gltf:
      return json_text(gltf_node(properties)) + '\n';
  }
  argument::refuse("block's format", "unknown");
}

}  // namespace inertia
