#include "write/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "write/failure.hpp"
#include "write/text_assembly.hpp"
#include "write/text_blocks.hpp"

namespace inertia {
namespace {

// An estimate's error limit can be some per cent, and a value that large is no rounding noise.
constexpr double largest_noise = 1e-9;
constexpr double closed_form_noise = 4 * std::numeric_limits<double>::epsilon();

// The numbers of one result.
class BodyText {
 public:
  BodyText(const ShownUnits& units, double noise)
      : units_(units), inertia_(units.inertia()), noise_(noise) {}

  std::string amounts(const MassProperties& properties, double volume, double surface_area,
                      const Bounds& bounds) const {
    return field("Mass", with_unit(properties.mass(), units_.mass)) +
           field("Centre of mass", center(properties)) +
           field("Volume", with_unit(volume, units_.volume())) +
           field("Surface area", with_unit(surface_area, units_.area())) +
           field("Size",
                 joined(bounds.sizes() / units_.length.size, " × ") + ' ' + units_.length.symbol);
  }

  std::string inertia(const MassProperties& properties, const Answer& answer) const {
    const Matrix3 shown = tensor(properties.inertia_about_center());
    return block("Inertia tensor about the centre of mass (" + inertia_.symbol + ", Ixy = -∫xy dm)",
                 number_rows(shown)) +
           principal(properties.principal()) + mass_matrix(properties, shown) + answers(answer);
  }

  std::string parts(const std::vector<Part>& list) const {
    if (list.empty()) return "";
    TextRows rows{{"Share", "Mass (" + units_.mass.symbol + ')', "Triangles", "Centre of mass"}};
    const bool named =
        std::any_of(list.begin(), list.end(), [](const Part& part) { return !part.name.empty(); });
    if (named) rows.back().insert(rows.back().begin(), "Name");
    for (const Part& part : list) {
      rows.push_back({rounded(100 * part.share, 4) + '%',
                      rounded(part.properties.mass() / units_.mass.size),
                      std::to_string(part.triangles), center(part.properties)});
      if (named) rows.back().insert(rows.back().begin(), printable(part.name));
    }
    return block("Parts, each on its own", rows);
  }

  std::string stand_in(std::string_view name, const std::optional<StandIn>& shape,
                       const Analysis& analysis) const {
    if (!shape) return "";
    const MassProperties& properties = shape->properties;
    const Vector3 ratios =
        properties.principal().moments.cwiseQuotient(analysis.properties.principal().moments);
    return block(name, {{"Mass", with_unit(properties.mass(), units_.mass)},
                        {"Centre of mass", center(properties)},
                        {"Volume", fmt::format("{}, {} times the mesh's",
                                               with_unit(shape->volume, units_.volume()),
                                               rounded(shape->volume / analysis.volume, 4))},
                        {"Principal moments", joined(ratios, ", ", 4) + " times the mesh's"},
                        {"Inertia tensor", '(' + inertia_.symbol + ')'}}) +
           aligned_table(number_rows(tensor(properties.inertia_about_center())), block_indent + 2);
  }

 private:
  Matrix3 tensor(const Matrix3& value) const {
    return tensor_without_noise(value, noise_) / inertia_.size;
  }

  std::string point(const Vector3& value, int digits) const {
    return point_text(value / units_.length.size, digits) + ' ' + units_.length.symbol;
  }

  // Far from the origin it takes more digits to place the centre within the body.
  std::string center(const MassProperties& properties) const {
    const double gyration =
        std::sqrt(properties.inertia_about_center().trace() / 2) / std::sqrt(properties.mass());
    const Vector3 place = properties.center_of_mass().unaryExpr(
        [&](double value) { return unless_noise(value, noise_ * gyration); });
    const double distance = place.cwiseAbs().maxCoeff();
    const double extra = distance > gyration ? std::min(std::log10(distance / gyration), 9.0) : 0;
    return point(place, shown_digits + static_cast<int>(extra));
  }

  std::string principal(const PrincipalInertia& form) const {
    const TextRows moments = number_rows(form.moments / inertia_.size);
    TextRows rows = number_rows(
        form.axes.transpose().unaryExpr([&](double value) { return unless_noise(value, noise_); }));
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i].insert(rows[i].begin(), {moments[i].front(), "about"});
    return block("Principal moments (" + inertia_.symbol + ") and their axes", rows);
  }

