#include "option_groups.hpp"

#include <limits>
#include <vector>

#include <fmt/format.h>

#include <inertia/density_field.hpp>

#include "analyze/up_axis.hpp"
#include "assembly/stated.hpp"
#include "core/material.hpp"
#include "core/suggest.hpp"
#include "mass_model/options.hpp"
#include "output.hpp"

namespace inertia::cli {
namespace {

constexpr std::uint64_t most_samples = 1'000'000'000;
constexpr unsigned most_threads = 4096;

FillRule read_fill_rule(const Arguments& arguments) {
  const std::string rule = arguments.text("fill-rule").value_or("nonzero");
  if (rule == "even-odd") return FillRule::even_odd;
  if (rule != "nonzero") arguments.refuse("fill-rule", "nonzero or even-odd");
  return FillRule::nonzero;
}

std::vector<PartDensity> read_part_densities(const Arguments& arguments) {
  std::vector<PartDensity> parts;
  for (const std::string& text : arguments.texts("part")) {
    // A name may hold an equals sign, but no material does.
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
      throw UsageError(fmt::format(
          "--part must be NAME=MATERIAL or NAME=DENSITY, such as axle=steel, not '{}'", text));
    }
    const std::string material = text.substr(equals + 1);
    const std::optional<double> density = number_in(material);
    parts.push_back({text.substr(0, equals), density ? Density{*density} : density_of(material)});
  }
  return parts;
}

std::vector<std::string> format_names(Blocks blocks) {
  std::vector<std::string> names;
  for (const OutputFormat& format : output_formats()) {
    if (!format.block || blocks == Blocks::offered) names.emplace_back(format.name);
  }
  return names;
}

}  // namespace

std::optional<Vector3> read_vector(const Arguments& arguments, const std::string& name) {
  const auto values = arguments.numbers(name);
  if (!values) return std::nullopt;
  if (values->size() != 3) arguments.refuse(name, "three numbers in one word, such as -1,0,0.5");
  return Vector3(values->data());
}

OptionGroup material_options() {
  return {"Material (give one; the default is 1000 kg/m³)",
          {{"material", "NAME", "a name from inertia --list-materials"},
           {"density", "D", "in kg/m³"},
           {"mass", "M", "the total mass in kg"}}};
}

std::optional<Material> read_material(const Arguments& arguments) {
  arguments.allow_one_of({"density", "mass", "material"});
  std::optional<Material> material;
  if (const auto name = arguments.text("material")) material = density_of(*name);
  if (const auto density = arguments.number("density")) material = Density{*density};
  if (const auto mass = arguments.number("mass")) material = Mass{*mass};
  if (material) check_material(*material);
  return material;
}

OptionGroup distribution_options() {
  return {"Parts that are not uniform (lengths in metres, whatever the file's unit)",
          {{"shell", "T", "the surface itself, as a thin sheet T thick; it may be open"},
           {"wall", "T", "a printed part: full density within T of the surface"},
           {"infill", "F", "the fraction of full density inside the wall (default: 0)"},
           {.name = "part",
            .value = "NAME=MATERIAL",
            .help = "a material or a density for the file's object, group or material NAME; may be "
                    "repeated",
            .repeatable = true},
           {"density-field", "EXPR", "kg/m³ as a formula of x, y, z, such as '1000+500*z'"},
           {"tolerance", "E", "the error limit to reach where it takes sampling (default: 1e-3)"}}};
}

Option unit_option() {
  return {"units", "UNIT", "m, cm, mm, um, in or ft (default: as stated, else m)"};
}

OptionGroup unit_and_scale_options() {
  return {"The file's coordinates",
          {unit_option(),
           {"scale", "S|SX,SY,SZ", "applied after the unit; a negative factor mirrors"},
           {"up", "y|z", "first turn the model so that this axis is up"}}};
}

std::optional<Unit> read_unit(const Arguments& arguments) {
  const auto symbol = arguments.text("units");
  if (!symbol) return std::nullopt;
  return parse_unit(*symbol);
}

Vector3 read_scale(const Arguments& arguments) {
  const auto scale = stated_scale(arguments.numbers("scale").value_or(std::vector{1.0}));
  if (!scale) arguments.refuse("scale", "one factor or three, none of them zero");
  return *scale;
}

OptionGroup query_options() {
  return {"Also report",
          {{"about", "X,Y,Z", "the tensor about this point, in metres"},
           {"axis", "X,Y,Z",
            "the moment about this direction, through the --about point or else the centre of "
            "mass"}}};
}

