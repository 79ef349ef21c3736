#include <limits>

#include <fmt/format.h>

#include "write/motion.hpp"
#include "write/text.hpp"
#include "write/text_assembly.hpp"
#include "write/text_blocks.hpp"

namespace inertia {
namespace {

constexpr double turned_noise = 16 * std::numeric_limits<double>::epsilon();

std::string source_text(const BodySource& source, const Style& style) {
  std::string title = "stated values";
  if (source.mesh) title = printable(source.mesh->file);
  if (source.primitive) title = primitive_title(*source.primitive, style.units);
  std::string text =
      title + '\n' + field("Mass", with_unit(source.properties.mass(), style.units.mass));
  if (source.mesh && !source.mesh->analysis.components.empty())
    return text + assembly_fields(source.mesh->analysis, style.units) +
           trust_fields(source.mesh->analysis, style);
  if (source.density_assumed) text += density_field(default_density.kg_per_m3, true, style);
  if (!source.mesh) return text;
  const Analysis& analysis = source.mesh->analysis;
  return text + unit_field(analysis.units, analysis.units_assumed, style.spelling) +
         trust_fields(analysis, style);
}

std::string vector_text(const Vector3& vector) {
  const double noise = turned_noise * vector.cwiseAbs().maxCoeff();
  return point_text(vector.unaryExpr([&](double value) { return unless_noise(value, noise); }));
}

// The matrix is block diagonal. `linear` and `angular` are the units of its two blocks.
TextRows mass_matrix_rows(const Matrix6& matrix, double linear, double angular) {
  Matrix6 shown = matrix / linear;
  shown.bottomRightCorner<3, 3>() =
      tensor_without_noise(matrix.bottomRightCorner<3, 3>(), turned_noise) / angular;
  return number_rows(shown);
}

std::string contact_block(const std::optional<ContactResult>& result, const ShownUnits& units) {
  if (!result) return "";
  Vector6 jacobian = result->jacobian;
  jacobian.tail<3>() /= units.length.size;
  return block(fmt::format("Contact at {} {}, along {}",
                           point_text(result->contact.point / units.length.size),
                           units.length.symbol, point_text(result->contact.normal)),
               {{"Jacobian", point_text(jacobian)},
                {"Effective mass", with_unit(result->effective_mass, units.mass)}});
}

std::string frame_cell(double value) { return fmt::format(" {:>10}", rounded(value, 4)); }

}  // namespace

std::string to_text(const BodyResult& result, const Style& style) {
  const auto& [mass, length, density] = style.units;
  const ShownUnit inertia = style.units.inertia();
  const auto rate = [](const Vector3& value, const ShownUnit& unit) {
    return vector_text(value / unit.size) + ' ' + unit.symbol + "/s";
  };
  const TextRows motion{
      {"Orientation", point_text(scalar_first(result.orientation)) + " as w, x, y, z"},
      {"Velocity", rate(result.velocity.head<3>(), length)},
      {"Angular velocity", vector_text(result.velocity.tail<3>()) + " rad/s"},
      {"Momentum", rate(result.momentum.head<3>(),
                        {mass.symbol + "·" + length.symbol, mass.size * length.size})},
      {"Angular momentum", rate(result.momentum.tail<3>(), inertia)},
      {"Kinetic energy", rounded(result.kinetic_energy) + " J"}};
  return source_text(result.source, style) +
         block(fmt::format("Motion (angular parts here and below are in the {} frame)",
                           to_string(result.frame)),
               motion) +
         block(mass_matrix_title(style.units),
               mass_matrix_rows(result.mass_matrix, mass.size, inertia.size)) +
         block("Inverse mass matrix",
               mass_matrix_rows(result.inverse_mass_matrix, 1 / mass.size, 1 / inertia.size)) +
         contact_block(result.contact, style.units);
}

std::string text_snapshot_header(const ShownUnits& units) {
  const std::string& length = units.length.symbol;
  return fmt::format("{:>10}{:>33}{:>32}{:>11}{:>11}{:>11}\n", "Time",
                     "Centre of mass (" + length + ')', "Quaternion", "Speed", "Spin", "Kinetic") +
         fmt::format("{:>10}{:>11}{:>11}{:>11}{:>8}{:>8}{:>8}{:>8}{:>11}{:>11}{:>11}  Body\n",
                     "(s)", "x", "y", "z", "w", "x", "y", "z", '(' + length + "/s)", "(rad/s)",
                     "energy (J)");
}

std::string to_text(const Snapshot& snapshot, const ShownUnits& units) {
  std::string text;
  for (std::size_t i = 0; i < snapshot.bodies.size(); ++i) {
    const RigidBody& body = snapshot.bodies[i].body;
    text += fmt::format("{:>10}", rounded(snapshot.time, 9));
    for (const double value : body.center_of_mass()) text += frame_cell(value / units.length.size);
    for (const double value : scalar_first(body.orientation().quaternion()))
      text += fmt::format("{:8.4f}", unless_noise(value, 5e-5));
    text += frame_cell(body.velocity().stableNorm() / units.length.size);
    text += frame_cell(body.angular_velocity().stableNorm());
    text += frame_cell(body.kinetic_energy());
    const std::string& name = snapshot.names[i];
    text += fmt::format("  {}\n", name.empty() ? std::to_string(i) : printable(name));
  }
  return text;
}

}  // namespace inertia
