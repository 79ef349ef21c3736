#include <inertia/verify.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>
#include <string_view>

#include "core/error_measure.hpp"
#include "core/principal.hpp"
#include "core/tensor.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

// Multiples of four, so that every arc is cut into equal steps and the errors form a series in
// 1 / segments². Extrapolating from six meshes removes its first five terms.
constexpr std::array<int, 6> segment_counts{8, 12, 16, 24, 32, 48};
constexpr double polyhedron_tolerance = 1e-12;
constexpr double limit_tolerance = 1e-8;
constexpr double lowest_order = 1.9;

// No two lengths are equal or 1, since that would hide a swapped axis or a wrong power.
Primitive lopsided_sample(const ShapeInfo& shape) {
  const std::map<std::string_view, std::array<double, 3>> lengths{
      {"size", {0.6, 1.1, 1.9}}, {"radii", {0.9, 0.4, 1.3}}, {"radius", {0.7}},
      {"inner_radius", {0.45}},  {"top_radius", {0.3}},      {"tube_radius", {0.2}},
      {"height", {1.7}},         {"length", {2.3}},          {"edge", {0.8}}};
  Primitive::Dimensions dimensions;
  for (const DimensionInfo& dimension : shape.dimensions) {
    const auto values = std::span(lengths.at(dimension.name)).first(dimension.count);
    dimensions[std::string(dimension.name)].assign(values.begin(), values.end());
  }
  return {shape.name, dimensions};
}

BodyNumbers plain_numbers(double volume, const MassProperties& body) {
  return {volume, body.mass(), body.center_of_mass(), body.inertia_about_center()};
}

double squared_step(int segments) { return 1.0 / (segments * segments); }

// Richardson's extrapolation: the polynomial through the results, taken at a step of zero.
BodyValues extrapolate(std::span<const int> segments, const std::vector<BodyNumbers>& results) {
  // Summing differences leaves a value alone if all meshes share it.
  const BodyNumbers& finest = results.back();
  BodyNumbers limit = finest;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    double weight = 1;
    for (const int other : segments) {
      if (other != segments[i]) weight /= 1 - squared_step(segments[i]) / squared_step(other);
    }
    limit.volume += weight * (results[i].volume - finest.volume);
    limit.mass += weight * (results[i].mass - finest.mass);
    limit.center_of_mass += weight * (results[i].center_of_mass - finest.center_of_mass);
    limit.inertia_about_center +=
        weight * (results[i].inertia_about_center - finest.inertia_about_center);
  }
  // A thin shape lies on the border of the possible, and extrapolation can step over it.
  const PrincipalInertia principal = principal_inertia(limit.inertia_about_center);
  if (!why_impossible(principal.moments, 0).empty()) {
    limit.inertia_about_center = possible_tensor_near(principal);
  }
  return {std::max(0.0, limit.volume),
          {limit.mass, limit.center_of_mass, limit.inertia_about_center}};
}

std::optional<double> measured_order(std::span<const int> segments,
                                     const std::vector<Refinement>& refinements) {
  if (segments.size() < 2) return std::nullopt;
  const std::size_t last = segments.size() - 1;
  return std::log(refinements[last - 1].error / refinements[last].error) /
         std::log(static_cast<double>(segments[last]) / segments[last - 1]);
}

ShapeVerification verify_sample(const ShapeInfo& shape, const VerifyOptions& options) {
  const Primitive primitive = lopsided_sample(shape);
  const Material material = shape.thin ? Material(Mass{3}) : Material(default_density);
  return verify_against(primitive, {primitive.volume(), primitive.mass_properties(material)},
                        options);
}

}  // namespace

ShapeVerification verify_against(const Primitive& primitive, const BodyValues& table,
                                 const VerifyOptions& options) {
  const ShapeInfo& shape = find_shape(primitive.shape()).info;
  const bool is_limit = shape.curved || shape.thin;
  const auto segments = std::span(segment_counts).first(is_limit ? segment_counts.size() : 1);
  const BodyNumbers want = plain_numbers(table.volume, table.properties);
  const Material material =
      shape.thin ? Material(Mass{want.mass}) : Material(Density{want.mass / want.volume});

  std::vector<BodyNumbers> results;
  std::vector<Refinement> refinements;
  CrossCheck cross_check;
  for (const int count : segments) {
    // A thickness that falls with the squared step goes to zero in the same extrapolation.
    const Mesh mesh = mesh_of(primitive, {count, squared_step(count)});
    const Analysis analysis = analyze(mesh, {.material = material,
                                             .cross_check = count == segments.back(),
                                             .samples = options.samples,
                                             .seed = options.seed,
                                             .threads = options.threads});
    results.push_back(plain_numbers(analysis.volume, analysis.properties));
    refinements.push_back({analysis.triangles, error_of(results.back(), want)});
    if (analysis.cross_check) cross_check = *analysis.cross_check;
  }

  const BodyValues integrated = extrapolate(segments, results);
  const double error = error_of(plain_numbers(integrated.volume, integrated.properties), want);
  const double tolerance = is_limit ? limit_tolerance : polyhedron_tolerance;
  const std::optional<double> order = measured_order(segments, refinements);
  const bool passed =
      error <= tolerance && (!order || *order >= lowest_order) && cross_check.agrees.value_or(true);
  return {primitive, table, integrated, error, tolerance, order, refinements, cross_check, passed};
}

std::vector<ShapeVerification> verify_primitives(const VerifyOptions& options) {
  std::vector<const ShapeInfo*> shapes;
  for (const std::string& name : options.shapes) {
    const ShapeInfo* shape = &find_shape(name).info;
    if (std::find(shapes.begin(), shapes.end(), shape) == shapes.end()) shapes.push_back(shape);
  }
  if (shapes.empty()) {
    for (const ShapeInfo& shape : shape_catalog()) shapes.push_back(&shape);
  }
  std::vector<ShapeVerification> results;
  results.reserve(shapes.size());
  for (const ShapeInfo* shape : shapes) results.push_back(verify_sample(*shape, options));
  return results;
}

}  // namespace inertia
