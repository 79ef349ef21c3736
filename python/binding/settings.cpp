#include "settings.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/material_file.hpp>

namespace inertia::python {
namespace {

template <class Value>
OptionValue value_as(const py::handle& value) {
  return value.cast<Value>();
}

OptionValue field_from(const py::handle& field) {
  if (py::isinstance<py::bytes>(field)) return field.cast<std::string>();
  return DensityField([field](const Vector3& point) {
    const py::gil_scoped_acquire held;
    return field(point.x(), point.y(), point.z()).cast<double>();
  });
}

OptionValue densities_from(const py::handle& by_name) {
  return py::list(by_name.attr("items")()).cast<NamedDensities>();
}

struct KindReader {
  const char* name;
  OptionValue (*read)(const py::handle&);
};

KindReader reader_of(OptionKind kind) {
  // In the order of the enumerators.
  constexpr std::array<KindReader, 9> readers{{{"flag", value_as<bool>},
                                               {"word", value_as<std::string>},
                                               {"number", value_as<double>},
                                               {"whole_number", value_as<std::uint64_t>},
                                               {"vector", value_as<std::vector<double>>},
                                               {"factors", value_as<std::vector<double>>},
                                               {"field", field_from},
                                               {"named_densities", densities_from},
                                               {"words", value_as<std::vector<std::string>>}}};
  return readers.at(static_cast<std::size_t>(kind));
}

[[noreturn]] void refuse(const OptionInfo& option, py::object value) {
  if (py::isinstance<py::bytes>(value)) value = decoded(value.cast<std::string>());
  throw Error(ErrorCode::invalid_argument, '`' + std::string(option.name) + "` must be " +
                                               std::string(option.expected) + ", not " +
                                               std::string(py::repr(value)));
}

std::vector<std::pair<std::string_view, const char*>> option_kinds() {
  std::vector<std::pair<std::string_view, const char*>> kinds;
  for (const OptionInfo& option : option_table())
    kinds.emplace_back(option.name, reader_of(option.kind).name);
  return kinds;
}

// In the order of the enumerators.
constexpr auto quantity_names = std::to_array<std::string_view>(
    {"none", "length", "mass", "density", "fraction", "angle", "time", "speed", "angular_speed",
     "acceleration", "force", "torque", "impulse", "inertia"});

std::map<std::string_view, std::string_view> option_quantities() {
  std::map<std::string_view, std::string_view> quantities;
  for (const OptionInfo& option : option_table())
    quantities[option.name] = quantity_names.at(static_cast<std::size_t>(option.quantity));
  return quantities;
}

double read_quantity(const std::string& text, std::string_view quantity, const std::string& name,
                     const std::string& length_unit) {
  const Unit unit = parse_unit(length_unit);
  const auto index = std::ranges::find(quantity_names, quantity) - quantity_names.begin();
  try {
    return parse_quantity(text, static_cast<Quantity>(index), unit);
  } catch (const Error& error) {
    throw Error(error.code(), name + ' ' + error.cause());
  }
}

// For the cluster's command line.
void check_flags(const py::dict& given) try { read_settings(given); } catch (const Error& error) {
  throw Error(error.code(), respell_options(error.what(), OptionSpelling::command_line));
}

}  // namespace

ShownUnits read_shown_units(const py::dict& given) {
  return given.contains("show_units") ? parse_shown_units(given["show_units"].cast<std::string>())
                                      : ShownUnits();
}

Settings read_settings(const py::dict& given) {
  Settings settings;
  if (given.contains("materials"))
    settings.options.materials = read_materials(given["materials"].cast<std::string>());
  std::vector<std::string_view> names;
  bool calls_python = false;
  for (const OptionInfo& option : option_table()) {
    const py::str name = decoded(option.name);
    if (!given.contains(name)) continue;
    const OptionValue value = reader_of(option.kind).read(given[name]);
    if (!option.set(settings, value)) refuse(option, given[name]);
    calls_python = calls_python || std::holds_alternative<DensityField>(value);
    names.push_back(option.name);
  }
  // More threads would only queue for the GIL.
  if (calls_python) settings.options.threads = 1;
  check_settings(settings, names);
  return settings;
}

void bind_settings(py::module_& module) {
  module.def("option_kinds", option_kinds);
  module.def("option_quantities", option_quantities);
  module.def("parse_quantity", read_quantity);
  module.def("check_flags", check_flags);
}

}  // namespace inertia::python
