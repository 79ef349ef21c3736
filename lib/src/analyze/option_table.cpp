#include <inertia/option_table.hpp>

#include <algorithm>

#include <fmt/core.h>

#include <inertia/density_field.hpp>
#include <inertia/error.hpp>

#include "analyze/own_materials.hpp"
#include "analyze/up_axis.hpp"
#include "core/material.hpp"
#include "mass_model/options.hpp"

namespace inertia {
namespace {

template <auto Field, bool WhenGiven = true>
bool set_flag(Settings& settings, const OptionValue& value) {
  if (std::get<bool>(value)) settings.options.*Field = WhenGiven;
  return true;
}

template <auto Field>
bool set_number(Settings& settings, const OptionValue& value) {
  settings.options.*Field = std::get<double>(value);
  return true;
}

template <class Whole, Whole Options::*Field, std::uint64_t Least, std::uint64_t Most>
bool set_whole_number(Settings& settings, const OptionValue& value) {
  const std::uint64_t number = std::get<std::uint64_t>(value);
  if (std::clamp(number, Least, Most) != number) return false;
  settings.options.*Field = static_cast<Whole>(number);
  return true;
}

template <auto Field, auto Parse>
bool set_word(Settings& settings, const OptionValue& value) {
  settings.options.*Field = Parse(std::get<std::string>(value));
  return true;
}

template <class Amount>
Amount checked_amount(double number) {
  check_material(Amount{number});
  return {number};
}

template <class Amount>
bool set_amount(Settings& settings, const OptionValue& value) {
  settings.options.material = checked_amount<Amount>(std::get<double>(value));
  return true;
}

template <auto Field, bool MayBeZero>
bool set_vector(Settings& settings, const OptionValue& value) {
  const auto& entries = std::get<std::vector<double>>(value);
  if (entries.size() != 3 || (!MayBeZero && Vector3(entries.data()).isZero(0))) return false;
  settings.*Field = Vector3(entries.data());
  return true;
}

bool set_material(Settings& settings, const OptionValue& value) {
  settings.options.material =
      density_among(std::get<std::string>(value), settings.options.materials);
  return true;
}

bool set_scale(Settings& settings, const OptionValue& value) {
  std::vector<double> factors = std::get<std::vector<double>>(value);
  if (factors.size() == 1) factors = {factors[0], factors[0], factors[0]};
  if (factors.size() != 3 || std::count(factors.begin(), factors.end(), 0.0) > 0) return false;
  settings.options.scale = Vector3(factors.data());
  return true;
}

bool set_skin(Settings& settings, const OptionValue& value) {
  const auto& given = std::get<std::vector<double>>(value);
  if (given.empty() || given.size() > 2 || std::ranges::min(given) < 0) return false;
  settings.options.skin = SkinThickness{given.front(), given.back()};
  return true;
}

bool set_build_direction(Settings& settings, const OptionValue& value) {
  Settings trial;
  if (!set_vector<&Settings::axis, false>(trial, value)) return false;
  settings.options.build_direction = trial.axis;
  return true;
}

bool set_fill_rule(Settings& settings, const OptionValue& value) {
  const auto& rule = std::get<std::string>(value);
  if (rule != "nonzero" && rule != "even-odd") return false;
  settings.options.fill_rule = rule == "nonzero" ? FillRule::nonzero : FillRule::even_odd;
  return true;
}

bool set_density_field(Settings& settings, const OptionValue& value) {
  const auto* formula = std::get_if<std::string>(&value);
  settings.options.density_field =
      formula ? parse_density_field(*formula) : std::get<DensityField>(value);
  return true;
}

bool set_part_densities(Settings& settings, const OptionValue& value) {
  for (const auto& [name, given] : std::get<NamedDensities>(value)) {
    const auto* material = std::get_if<std::string>(&given);
    settings.options.part_densities.push_back(
        {name, material ? density_stated_as(*material, settings.options.materials)
                        : checked_amount<Density>(std::get<double>(given))});
  }
  return true;
}

template <auto Field>
bool set_words(Settings& settings, const OptionValue& value) {
  const auto& words = std::get<std::vector<std::string>>(value);
  settings.options.*Field = words;
  return std::ranges::count(words, "") == 0;
}

std::vector<OptionInfo> make_option_table() {
  using Kind = OptionKind;
  using Topic = OptionTopic;
  using enum OptionScope;
  using enum Quantity;
  // clang-format off
  return {
    {"material", Topic::material, mesh_or_primitive_part, Kind::word, none, "NAME",
     "a name from the table of materials",
     set_material},
    {"density", Topic::material, mesh_or_primitive_part, Kind::number, density, "D",
     "in kg/m³, or with a unit: 1.24g/cm3",
     set_amount<Density>, "", {"mass", "material"}},
    {"mass", Topic::material, mesh_or_primitive_part, Kind::number, mass, "M",
     "the total in kg, or with a unit: 54g",
     set_amount<Mass>, "", {"material"}},

    {"shell", Topic::distribution, mesh_or_primitive_part, Kind::number, length, "T",
     "the surface itself, as a thin sheet T thick; it may be open",
     set_number<&Options::shell>},
    {"wall", Topic::distribution, mesh_or_primitive_part, Kind::number, length, "T",
     "a printed part: full density within T of the surface",
     set_number<&Options::wall>},
    {"infill", Topic::distribution, mesh_or_primitive_part, Kind::number, fraction, "F",
     "the fraction of full density inside the wall, as 0.2 or 20% (default: 0)",
     set_number<&Options::infill>},
    {"skin", Topic::distribution, mesh_or_primitive_part, Kind::factors, length, "TOP[,BOTTOM]",
     "with `wall`: the thickness of the full layers under faces that look up, and down",
     set_skin, "one thickness or two, none of them negative"},
    {"build_direction", Topic::distribution, mesh_or_primitive_part, Kind::vector, none, "X,Y,Z",
     "with `skin`: the way that the print grows (default: 0,0,1)",
     set_build_direction, "a direction of some length"},
    {"print_settings", Topic::distribution, mesh_part, Kind::flag, none, "",
     "take walls, skins, infill and density from a slicer's 3MF project",
     set_flag<&Options::print_settings>},
    {"part", Topic::distribution, mesh_part, Kind::named_densities, density, "NAME=MATERIAL",
     "a material or a density for the file's object, group or material NAME, which may be a "
     "pattern; may be repeated",
     set_part_densities},
    {"density_field", Topic::distribution, mesh_or_primitive_part, Kind::field, density, "EXPR",
     "kg/m³ as a formula of x, y, z, such as '1000+500*z'",
     set_density_field, "", {"density", "material"}},
    {"tolerance", Topic::distribution, mesh_or_primitive_part, Kind::number, fraction, "E",
     "the error limit to reach where it takes sampling (default: 1e-3)",
     set_number<&Options::tolerance>},

    {"units", Topic::coordinates, mesh_or_primitive_part, Kind::word, none, "UNIT",
     "m, cm, mm, um, in or ft (default: as stated, else m)",
     set_word<&Options::units, parse_unit>},
    {"scale", Topic::coordinates, mesh_part, Kind::factors, fraction, "S|SX,SY,SZ",
     "applied after the unit; a negative factor mirrors",
     set_scale, "one factor or three, none of them zero"},
    {"up", Topic::coordinates, mesh_part, Kind::word, none, "y|z",
     "first turn the model so that this axis is up",
     set_word<&Options::up, parse_up_axis>},

    {"only", Topic::objects, mesh_part, Kind::words, none, "GLOB",
     "keep only the objects, groups or nodes of this name, or pattern such as 'door*'; may be "
     "repeated",
     set_words<&Options::only>, "a name or a pattern"},
    {"exclude", Topic::objects, mesh_part, Kind::words, none, "GLOB",
     "leave out those of this name, or pattern such as 'UCX_*'; may be repeated",
     set_words<&Options::exclude>, "a name or a pattern"},

    {"about", Topic::query, no_part, Kind::vector, length, "X,Y,Z",
     "the tensor about this point, in metres or as 10mm,0,0",
     set_vector<&Settings::about, true>, "three numbers"},
    {"axis", Topic::query, no_part, Kind::vector, none, "X,Y,Z",
     "the moment about this direction, through the `about` point or else the centre of mass",
     set_vector<&Settings::axis, false>, "a direction of some length"},

    {"parts", Topic::comparison, no_part, Kind::flag, none, "",
     "list each connected part with its share",
     set_flag<&Options::parts>},
    {"hull", Topic::comparison, no_part, Kind::flag, none, "",
     "also give the values of the convex hull",
     set_flag<&Options::hull>},
    {"box", Topic::comparison, no_part, Kind::flag, none, "",
     "also give the values of the bounding box",
     set_flag<&Options::box>},

    {"exact", Topic::computation, mesh_part, Kind::flag, none, "",
     "round the results correctly, and test for overlaps exactly, up to 400,000 intersecting "
     "pairs of triangles",
     set_flag<&Options::exact>},
    {"strict", Topic::computation, no_part, Kind::flag, none, "",
     "test for overlaps exactly, and exit with 1 unless the status is 'exact'",
     set_flag<&Options::exact_overlap_test>},
    {"max_error", Topic::computation, no_part, Kind::number, fraction, "E",
     "exit with 1 if the error limit is over E, such as 0.02 or 2%",
     set_number<&Options::max_error>},
    {"fill_rule", Topic::computation, mesh_part, Kind::word, none, "RULE",
     "nonzero (default), or even-odd to make nested shells cavities",
     set_fill_rule, "nonzero or even-odd"},
    {"threads", Topic::computation, no_part, Kind::whole_number, none, "N",
     "at most this many (default: one for each core); never changes a digit",
     set_whole_number<unsigned, &Options::threads, 0, 4096>, "a whole number from 0 to 4096"},

    {"samples", Topic::cross_check, mesh_part, Kind::whole_number, none, "N",
     "about how many samples, up to 1e9 (default: chosen for the mesh)",
     set_whole_number<std::uint64_t, &Options::samples, 1, 1'000'000'000>,
     "a whole number from 1 to 1000000000"},
    {"seed", Topic::cross_check, mesh_part, Kind::whole_number, none, "N",
     "for the random numbers (default: 0)",
     set_whole_number<std::uint64_t, &Options::seed, 0, UINT64_MAX>,
     "a whole number from 0 to 18446744073709551615"},
    {"no_check", Topic::cross_check, mesh_part, Kind::flag, none, "",
     "skip the cross-check",
     set_flag<&Options::cross_check, false>, "", {"samples"}},
  };
  // clang-format on
}

}  // namespace

std::span<const OptionInfo> option_table() {
  static const std::vector<OptionInfo> table = make_option_table();
  return table;
}

void check_settings(const Settings& settings, const std::vector<std::string_view>& given) {
  const auto is_given = [&](std::string_view name) {
    return std::find(given.begin(), given.end(), name) != given.end();
  };
  for (const OptionInfo& option : option_table()) {
    const auto rival = std::find_if(option.excludes.begin(), option.excludes.end(), is_given);
    if (!is_given(option.name) || rival == option.excludes.end()) continue;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("`{}` and `{}` cannot be given together", option.name, *rival));
  }
  // In Options, an infill of 0 is one that was not given.
  if (settings.options.print_settings && is_given("infill") && settings.options.infill == 0) {
    throw Error(ErrorCode::invalid_argument,
                "`print_settings` takes no `infill` of 0; use `wall` and `skin` for a hollow part");
  }
  check_options(settings.options);
}

}  // namespace inertia