  std::string mass_matrix(const MassProperties& properties, const Matrix3& shown) const {
    Matrix6 matrix = properties.mass_matrix() / units_.mass.size;
    matrix.bottomRightCorner<3, 3>() = shown;
    const std::string title = mass_matrix_title(units_);
    const TextRows rows = number_rows(matrix);
    const std::string table = aligned_table(rows, block_indent);
    for (std::size_t start = 0; start < table.size(); start = table.find('\n', start) + 1) {
      if (table.find('\n', start) - start > page_width)
        return block(title, {{"diag(m, m, m, I), with the mass m and the tensor I above"}});
    }
    return block(title, rows);
  }

  std::string answers(const Answer& answer) const {
    const Query& query = answer.query;
    const std::string place = query.about ? point(*query.about, 15) : "the centre of mass";
    std::string text;
    if (answer.inertia_about) {
      text += block("Inertia tensor about " + place + " (" + inertia_.symbol + ')',
                    number_rows(tensor(*answer.inertia_about)));
    }
    if (query.axis && answer.moment_about_axis) {
      text += block("Moment about the axis " + point_text(*query.axis) + " through " + place,
                    {{with_unit(*answer.moment_about_axis, inertia_)}});
    }
    return text;
  }

  const ShownUnits& units_;
  ShownUnit inertia_;
  double noise_;
};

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

std::string to_text(const MeshResult& result, const Style& style) {
  const Analysis& analysis = result.analysis;
  const BodyText body(style.units, std::min(analysis.relative_error, largest_noise));
  const std::string title = title_of(result.file, analysis.body);
  std::string text = title.empty() ? "" : printable(title) + '\n';
  text +=
      body.amounts(analysis.properties, analysis.volume, analysis.surface_area, analysis.bounds);
  if (analysis.components.empty()) {
    text += density_field(analysis.density, analysis.density_assumed, style);
    text += unit_field(analysis.units, analysis.units_assumed, style.spelling);
  } else {
    text += assembly_fields(analysis, style.units);
  }
  text += body.inertia(analysis.properties, result.answer);
  text += components_block(analysis, style.units);
  text += body.parts(analysis.parts);
  text += body.stand_in("Convex hull", analysis.hull, analysis);
  text += body.stand_in("Bounding box", analysis.box, analysis) + '\n';
  return text + trust_fields(analysis, style);
}

std::string to_text(const Failure& failure) {
  // A quoted line with a caret under it is left to the message on standard error.
  const std::string_view message = failure.message;
  const std::size_t end = message.ends_with(" ^") ? message.find("\n  ") : message.size();
  return printable(title_of(failure.file, failure.body)) + '\n' +
         field("No result", printable(message.substr(0, end)));
}

std::string to_text(const PrimitiveResult& result, const Style& style) {
  const Primitive& primitive = result.primitive;
  const BodyText body(style.units, closed_form_noise);
  std::string text = primitive_title(primitive, style.units) + '\n';
  text += body.amounts(result.properties, primitive.volume(), primitive.surface_area(),
                       primitive.bounds());
  if (result.density) text += density_field(*result.density, result.density_assumed, style);
  return text + finding_fields(result.findings, style.spelling) +
         body.inertia(result.properties, result.answer);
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

std::string to_text(std::span<const NamedMaterial> table, const ShownUnits& units) {
  std::vector<std::string_view> sources;
  TextRows rows{{"Material", units.density.symbol, "Source", "Description"}};
  for (const NamedMaterial& material : table) {
    const auto index = std::find(sources.begin(), sources.end(), material.source) - sources.begin();
    if (index == std::ssize(sources)) sources.push_back(material.source);
    rows.push_back({printable(material.name),
                    fmt::format("{:>5}", rounded(material.density.kg_per_m3 / units.density.size)),
                    fmt::format("[{}]", index + 1), printable(material.description)});
  }
  std::string text = aligned_table(rows) + '\n';
  for (std::size_t i = 0; i < sources.size(); ++i)
    text += fmt::format("{:<5}{}\n", fmt::format("[{}]", i + 1),
                        wrapped(printable(sources[i]), 5, page_width));
  return text;
}

}  // namespace inertia
