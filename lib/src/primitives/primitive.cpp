#include <inertia/primitive.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <inertia/error.hpp>

#include "core/material.hpp"
#include "core/suggest.hpp"
#include "core/tensor.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

// Within these, no volume or area leaves the range of a double.
constexpr double shortest_length = 1e-90;
constexpr double longest_length = 1e90;
constexpr double thin_mesh_thickness = 1e-3;

void check_dimension_names(const ShapeInfo& shape, const Primitive::Dimensions& dimensions) {
  std::vector<std::string> names;
  names.reserve(shape.dimensions.size());
  for (const DimensionInfo& dimension : shape.dimensions) names.emplace_back(dimension.name);
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("{}: the {} takes {}", cause, shape.name, fmt::join(names, ", ")));
  };
  for (const auto& [name, values] : dimensions) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      refuse(fmt::format("unknown dimension '{}'{}", name, did_you_mean(name, names)));
    }
  }
  for (const std::string& name : names) {
    if (!dimensions.contains(name)) refuse(fmt::format("missing dimension '{}'", name));
  }
}

void check_length(const ShapeInfo& shape, const DimensionInfo& dimension, double length) {
  if (length == 0 && dimension.may_be_zero) return;
  if (!std::isfinite(length) || length <= 0) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the {}'s {} must be {} and finite, not {}", shape.name, dimension.name,
                            dimension.may_be_zero ? "zero or more" : "positive", length));
  }
  if (length < shortest_length || length > longest_length) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the {}'s {} must be from {} to {} m, not {}", shape.name,
                            dimension.name, shortest_length, longest_length, length));
  }
}

Lengths checked_lengths(const ShapeInfo& shape, const Primitive::Dimensions& dimensions) {
  check_dimension_names(shape, dimensions);
  Lengths lengths;
  for (const DimensionInfo& dimension : shape.dimensions) {
    const std::vector<double>& values = dimensions.at(std::string(dimension.name));
    if (std::ssize(values) != dimension.count) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("the {}'s {} takes {} number{}, not {}", shape.name, dimension.name,
                              dimension.count, dimension.count == 1 ? "" : "s", values.size()));
    }
    for (const double length : values) {
      check_length(shape, dimension, length);
      lengths.push_back(length);
    }
  }
  return lengths;
}

ClosedForm closed_form_of(const Primitive& primitive) {
  const Shape& shape = find_shape(primitive.shape());
  return shape.closed_form(checked_lengths(shape.info, primitive.dimensions()));
}

}  // namespace

Primitive::Primitive(std::string_view shape, Dimensions dimensions)
    : shape_(find_shape(shape).info.name), dimensions_(std::move(dimensions)) {
  // Working the formulas out checks the dimensions.
  closed_form_of(*this);
}

Primitive Primitive::box(const Vector3& size) {
  return {"box", {{"size", {size.x(), size.y(), size.z()}}}};
}

Primitive Primitive::sphere(double radius) { return {"sphere", {{"radius", {radius}}}}; }

Primitive Primitive::cylinder(double radius, double height) {
  return {"cylinder", {{"radius", {radius}}, {"height", {height}}}};
}

Primitive Primitive::capsule(double radius, double height) {
  return {"capsule", {{"radius", {radius}}, {"height", {height}}}};
}

double Primitive::volume() const { return closed_form_of(*this).volume; }

double Primitive::surface_area() const { return closed_form_of(*this).area; }

Bounds Primitive::bounds() const {
  const Vector3 half = closed_form_of(*this).extent / 2;
  return {Vector3(Vector3::Zero() - half), half};
}

MassProperties Primitive::mass_properties(const Material& material) const {
  check_material(material);
  const auto* density = std::get_if<Density>(&material);
  if (density && find_shape(shape_).info.thin) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("a thin {} has no volume, so it needs a mass (`mass`)", shape_));
  }
  const ClosedForm form = closed_form_of(*this);
  const double mass = density ? density->kg_per_m3 * form.volume : std::get<Mass>(material).kg;
  const Matrix3 per_kilogram = inertia_of_spread(form.spread.asDiagonal());
  const auto in_range = [&](double moment) { return moment == 0 || std::isnormal(mass * moment); };
  if (!std::isnormal(mass) || !per_kilogram.diagonal().unaryExpr(in_range).all()) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the {}'s mass or inertia is past the range of a double", shape_));
  }
  return {mass, form.center_of_mass, mass * per_kilogram};
}

Mesh Primitive::mesh(int segments) const { return mesh_of(*this, {segments, thin_mesh_thickness}); }

Mesh mesh_of(const Primitive& primitive, const Meshing& meshing) {
  if (meshing.segments < fewest_segments || meshing.segments > most_segments) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("segments must be from {} to {}, not {}", fewest_segments,
                            most_segments, meshing.segments));
  }
  const Shape& shape = find_shape(primitive.shape());
  Mesh mesh = shape.mesh(checked_lengths(shape.info, primitive.dimensions()), meshing);
  mesh.units = Unit::metre;
  mesh.source = primitive.shape();
  return mesh;
}

}  // namespace inertia
