#include <inertia/results.hpp>

#include <cmath>
#include <utility>
#include <variant>

#include "core/density_range.hpp"

namespace inertia {

Answer answer_query(const Query& query, const MassProperties& properties) {
  Answer answer{.query = query};
  if (query.about) answer.inertia_about = properties.inertia_about(*query.about);
  if (query.axis) {
    answer.moment_about_axis = query.about ? properties.moment_about_axis(*query.axis, *query.about)
                                           : properties.moment_about_axis(*query.axis);
  }
  if (!answer.inertia_about.value_or(Matrix3::Zero()).allFinite() ||
      !std::isfinite(answer.moment_about_axis.value_or(0))) {
    throw Error(ErrorCode::out_of_range, "the inertia about that point is too large for a double");
  }
  return answer;
}

PrimitiveResult primitive_result(const Primitive& primitive,
                                 const std::optional<Material>& material, std::optional<Unit> units,
                                 const Query& query) {
  const Material applied = material.value_or(default_density);
  const MassProperties properties = primitive.mass_properties(applied);
  std::optional<double> density;
  if (const auto* given = std::get_if<Density>(&applied)) {
    density = given->kg_per_m3;
  } else if (primitive.volume() > 0) {
    density = properties.mass() / primitive.volume();
  }
  PrimitiveResult result{primitive, properties, density,
                         !material, units,      answer_query(query, properties)};
  const bool implied = std::holds_alternative<Mass>(applied);
  if (auto finding = density ? suspect_density(*density, implied) : std::nullopt)
    result.findings.push_back(std::move(*finding));
  return result;
}

Failure failure_of(const std::string& file, const Error& error) {
  const Error located(error.code(), error.cause(), error.file().empty() ? file : error.file(),
                      error.line());
  return {file, std::string(to_string(error.code())), located.what()};
}

}  // namespace inertia
