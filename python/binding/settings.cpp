#include "settings.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <inertia/density_field.hpp>

#include "analyze/up_axis.hpp"
#include "mass_model/options.hpp"

namespace inertia::python {
namespace {

template <class T>
std::optional<T> setting(const py::dict& given, const char* name) {
  if (!given.contains(name)) return std::nullopt;
  return given[name].cast<T>();
}

Density density_from(const py::handle& value) {
  return py::isinstance<py::float_>(value) ? Density{value.cast<double>()}
                                           : density_of(value.cast<std::string>());
}

void read_density_field(const py::handle& field, Options& options) {
  if (py::isinstance<py::bytes>(field)) {
    options.density_field = parse_density_field(field.cast<std::string>());
    return;
  }
  options.density_field = [field](const Vector3& point) {
    const py::gil_scoped_acquire held;
    return field(point.x(), point.y(), point.z()).cast<double>();
  };
  // More threads would only queue for the GIL.
  options.threads = 1;
}

}  // namespace

Settings read_settings(const py::dict& given) {
  const auto is_on = [&](const char* name) { return setting<bool>(given, name).value_or(false); };
  Options options{.scale = setting<Vector3>(given, "scale").value_or(Vector3::Ones()),
                  .exact = is_on("exact"),
                  .exact_overlap_test = is_on("strict"),
                  .cross_check = !is_on("no_check"),
                  .samples = setting<std::uint64_t>(given, "samples").value_or(0),
                  .seed = setting<std::uint64_t>(given, "seed").value_or(0),
                  .threads = setting<unsigned>(given, "threads").value_or(0),
                  .parts = is_on("parts"),
                  .hull = is_on("hull"),
                  .box = is_on("box"),
                  .shell = setting<double>(given, "shell"),
                  .wall = setting<double>(given, "wall"),
                  .infill = setting<double>(given, "infill").value_or(0)};
  for (const char* name : {"density", "material"}) {
    if (given.contains(name)) options.material = density_from(given[name]);
  }
  if (const auto mass = setting<double>(given, "mass")) options.material = Mass{*mass};
  if (const auto unit = setting<std::string>(given, "units")) options.units = parse_unit(*unit);
  if (const auto axis = setting<std::string>(given, "up")) options.up = parse_up_axis(*axis);
  if (setting<std::string>(given, "fill_rule") == "even-odd")
    options.fill_rule = FillRule::even_odd;
  options.tolerance = setting<double>(given, "tolerance").value_or(options.tolerance);
  if (given.contains("density_field")) read_density_field(given["density_field"], options);
  if (const auto parts = setting<py::dict>(given, "part")) {
    for (const auto& [name, density] : *parts)
      options.part_densities.push_back({name.cast<std::string>(), density_from(density)});
  }
  check_options(options);
  return {std::move(options),
          {setting<Vector3>(given, "about"), setting<Vector3>(given, "axis")},
          is_on("strict")};
}

}  // namespace inertia::python
