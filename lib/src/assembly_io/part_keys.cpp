#include "assembly_io/part_keys.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <fmt/core.h>

#include <inertia/orientation.hpp>
#include <inertia/stated.hpp>

#include "analyze/own_materials.hpp"

namespace inertia {
namespace {

constexpr std::size_t longest_name = 256;

Matrix3 read_tensor(const JsonValue& value) {
  std::vector<double> entries;
  if (value.is_array() && value.elements().size() == 3 && value.elements().front().is_array()) {
    for (const JsonValue& row : value.elements()) {
      for (const double entry : row.numbers(3, "as a row of the tensor", Quantity::inertia))
        entries.push_back(entry);
    }
  } else {
    entries = value.numbers(Quantity::inertia);
  }
  const auto tensor = stated_tensor(entries);
  if (!tensor) value.expected("three rows of three numbers, or [xx, yy, zz, xy, xz, yz]");
  return *tensor;
}

std::uint64_t read_whole_number(const JsonValue& value, const OptionInfo& option) {
  // Past this, a double does not hold every whole number.
  constexpr std::uint64_t most = std::uint64_t{1} << 53;
  const double number = value.number();
  if (number >= 0 && number <= most && number == std::floor(number))
    return static_cast<std::uint64_t>(number);
  Settings trial;
  if (!option.set(trial, most)) value.expected(option.expected);
  value.expected(fmt::format("a whole number from 0 to {}", most));
}

// One word may stand without a list.
std::vector<std::string> read_words(const JsonValue& value) {
  if (!value.is_array()) return {value.text()};
  std::vector<std::string> words;
  for (const JsonValue& entry : value.elements()) words.push_back(entry.text());
  return words;
}

OptionValue read_option_value(const JsonValue& value, const OptionInfo& option, OwnMaterials own) {
  switch (option.kind) {
    case OptionKind::flag:
      return value.truth();
    case OptionKind::word:
    case OptionKind::field:
      return value.text();
    case OptionKind::whole_number:
      return read_whole_number(value, option);
    case OptionKind::vector:
    case OptionKind::factors:
      return value.numbers(option.quantity);
    case OptionKind::number:
      if (option.quantity == Quantity::length && value.number(option.quantity) <= 0)
        value.expected("a positive number of metres");
      return value.number(option.quantity);
    case OptionKind::words:
      return read_words(value);
    case OptionKind::named_densities:
      break;
  }
  NamedDensities densities;
  for (const std::string& name : value.keys()) {
    const JsonValue entry = value.at(name);
    NamedDensities one{{name, 0.0}};
    if (entry.is_text()) {
      one.front().second =
          entry.blame([&] { return density_stated_as(entry.text(), own); }).kg_per_m3;
    } else {
      one.front().second = entry.number();
    }
    // Tried on its own, so that a fault is laid at its name.
    Settings trial;
    entry.blame([&] { option.set(trial, one); });
    densities.push_back(std::move(one.front()));
  }
  return densities;
}

// Reads the option's value from the part, and returns it once `settings` has taken it.
OptionValue set_from_key(const JsonValue& part, const OptionInfo& option, Settings& settings,
                         OwnMaterials own) {
  const JsonValue value = part.at(std::string(option.name));
  OptionValue given = read_option_value(value, option, own);
  if (value.blame([&] { return option.set(settings, given); })) return given;
  if (option.kind != OptionKind::word) value.expected(option.expected);
  // In JSON, words stand in quotes.
  std::string words(option.expected);
  if (const std::size_t at = words.find(" or "); at != std::string::npos)
    words.replace(at, 4, R"(" or ")");
  value.expected('"' + words + '"');
}

bool is_option_key(const OptionInfo& option, OptionScope scope) {
  return option.topic != OptionTopic::material &&
         (option.scope == scope || option.scope == OptionScope::mesh_or_primitive_part);
}

}  // namespace

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Keys material_keys() {
  Keys keys;
  for (const OptionInfo& option : option_table()) {
    if (option.topic == OptionTopic::material) keys.emplace_back(option.name);
  }
  std::ranges::sort(keys);
  return keys;
}

Keys option_keys(OptionScope scope) {
  Keys keys;
  for (const OptionInfo& option : option_table()) {
    if (is_option_key(option, scope)) keys.emplace_back(option.name);
  }
  return keys;
}

StatedOptions::StatedOptions(const JsonValue& part, OptionScope scope, OwnMaterials own) {
  part.one_of({"shell", "wall"});
  part.one_of({"density", "material", "density_field"});
  Settings settings;
  for (const OptionInfo& option : option_table()) {
    if (!is_option_key(option, scope) || !part.has(std::string(option.name))) continue;
    OptionValue value = set_from_key(part, option, settings, own);
    // So that the formula is not parsed again.
    if (option.kind == OptionKind::field) value = settings.options.density_field;
    values_.emplace_back(&option, std::move(value));
  }
  if (settings.options.print_settings && part.has("infill"))
    part.at("infill").blame([&] { check_settings(settings, {"infill"}); });
  if (const auto infill = part.find("infill")) {
    if (!settings.options.wall && !settings.options.print_settings) infill->refuse("needs 'wall'");
    const double fraction = infill->number(Quantity::fraction);
    if (fraction < 0 || fraction > 1) infill->expected("a fraction from 0 to 1");
  }
}

void StatedOptions::operator()(Options& options) const {
  Settings settings{std::move(options)};
  for (const auto& [option, value] : values_) option->set(settings, value);
  options = std::move(settings.options);
}

Pose read_pose(const JsonValue& part) {
  Pose pose{.position = part.vector_or_zero("position", Quantity::length)};
  if (const auto value = part.find("quaternion")) {
    const std::vector<double> q = value->numbers(4, "[w, x, y, z]");
    pose.rotation = Quaternion(q[0], q[1], q[2], q[3]);
    value->blame([&] { Orientation::from_quaternion(pose.rotation); });
  }
  return pose;
}

bool position_has_unit(const JsonValue& part) {
  const auto position = part.find("position");
  return position && std::ranges::all_of(position->elements(), [](const JsonValue& entry) {
           return entry.is_text() ? states_unit(entry.text()) : entry.number() == 0;
         });
}

std::string read_name(const JsonValue& part) {
  const auto value = part.find("name");
  if (!value) return "";
  std::string name = value->text();
  if (name.size() > longest_name)
    value->refuse(fmt::format("longer than the limit of {} bytes", longest_name));
  return name;
}

std::optional<Material> read_material(const JsonValue& part, OwnMaterials own) {
  const auto key = part.one_of(material_keys());
  if (!key) return std::nullopt;
  if (*key == "material") {
    const std::string name = part.at(*key).text();
    return part.at(*key).blame([&] { return density_among(name, own); });
  }
  Settings settings;
  set_from_key(part, *std::ranges::find(option_table(), *key, &OptionInfo::name), settings, own);
  return settings.options.material;
}

std::string read_material_name(const JsonValue& part) {
  return part.has("material") ? part.at("material").text() : "";
}

PartShape read_stated_values(const JsonValue& part, const Keys& common) {
  part.allow_keys(
      Keys{"mesh", "primitive", "parts", "assembly", "mass", "inertia", "center_of_mass"} + common,
      "a part with no shape");
  if (!part.has("mass")) part.refuse("give one of mesh, primitive, parts, assembly and mass");
  const PointMass point{std::get<Mass>(read_material(part, {}).value()).kg,
                        part.vector_or_zero("center_of_mass", Quantity::length)};
  const auto inertia = part.find("inertia");
  if (!inertia) return point;
  const Matrix3 tensor = read_tensor(*inertia);
  return inertia->blame([&] { return MassProperties(point.kg, point.center, tensor); });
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
