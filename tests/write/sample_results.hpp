#pragma once

#include <string>
#include <vector>

#include <inertia/write.hpp>

namespace inertia::test {

std::string as_text(const auto& value) { return render(value, {Format::text}); }
std::string as_json(const auto& value) { return render(value, {Format::json}); }
std::string as_csv(const auto& value) { return render(value, {Format::csv}); }

/// Made-up values, all different, so that a value under the wrong name shows.
inline MeshResult sample_result(const Query& query = {}) {
  Matrix3 tensor;
  tensor << 1875, 150, -200, 150, 1500, 30.5, -200, 30.5, 975;
  const Analysis analysis{
      .properties = MassProperties(2000, {1, -2, 3}, tensor),
      .status = Status::repaired,
      .relative_error = 1.21e-14,
      .volume = 4,
      .surface_area = 21,
      .density = 500,
      .triangles = 12,
      .units = Unit::millimetre,
      .bounds = Bounds(Vector3(-1, -4, 0), Vector3(5, 6, 7)),
      .cross_check = CrossCheck{4.5, Vector3(7, 8, 9), 2 * tensor, 0.002, 4096, true},
      .findings = {
          {"holes", "capped 2 holes", 2, 0.5, {Bounds(Vector3(0, 1, 2), Vector3(3, 4, 5))}, 0.25},
          {"overlap", "counted once"}}};
  return {"part.obj", analysis, answer_query(query, analysis.properties)};
}

inline PrimitiveResult sample_rod() {
  return primitive_result(Primitive("rod", {{"length", {2}}}), Mass{6}, std::nullopt, {});
}

inline std::vector<ShapeVerification> sample_failed_verification() {
  const MassProperties table(5, Vector3::Zero(), 2 * Matrix3::Identity());
  return {{.primitive = Primitive::sphere(1),
           .table = {4, table},
           .integrated = {3, table.with_mass(2.5)},
           .error = 0.5,
           .tolerance = 1e-8,
           .order = 1.5,
           .refinements = {{80, 0.75}},
           .cross_check = {.standard_error = 0.25, .agrees = false},
           .passed = false}};
}

}  // namespace inertia::test
