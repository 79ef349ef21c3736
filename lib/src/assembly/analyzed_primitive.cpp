#include "assembly/analyzed_primitive.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "primitives/closed_forms.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

AnalyzedShape closed_form_shape(const Primitive& primitive, const Material& material) {
  double error = closed_form_error;
  // The rounding of a tube's radii counts against the thickness of its wall.
  if (const auto& sizes = primitive.dimensions(); sizes.contains("inner_radius"))
    error /= 1 - sizes.at("inner_radius").front() / sizes.at("radius").front();
  AnalyzedShape result = shape_of(primitive.mass_properties(material), primitive.volume(), error);
  result.surface_area = primitive.surface_area();
  return result;
}

// The area of a thin primitive counts both its sides.
AnalyzedShape thin_shell(const Primitive& primitive, double thickness) {
  const double area = primitive.surface_area() / 2;
  const double volume = area * thickness;
  AnalyzedShape result =
      shape_of(primitive.mass_properties(Mass{default_density.kg_per_m3 * volume}), volume,
               closed_form_error);
  result.surface_area = area;
  return result;
}

// Whether the points deeper than any wall form the same kind of shape, about the same centre.
bool has_similar_core(const std::string& shape) {
  constexpr std::array shapes{"box", "cube", "sphere", "cylinder", "capsule", "tube", "torus"};
  return std::find(shapes.begin(), shapes.end(), shape) != shapes.end();
}

// Empty where the wall fills the shape.
std::optional<Primitive> core_of(const Primitive& primitive, double wall) {
  Primitive::Dimensions sizes = primitive.dimensions();
  const std::string& shape = primitive.shape();
  for (auto& [name, lengths] : sizes) {
    if ((shape == "capsule" && name == "height") || (shape == "torus" && name == "radius"))
      continue;
    for (double& length : lengths) {
      if (name == "inner_radius") {
        if (length > 0) length += wall;
        continue;
      }
      length -= name.ends_with("radius") ? wall : 2 * wall;
      if (length <= 0) return std::nullopt;
    }
  }
  if (shape == "tube" && sizes["inner_radius"] >= sizes["radius"]) return std::nullopt;
  return Primitive(shape, sizes);
}

AnalyzedShape walled_shape(const Primitive& primitive, double wall, double infill) {
  AnalyzedShape whole = closed_form_shape(primitive, default_density);
  const std::optional<Primitive> core = core_of(primitive, wall);
  if (!core || infill == 1) return whole;
  AnalyzedShape air = denser(closed_form_shape(*core, default_density), 1 - infill);
  air.result.value.volume *= 1 - infill;
  const AnalyzedShape left =
      group_of({{std::make_shared<AnalyzedShape>(whole)},
                {.shape = std::make_shared<AnalyzedShape>(air), .subtracted = true}});
  AnalyzedShape result =
      shape_of(left.properties, left.result.value.volume, left.result.relative_error());
  result.surface_area = whole.surface_area;
  return result;
}

// Richardson extrapolation. The error of a mesh goes with the square of its segments' angle, so
// coarse = exact + 4e and fine = exact + e.
template <class Value>
Value beyond_meshes(const Value& coarse, const Value& fine) {
  return fine + (fine - coarse) / 3;
}

BodyNumbers limit_of_meshes(const Analysis& coarse, const Analysis& fine) {
  const MassProperties& a = coarse.properties;
  const MassProperties& b = fine.properties;
  return {beyond_meshes(coarse.volume, fine.volume), beyond_meshes(a.mass(), b.mass()),
          beyond_meshes(a.center_of_mass(), b.center_of_mass()),
          beyond_meshes(a.inertia_about_center(), b.inertia_about_center())};
}

// From three meshes. The step from the first two tells how far to trust that from the last two.
AnalyzedShape extrapolated_shape(const Primitive& primitive, Options options) {
  // The limit is made of several errors of this size.
  options.tolerance = std::max(options.tolerance / 4, 1e-6);
  const bool check = std::exchange(options.cross_check, false);
  const Analysis coarse = analyze(primitive.mesh(32), options);
  const Analysis middle = analyze(primitive.mesh(64), options);
  options.cross_check = check;
  Analysis fine = analyze(primitive.mesh(128), options);
  const BodyNumbers limit = limit_of_meshes(middle, fine);
  fine.relative_error = error_of(limit_of_meshes(coarse, middle), limit) +
                        (4 * fine.relative_error + middle.relative_error) / 3;
  fine.status = Status::estimated;
  fine.surface_area = beyond_meshes(middle.surface_area, fine.surface_area);
  fine.volume = limit.volume;
  fine.properties = {limit.mass, limit.center_of_mass, limit.inertia_about_center};
  return shape_of(fine);
}

}  // namespace

AnalyzedShape analyze_primitive(const Primitive& primitive, const Options& options) {
  const ShapeInfo& info = find_shape(primitive.shape()).info;
  if (!options.shell && !options.wall && !options.density_field)
    return closed_form_shape(primitive, info.thin ? Material(Mass{1}) : Material(default_density));
  if (info.thin) {
    if (options.shell && !options.density_field && primitive.surface_area() > 0)
      return thin_shell(primitive, *options.shell);
    throw Error(ErrorCode::invalid_argument, fmt::format("a thin {} takes no {}", info.name,
                                                         options.wall            ? "wall"
                                                         : options.density_field ? "density_field"
                                                                                 : "shell"));
  }
  if (options.wall && !options.skin && !options.density_field &&
      has_similar_core(primitive.shape()))
    return walled_shape(primitive, *options.wall, options.infill);
  if (info.curved) return extrapolated_shape(primitive, options);
  Analysis analysis = analyze(primitive.mesh(), options);
  analysis.relative_error += closed_form_error;
  return shape_of(analysis);
}

}  // namespace inertia
