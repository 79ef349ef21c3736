#include "write/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "write/text_assembly.hpp"
#include "write/text_blocks.hpp"

namespace inertia {
namespace {

// An estimate's error limit can be some per cent, and a value that large is no rounding noise.
constexpr double largest_noise = 1e-9;
constexpr double closed_form_noise = 4 * std::numeric_limits<double>::epsilon();

// Far from the origin it takes more digits to place the centre within the body.
std::string center_text(const MassProperties& properties, double noise) {
  const double gyration =
      std::sqrt(properties.inertia_about_center().trace() / 2) / std::sqrt(properties.mass());
  const Vector3 center = properties.center_of_mass().unaryExpr(
      [&](double value) { return unless_noise(value, noise * gyration); });
  const double distance = center.cwiseAbs().maxCoeff();
  const double extra = distance > gyration ? std::min(std::log10(distance / gyration), 9.0) : 0;
  return point_text(center, shown_digits + static_cast<int>(extra)) + " m";
}

std::string amounts_text(const MassProperties& properties, double volume, double surface_area,
                         const Bounds& bounds, double noise) {
  return field("Mass", rounded(properties.mass()) + " kg") +
         field("Centre of mass", center_text(properties, noise)) +
         field("Volume", rounded(volume) + " m³") +
         field("Surface area", rounded(surface_area) + " m²") +
         field("Size", joined(bounds.sizes(), " × ") + " m");
}

std::string principal_block(const PrincipalInertia& principal, double noise) {
  const TextRows moments = number_rows(principal.moments);
  TextRows rows = number_rows(principal.axes.transpose().unaryExpr(
      [&](double value) { return unless_noise(value, noise); }));
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].insert(rows[i].begin(), {moments[i].front(), "about"});
  return block("Principal moments (kg·m²) and their axes", rows);
}

std::string mass_matrix_block(const MassProperties& properties, const Matrix3& tensor) {
  Matrix6 matrix = properties.mass_matrix();
  matrix.bottomRightCorner<3, 3>() = tensor;
  const std::string_view title = "Mass matrix (kg and kg·m², linear part first)";
  const TextRows rows = number_rows(matrix);
  const std::string table = aligned_table(rows, block_indent);
  for (std::size_t start = 0; start < table.size(); start = table.find('\n', start) + 1) {
    if (table.find('\n', start) - start > page_width)
      return block(title, {{"diag(m, m, m, I), with the mass m and the tensor I above"}});
  }
  return block(title, rows);
}

std::string answer_blocks(const Answer& answer, double noise) {
  const Query& query = answer.query;
  const std::string point =
      query.about ? point_text(*query.about, 15) + " m" : "the centre of mass";
  std::string text;
  if (answer.inertia_about) {
    text += block("Inertia tensor about " + point + " (kg·m²)",
                  number_rows(tensor_without_noise(*answer.inertia_about, noise)));
  }
  if (query.axis && answer.moment_about_axis) {
    text += block("Moment about the axis " + point_text(*query.axis) + " through " + point,
                  {{rounded(*answer.moment_about_axis) + " kg·m²"}});
  }
  return text;
}

std::string inertia_blocks(const MassProperties& properties, const Answer& answer, double noise) {
  const Matrix3 tensor = tensor_without_noise(properties.inertia_about_center(), noise);
  return block("Inertia tensor about the centre of mass (kg·m², Ixy = -∫xy dm)",
               number_rows(tensor)) +
         principal_block(properties.principal(), noise) + mass_matrix_block(properties, tensor) +
         answer_blocks(answer, noise);
}

std::string parts_block(const std::vector<Part>& parts, double noise) {
  if (parts.empty()) return "";
  TextRows rows{{"Share", "Mass (kg)", "Triangles", "Centre of mass"}};
  const bool named =
      std::any_of(parts.begin(), parts.end(), [](const Part& part) { return !part.name.empty(); });
  if (named) rows.back().insert(rows.back().begin(), "Name");
  for (const Part& part : parts) {
    rows.push_back({rounded(100 * part.share, 4) + '%', rounded(part.properties.mass()),
                    std::to_string(part.triangles), center_text(part.properties, noise)});
    if (named) rows.back().insert(rows.back().begin(), printable(part.name));
  }
  return block("Parts, each on its own", rows);
}

std::string stand_in_block(std::string_view name, const std::optional<StandIn>& shape,
                           const Analysis& analysis, double noise) {
  if (!shape) return "";
  const MassProperties& properties = shape->properties;
  const Vector3 ratios =
      properties.principal().moments.cwiseQuotient(analysis.properties.principal().moments);
  return block(name, {{"Mass", rounded(properties.mass()) + " kg"},
                      {"Centre of mass", center_text(properties, noise)},
                      {"Volume", fmt::format("{} m³, {} times the mesh's", rounded(shape->volume),
                                             rounded(shape->volume / analysis.volume, 4))},
                      {"Principal moments", joined(ratios, ", ", 4) + " times the mesh's"},
                      {"Inertia tensor", "(kg·m²)"}}) +
         aligned_table(number_rows(tensor_without_noise(properties.inertia_about_center(), noise)),
                       block_indent + 2);
}

std::vector<std::string> verification_row(const ShapeVerification& shape) {
  constexpr int digits = 10;
  return {shape.primitive.shape(),
          rounded(shape.table.properties.inertia_about_center()(0, 0), digits),
          rounded(shape.integrated.properties.inertia_about_center()(0, 0), digits),
          rounded_up(shape.error),
          shape.order ? rounded(*shape.order, 3) : "-",
          shape.refinements.empty() ? "-" : rounded_up(shape.refinements.back().error),
          fmt::format("{} ({}, ±{})", rounded(shape.cross_check.inertia_about_center(0, 0), 5),
                      verdict_of(shape.cross_check), rounded_up(shape.cross_check.standard_error)),
          shape.passed ? "passed" : "FAILED"};
}

}  // namespace

