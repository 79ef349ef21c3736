#include <limits>

#include <fmt/format.h>

#include "write/motion.hpp"
#include "write/text.hpp"
#include "write/text_assembly.hpp"
#include "write/text_blocks.hpp"

namespace inertia {
namespace {

constexpr double turned_noise = 16 * std::numeric_limits<double>::epsilon();

std::string source_text(const BodySource& source, OptionSpelling spelling) {
  std::string title = "stated values";
  if (source.mesh) title = printable(source.mesh->file);
  if (source.primitive) title = primitive_title(*source.primitive);
  std::string text = title + '\n' + field("Mass", rounded(source.properties.mass()) + " kg");
  if (source.mesh && !source.mesh->analysis.components.empty())
    return text + assembly_fields(source.mesh->analysis) +
           trust_fields(source.mesh->analysis, spelling);
  if (source.density_assumed) text += density_field(default_density.kg_per_m3, true, spelling);
  if (!source.mesh) return text;
  const Analysis& analysis = source.mesh->analysis;
  return text + unit_field(analysis.units, analysis.units_assumed, spelling) +
         trust_fields(analysis, spelling);
}

std::string vector_text(const Vector3& vector) {
  const double noise = turned_noise * vector.cwiseAbs().maxCoeff();
  return point_text(vector.unaryExpr([&](double value) { return unless_noise(value, noise); }));
}

TextRows mass_matrix_rows(Matrix6 matrix) {
  matrix.bottomRightCorner<3, 3>() =
      tensor_without_noise(matrix.bottomRightCorner<3, 3>(), turned_noise);
  return number_rows(matrix);
}

std::string contact_block(const std::optional<ContactResult>& result) {
  if (!result) return "";
  return block(fmt::format("Contact at {} m, along {}", point_text(result->contact.point),
                           point_text(result->contact.normal)),
               {{"Jacobian", point_text(result->jacobian)},
                {"Effective mass", rounded(result->effective_mass) + " kg"}});
}

std::string frame_cell(double value) { return fmt::format(" {:>10}", rounded(value, 4)); }

}  // namespace

std::string to_text(const BodyResult& result, OptionSpelling spelling) {
  const TextRows motion{
      {"Orientation", point_text(scalar_first(result.orientation)) + " as w, x, y, z"},
      {"Velocity", vector_text(result.velocity.head<3>()) + " m/s"},
      {"Angular velocity", vector_text(result.velocity.tail<3>()) + " rad/s"},
      {"Momentum", vector_text(result.momentum.head<3>()) + " kg·m/s"},
      {"Angular momentum", vector_text(result.momentum.tail<3>()) + " kg·m²/s"},
      {"Kinetic energy", rounded(result.kinetic_energy) + " J"}};
  return source_text(result.source, spelling) +
         block(fmt::format("Motion (angular parts here and below are in the {} frame)",
                           to_string(result.frame)),
               motion) +
         block("Mass matrix (kg and kg·m², linear part first)",
               mass_matrix_rows(result.mass_matrix)) +
         block("Inverse mass matrix", mass_matrix_rows(result.inverse_mass_matrix)) +
         contact_block(result.contact);
}

std::string text_snapshot_header() {
  return fmt::format("{:>10}{:>33}{:>32}{:>11}{:>11}{:>11}\n", "Time", "Centre of mass (m)",
                     "Quaternion", "Speed", "Spin", "Kinetic") +
         fmt::format("{:>10}{:>11}{:>11}{:>11}{:>8}{:>8}{:>8}{:>8}{:>11}{:>11}{:>11}  Body\n",
                     "(s)", "x", "y", "z", "w", "x", "y", "z", "(m/s)", "(rad/s)", "energy (J)");
}

std::string to_text(const Snapshot& snapshot) {
  std::string text;
  for (std::size_t i = 0; i < snapshot.bodies.size(); ++i) {
    const RigidBody& body = snapshot.bodies[i].body;
    text += fmt::format("{:>10}", rounded(snapshot.time, 9));
    for (const double value : body.center_of_mass()) text += frame_cell(value);
    for (const double value : scalar_first(body.orientation().quaternion()))
      text += fmt::format("{:8.4f}", unless_noise(value, 5e-5));
    text += frame_cell(body.velocity().stableNorm());
    text += frame_cell(body.angular_velocity().stableNorm());
    text += frame_cell(body.kinetic_energy());
    const std::string& name = snapshot.names[i];
    text += fmt::format("  {}\n", name.empty() ? std::to_string(i) : printable(name));
  }
  return text;
}

}  // namespace inertia
