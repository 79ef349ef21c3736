#include "settings.hpp"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include <inertia/error.hpp>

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
  constexpr std::array<KindReader, 8> readers{{{"flag", value_as<bool>},
                                               {"word", value_as<std::string>},
                                               {"number", value_as<double>},
                                               {"whole_number", value_as<std::uint64_t>},
                                               {"vector", value_as<std::vector<double>>},
                                               {"factors", value_as<std::vector<double>>},
                                               {"field", field_from},
                                               {"named_densities", densities_from}}};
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

// For the cluster's command line.
void check_flags(const py::dict& given) try { read_settings(given); } catch (const Error& error) {
  throw Error(error.code(), respell_options(error.what(), OptionSpelling::command_line));
}

}  // namespace

Settings read_settings(const py::dict& given) {
  Settings settings;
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
  module.def("check_flags", check_flags);
}

}  // namespace inertia::python