std::string to_text(const MeshResult& result, OptionSpelling spelling) {
  const Analysis& analysis = result.analysis;
  const double noise = std::min(analysis.relative_error, largest_noise);
  std::string text = result.file.empty() ? "" : printable(result.file) + '\n';
  text += amounts_text(analysis.properties, analysis.volume, analysis.surface_area, analysis.bounds,
                       noise);
  if (analysis.components.empty()) {
    text += density_field(analysis.density, analysis.density_assumed, spelling);
    text += unit_field(analysis.units, analysis.units_assumed, spelling);
  } else {
    text += assembly_fields(analysis);
  }
  text += inertia_blocks(analysis.properties, result.answer, noise);
  text += components_block(analysis);
  text += parts_block(analysis.parts, noise);
  text += stand_in_block("Convex hull", analysis.hull, analysis, noise);
  text += stand_in_block("Bounding box", analysis.box, analysis, noise) + '\n';
  return text + trust_fields(analysis, spelling);
}

std::string to_text(const Failure& failure) {
  return printable(failure.file) + '\n' + field("No result", printable(failure.message));
}

std::string to_text(const PrimitiveResult& result, OptionSpelling spelling) {
  const Primitive& primitive = result.primitive;
  std::string text = primitive_title(primitive) + '\n';
  text += amounts_text(result.properties, primitive.volume(), primitive.surface_area(),
                       primitive.bounds(), closed_form_noise);
  if (result.density) text += density_field(*result.density, result.density_assumed, spelling);
  return text + inertia_blocks(result.properties, result.answer, closed_form_noise);
}

std::string to_text(std::span<const ShapeVerification> shapes) {
  TextRows rows{{"Shape", "Table Ixx", "Integrated Ixx", "Error", "Order", "Last mesh",
                 "Monte Carlo Ixx", "Result"}};
  std::size_t passed = 0;
  for (const ShapeVerification& shape : shapes) {
    rows.push_back(verification_row(shape));
    passed += shape.passed ? 1 : 0;
  }
  const std::string_view legend =
      "Ixx is in kg·m². Error is the largest relative difference in volume, mass, centre and "
      "tensor. Where an order of convergence is given, the integral is extrapolated from ever "
      "finer meshes, and the last of them still has the error shown. Monte Carlo samples that "
      "mesh and is compared with its integral; ± is the relative standard error.";
  return fmt::format("{}\n{}\n\n{} of {} shapes passed.\n", aligned_table(rows),
                     wrapped(legend, 0, page_width), passed, shapes.size());
}

std::string to_text(std::span<const NamedMaterial> table) {
  std::vector<std::string_view> sources;
  TextRows rows{{"Material", "kg/m³", "Source", "Description"}};
  for (const NamedMaterial& material : table) {
    const auto index = std::find(sources.begin(), sources.end(), material.source) - sources.begin();
    if (index == std::ssize(sources)) sources.push_back(material.source);
    rows.push_back({std::string(material.name),
                    fmt::format("{:>5}", rounded(material.density.kg_per_m3)),
                    fmt::format("[{}]", index + 1), std::string(material.description)});
  }
  std::string text = aligned_table(rows) + '\n';
  for (std::size_t i = 0; i < sources.size(); ++i)
    text +=
        fmt::format("{:<5}{}\n", fmt::format("[{}]", i + 1), wrapped(sources[i], 5, page_width));
  return text;
}

}  // namespace inertia