Query read_query(const Arguments& arguments) {
  Query query{read_vector(arguments, "about"), read_vector(arguments, "axis")};
  if (query.axis && *query.axis == Vector3::Zero())
    arguments.refuse("axis", "a direction of some length");
  return query;
}

OptionGroup cross_check_options() {
  return {"Monte Carlo cross-check",
          {{"samples", "N", "about how many samples, up to 1e9 (default: chosen for the mesh)"},
           {"seed", "N", "for the random numbers (default: 0)"}}};
}

std::uint64_t read_samples(const Arguments& arguments) {
  return arguments.whole_number("samples", 1, most_samples).value_or(0);
}

std::uint64_t read_seed(const Arguments& arguments) {
  return arguments.whole_number("seed", 0, std::numeric_limits<std::uint64_t>::max()).value_or(0);
}

Option threads_option() {
  return {"threads", "N", "at most this many (default: one for each core); never changes a digit"};
}

unsigned read_threads(const Arguments& arguments) {
  return static_cast<unsigned>(arguments.whole_number("threads", 0, most_threads).value_or(0));
}

OptionGroup computation_options() {
  return {
      "Computation",
      {{"exact", "", "round the results correctly, and test for overlaps exactly at any size"},
       {"strict", "", "test for overlaps exactly, and exit with 1 unless the status is 'exact'"},
       {"fill-rule", "RULE", "nonzero (default), or even-odd to make nested shells cavities"},
       threads_option()}};
}

OptionGroup optional_cross_check_options() {
  OptionGroup cross_check = cross_check_options();
  cross_check.options.push_back({"no-check", "", "skip the cross-check"});
  return cross_check;
}

Options read_analysis_options(const Arguments& arguments) {
  arguments.allow_one_of({"no-check", "samples"});
  Options options{.material = read_material(arguments),
                  .units = read_unit(arguments),
                  .scale = read_scale(arguments),
                  .exact = arguments.has("exact"),
                  .exact_overlap_test = arguments.has("strict"),
                  .cross_check = !arguments.has("no-check"),
                  .samples = read_samples(arguments),
                  .seed = read_seed(arguments),
                  .threads = read_threads(arguments),
                  .fill_rule = read_fill_rule(arguments),
                  .shell = arguments.number("shell"),
                  .wall = arguments.number("wall"),
                  .infill = arguments.number("infill").value_or(0)};
  if (const auto formula = arguments.text("density-field")) {
    arguments.allow_one_of({"density-field", "density", "material"});
    options.density_field = parse_density_field(*formula);
  }
  options.tolerance = arguments.number("tolerance").value_or(options.tolerance);
  options.part_densities = read_part_densities(arguments);
  if (const auto axis = arguments.text("up")) options.up = parse_up_axis(*axis);
  check_options(options);
  return options;
}

OptionGroup output_options(Blocks blocks) {
  return {
      "Output",
      {{"format", "NAME", fmt::format("{} (default: text)", fmt::join(format_names(blocks), ", "))},
       {"output", "FILE", "write there, whole or not at all", 'o'}}};
}

const OutputFormat& read_format(const Arguments& arguments, Blocks blocks) {
  const auto name = arguments.text("format");
  if (!name) return output_formats().front();
  const std::vector<std::string> names = format_names(blocks);
  std::string fault = fmt::format("unknown format '{}'{}", *name, did_you_mean(*name, names));
  for (const OutputFormat& format : output_formats()) {
    if (format.name != *name) continue;
    if (!format.block || blocks == Blocks::offered) return format;
    fault = fmt::format(
        "--format {} is only for the mass properties of a mesh, an assembly or 'inertia primitive'",
        *name);
  }
  throw UsageError(fmt::format("{}: the formats are {}", fault, fmt::join(names, ", ")));
}

void report_left_out(const Arguments& arguments, const OutputFormat& format,
                     std::initializer_list<const char*> options) {
  for (const char* option : options) {
    if (!format.block || !arguments.has(option)) continue;
    print_message(fmt::format(
        "--{} is left out: --format {} holds only the body's own tensor, about its centre of mass",
        option, format.name));
  }
}

std::optional<std::string> read_output_file(const Arguments& arguments) {
  auto file = arguments.text("output");
  if (file == "") arguments.refuse("output", "a file's name");
  if (file == "-") return std::nullopt;
  return file;
}

}  // namespace inertia::cli
