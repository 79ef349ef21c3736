#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>

#include <fmt/core.h>

#include "core/utf8.hpp"
#include "write/json_values.hpp"
#include "write/motion.hpp"

namespace inertia {
namespace {

template <class T>
Json value_or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json with_utf8_texts(const Json& value) {
  if (value.is_string()) return as_utf8(value.get_ref<const std::string&>());
  if (!value.is_structured()) return value;
  Json copy = value.is_array() ? Json::array() : Json::object();
  for (const auto& entry : value.items()) {
    if (value.is_array()) {
      copy.push_back(with_utf8_texts(entry.value()));
    } else {
      copy[as_utf8(entry.key())] = with_utf8_texts(entry.value());
    }
  }
  return copy;
}

Json json_cross_check(const std::optional<CrossCheck>& check) {
  if (!check) return nullptr;
  return {{"volume", json_number(check->volume)},
          {"center_of_mass", json_vector(check->center_of_mass)},
          {"inertia", json_matrix(check->inertia_about_center)},
          {"standard_error", json_number(check->standard_error)},
          {"samples", check->samples},
          {"agrees", value_or_null(check->agrees)}};
}

Json json_dimensions(const Primitive& primitive) {
  Json object = Json::object();
  for (const auto& [name, values] : primitive.dimensions()) {
    Json array = Json::array();
    for (const double value : values) array.push_back(json_number(value));
    object[name] = array.size() == 1 ? array.front() : array;
  }
  return object;
}

void add_distribution(Json& object, const MassProperties& properties, const Answer& answer) {
  object["center_of_mass"] = json_vector(properties.center_of_mass());
  object["inertia"] = json_matrix(properties.inertia_about_center());
  object["principal_moments"] = json_vector(properties.principal().moments);
  object["principal_axes"] = json_matrix(properties.principal().axes);
  object["principal_quaternion"] = json_vector(scalar_first(properties.principal_quaternion()));
  object["mass_matrix"] = json_matrix(properties.mass_matrix());
  if (answer.inertia_about) object["inertia_about"] = json_matrix(*answer.inertia_about);
  if (answer.moment_about_axis)
    object["moment_about_axis"] = json_number(*answer.moment_about_axis);
}

template <class Body>
Json json_body(const Body& body) {
  return {{"volume", body.volume},
          {"mass", body.properties.mass()},
          {"center_of_mass", json_vector(body.properties.center_of_mass())},
          {"inertia", json_matrix(body.properties.inertia_about_center())}};
}

Json json_part(const Part& part) {
  Json object = json_body(part);
  object["share"] = part.share;
  object["triangles"] = part.triangles;
  object["bounds"] = json_bounds(part.bounds);
  object["density"] = part.properties.mass() / part.volume;
  if (!part.name.empty()) object["name"] = part.name;
  return object;
}

Json json_component(const Component& part) {
  Json object{{"name", part.name}, {"subtract", part.subtracted}};
  if (!part.file.empty()) object["file"] = part.file;
  object.update(json_body(part));
  object["share"] = json_number(part.volume_share);
  object["triangles"] = part.triangles;
  object["bounds"] = json_bounds(part.bounds);
  object["density"] = part.volume > 0 ? Json(part.properties.mass() / part.volume) : Json();
  object["status"] = to_string(part.status);
  object["density_assumed"] = part.density_assumed;
  object["mass_share"] = json_number(part.mass_share);
  object["inertia_share"] = json_number(part.inertia_share);
  object["inertia_contribution"] = json_matrix(part.inertia_contribution);
  for (const Component& inner : part.components) object["parts"].push_back(json_component(inner));
  return object;
}

Json json_verification(const ShapeVerification& shape) {
  Json refinements = Json::array();
  for (const Refinement& mesh : shape.refinements)
    refinements.push_back({{"triangles", mesh.triangles}, {"error", json_number(mesh.error)}});
  return {{"dimensions", json_dimensions(shape.primitive)},
          {"table", json_body(shape.table)},
          {"integrated", json_body(shape.integrated)},
          {"error", json_number(shape.error)},
          {"tolerance", shape.tolerance},
          {"order", value_or_null(shape.order)},
          {"refinements", refinements},
          {"cross_check", json_cross_check(shape.cross_check)},
          {"passed", shape.passed}};
}

void append_member(std::string& line, std::string_view key,
                   const Eigen::Ref<const Eigen::VectorXd>& values) {
  line.append("\"").append(key).append("\":[");
  for (const double value : values) fmt::format_to(std::back_inserter(line), "{},", value + 0.0);
  line.back() = ']';
  line += ',';
}

}  // namespace

Json json_number(double value, Wholes wholes) {
  constexpr double least_with_exponent = 1e16;
  if (wholes == Wholes::bare && std::abs(value) < least_with_exponent && std::trunc(value) == value)
    return static_cast<std::int64_t>(value);
  // Adding zero turns -0.0 into 0.0.
  return value + 0.0;
}

Json json_vector(const Eigen::VectorXd& vector, Wholes wholes) {
  Json array = Json::array();
  for (const double value : vector) array.push_back(json_number(value, wholes));
  return array;
}

Json json_matrix(const Eigen::MatrixXd& matrix, Wholes wholes) {
  Json rows = Json::array();
  for (Eigen::Index i = 0; i < matrix.rows(); ++i)
    rows.push_back(json_vector(matrix.row(i), wholes));
  return rows;
}

Json json_bounds(const Bounds& bounds) {
  return Json::array({json_vector(bounds.min()), json_vector(bounds.max())});
}

Json json_findings(std::span<const Finding> findings, OptionSpelling spelling) {
  Json array = Json::array();
  for (const Finding& finding : findings) {
    Json places = Json::array();
    for (const Bounds& place : finding.places) places.push_back(json_bounds(place));
    array.push_back({{"code", finding.code},
                     {"message", respell_options(finding.message, spelling)},
                     {"count", finding.count > 0 ? Json(finding.count) : Json()},
                     {"size", value_or_null(finding.size)},
                     {"places", std::move(places)},
                     {"effect", value_or_null(finding.effect)}});
  }
  return array;
}

std::string json_text(const Json& value) try {
  return value.dump();
} catch (const Json::type_error&) {
  return with_utf8_texts(value).dump();
}

Json json_of(const MeshResult& result, OptionSpelling spelling) {
  const Analysis& analysis = result.analysis;
  Json object{{"schema", json_schema}, {"file", result.file}};
  if (analysis.body) object["body"] = *analysis.body;
  object.update(Json{{"status", to_string(analysis.status)},
                     {"volume", analysis.volume},
                     {"surface_area", analysis.surface_area},
                     {"mass", analysis.properties.mass()},
                     {"density", analysis.volume > 0 ? Json(analysis.density) : Json()},
                     {"density_assumed", analysis.density_assumed},
                     {"triangles", analysis.triangles},
                     {"units", to_string(analysis.units)},
                     {"units_assumed", analysis.units_assumed},
                     {"bounds", json_bounds(analysis.bounds)}});
  add_distribution(object, analysis.properties, result.answer);
  object["relative_error"] = json_number(analysis.relative_error);
  if (analysis.mass_range) object["mass_range"] = *analysis.mass_range;
  object["overlap_test"] = to_string(analysis.overlap_test);
  if (analysis.true_surfaces) object["true_surfaces"] = true;
  object["cross_check"] = json_cross_check(analysis.cross_check);
  object["findings"] = json_findings(analysis.findings, spelling);
  for (const Part& part : analysis.parts) object["parts"].push_back(json_part(part));
  for (const Component& part : analysis.components) object["parts"].push_back(json_component(part));
  if (analysis.hull) object["hull"] = json_body(*analysis.hull);
  if (analysis.box) object["box"] = json_body(*analysis.box);
  return object;
}

Json json_of(const Failure& failure) {
  Json object{{"schema", json_schema}, {"file", failure.file}};
  if (failure.body) object["body"] = *failure.body;
  object["error"] = {{"code", failure.code}, {"message", failure.message}};
  return object;
}

Json json_of(const PrimitiveResult& result) {
  const Primitive& primitive = result.primitive;
  Json object{{"schema", json_schema},
              {"shape", primitive.shape()},
              {"dimensions", json_dimensions(primitive)},
              {"status", to_string(Status::exact)},
              {"volume", primitive.volume()},
              {"surface_area", primitive.surface_area()},
              {"mass", result.properties.mass()},
              {"density", value_or_null(result.density)},
              {"density_assumed", result.density_assumed},
              {"units", to_string(result.units.value_or(Unit::metre))},
              {"units_assumed", !result.units},
              {"bounds", json_bounds(primitive.bounds())}};
  add_distribution(object, result.properties, result.answer);
  object["findings"] = json_findings(result.findings, OptionSpelling::library);
  return object;
}

Json json_of(std::span<const ShapeVerification> shapes) {
  Json rows = Json::object();
  for (const ShapeVerification& shape : shapes)
    rows[shape.primitive.shape()] = json_verification(shape);
  return {{"schema", json_schema}, {"shapes", rows}};
}

Json json_of(std::span<const NamedMaterial> table) {
  Json rows = Json::object();
  for (const NamedMaterial& material : table) {
    rows[std::string(material.name)] = {{"density", material.density.kg_per_m3},
                                        {"description", material.description},
                                        {"source", material.source}};
  }
  return {{"schema", json_schema}, {"materials", rows}};
}

Json json_of(const BodyResult& result, OptionSpelling spelling) {
  Json object{{"schema", json_schema}};
  if (const auto& mesh = result.source.mesh) {
    object["file"] = mesh->file;
    object["status"] = to_string(mesh->analysis.status);
    object["relative_error"] = json_number(mesh->analysis.relative_error);
    object["findings"] = json_findings(mesh->analysis.findings, spelling);
  }
  object["density_assumed"] = result.source.density_assumed;
  object["frame"] = to_string(result.frame);
  object["quaternion"] = json_vector(scalar_first(result.orientation));
  object["mass_matrix"] = json_matrix(result.mass_matrix);
  object["inverse_mass_matrix"] = json_matrix(result.inverse_mass_matrix);
  object["velocity"] = json_vector(result.velocity);
  object["momentum"] = json_vector(result.momentum);
  object["kinetic_energy"] = json_number(result.kinetic_energy);
  if (result.contact) {
    object["contact"] = {{"jacobian", json_vector(result.contact->jacobian)},
                         {"effective_mass", result.contact->effective_mass}};
  }
  return object;
}

// Written directly: it holds only numbers, and a tree for each frame would more than double the
// time of a simulation.
std::string json_line(const Snapshot& snapshot) {
  std::string line = fmt::format(R"({{"time":{},"bodies":[)", snapshot.time);
  for (const SceneBody& entry : snapshot.bodies) {
    const RigidBody& body = entry.body;
    line += line.back() == '[' ? "{" : ",{";
    append_member(line, "position", body.position());
    append_member(line, "quaternion", scalar_first(body.orientation().quaternion()));
    append_member(line, "center_of_mass", body.center_of_mass());
    append_member(line, "velocity", body.velocity());
    append_member(line, "angular_velocity", body.angular_velocity());
    append_member(line, "angular_momentum", body.angular_momentum());
    line += fmt::format(R"("kinetic_energy":{}}})", body.kinetic_energy() + 0.0);
  }
  return line + "]}\n";
}

}  // namespace inertia
