#include "assembly/part_keys.hpp"

#include <cmath>
#include <cstdint>

#include <fmt/core.h>

#include <inertia/density_field.hpp>
#include <inertia/orientation.hpp>

#include "analyze/up_axis.hpp"
#include "assembly/stated.hpp"
#include "core/material.hpp"
#include "mass_model/options.hpp"

namespace inertia {
namespace {

constexpr std::size_t longest_name = 256;

template <class Amount>
Amount read_amount(const JsonValue& value) {
  const Amount amount{value.number()};
  value.blame([&] { check_material(amount); });
  return amount;
}

Density read_material_name(const JsonValue& value) {
  const std::string name = value.text();
  return value.blame([&] { return density_of(name); });
}

Matrix3 read_tensor(const JsonValue& value) {
  std::vector<double> entries;
  if (value.is_array() && value.elements().size() == 3 && value.elements().front().is_array()) {
    for (const JsonValue& row : value.elements()) {
      for (const double entry : row.numbers(3, "as a row of the tensor")) entries.push_back(entry);
    }
  } else {
    entries = value.numbers();
  }
  const auto tensor = stated_tensor(entries);
  if (!tensor) value.expected("three rows of three numbers, or [xx, yy, zz, xy, xz, yz]");
  return *tensor;
}

std::uint64_t read_whole_number(const JsonValue& value, double least, double most) {
  const double number = value.number();
  if (number < least || number > most || number != std::floor(number))
    value.expected(fmt::format("a whole number from {:.0f} to {:.0f}", least, most));
  return static_cast<std::uint64_t>(number);
}

double read_thickness(const JsonValue& value) {
  if (value.number() <= 0) value.expected("a positive number of metres");
  return value.number();
}

}  // namespace

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Keys material_keys() { return {"density", "mass", "material"}; }

Keys distribution_keys() { return {"shell", "wall", "infill", "density_field", "tolerance"}; }

Keys mesh_keys() {
  return {"units", "scale", "fill_rule", "part", "exact", "samples", "seed", "no_check", "up"};
}

Pose read_pose(const JsonValue& part) {
  Pose pose{.position = part.vector_or_zero("position")};
  if (const auto value = part.find("quaternion")) {
    const std::vector<double> q = value->numbers(4, "[w, x, y, z]");
    pose.rotation = value->blame([&] {
      return Orientation::from_quaternion({q[0], q[1], q[2], q[3]}).quaternion();
    });
  }
  return pose;
}

std::string read_name(const JsonValue& part) {
  const auto value = part.find("name");
  if (!value) return "";
  std::string name = value->text();
  if (name.size() > longest_name)
    value->refuse(fmt::format("longer than the limit of {} bytes", longest_name));
  return name;
}

std::optional<Unit> read_units(const JsonValue& part) {
  const auto value = part.find("units");
  if (!value) return std::nullopt;
  const std::string symbol = value->text();
  return value->blame([&] { return parse_unit(symbol); });
}

std::optional<Material> read_material(const JsonValue& part) {
  const auto key = part.one_of(material_keys());
  if (!key) return std::nullopt;
  const JsonValue value = part.at(*key);
  if (key == "mass") return read_amount<Mass>(value);
  if (key == "density") return read_amount<Density>(value);
  return read_material_name(value);
}

MassProperties read_stated_values(const JsonValue& part) {
  const double mass = read_amount<Mass>(part.at("mass")).kg;
  const Vector3 center = part.vector_or_zero("center_of_mass");
  const auto stated = part.find("inertia");
  const Matrix3 tensor = stated ? read_tensor(*stated) : Matrix3(Matrix3::Zero());
  return stated.value_or(part).blame([&] { return MassProperties(mass, center, tensor); });
}

Options with_distribution_keys(const JsonValue& part, Options options) {
  part.one_of({"shell", "wall"});
  part.one_of({"density", "material", "density_field"});
  if (const auto value = part.find("shell")) options.shell = read_thickness(*value);
  if (const auto value = part.find("wall")) options.wall = read_thickness(*value);
  if (const auto value = part.find("infill")) {
    if (!options.wall) value->refuse("needs 'wall'");
    if (value->number() < 0 || value->number() > 1) value->expected("a fraction from 0 to 1");
    options.infill = value->number();
  }
  if (const auto value = part.find("density_field")) {
    const std::string formula = value->text();
    options.density_field = value->blame([&] { return parse_density_field(formula); });
  }
  if (const auto value = part.find("tolerance")) options.tolerance = value->number();
  part.blame([&] { check_options(options); });
  return options;
}

Options with_mesh_keys(const JsonValue& part, Options options) {
  if (const auto value = part.find("up")) {
    const std::string axis = value->text();
    options.up = value->blame([&] { return parse_up_axis(axis); });
  }
  if (const auto units = read_units(part)) options.units = units;
  if (const auto value = part.find("scale")) {
    const auto scale = stated_scale(value->numbers());
    if (!scale) value->expected("one factor or three, none of them zero");
    options.scale = *scale;
  }
  if (const auto rule = part.find("fill_rule")) {
    options.fill_rule =
        rule->choice({"nonzero", "even-odd"}) == 1 ? FillRule::even_odd : FillRule::nonzero;
  }
  if (const auto named = part.find("part")) {
    for (const std::string& name : named->keys()) {
      const JsonValue value = named->at(name);
      options.part_densities.push_back(
          {name, value.is_text() ? read_material_name(value) : read_amount<Density>(value)});
    }
  }
  options.exact |= part.truth_or_false("exact");
  if (part.truth_or_false("no_check")) options.cross_check = false;
  if (const auto value = part.find("samples")) options.samples = read_whole_number(*value, 1, 1e9);
  if (const auto value = part.find("seed")) options.seed = read_whole_number(*value, 0, 0x1p53);
  return options;
}

std::string fingerprint(const JsonValue& part, const Keys& keys) {
  std::string text;
  for (const std::string& key : keys) {
    if (const auto value = part.find(key)) text += key + value->written();
  }
  return text;
}

void check_schema(const JsonValue& root) {
  if (const auto schema = root.find("schema"); schema && schema->number() != 1)
    schema->expected("1, the only schema that this version reads");
}

}  // namespace inertia
