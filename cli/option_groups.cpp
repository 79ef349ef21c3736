#include "option_groups.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include <inertia/material_file.hpp>
#include <inertia/messages.hpp>

#include "inputs.hpp"
#include "output.hpp"

namespace inertia::cli {
namespace {

std::string flag_of(std::string_view table_name) {
  std::string name(table_name);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

template <class Chosen>
std::vector<Option> table_options(const Chosen& is_chosen) {
  std::vector<Option> options;
  for (const OptionInfo& option : option_table()) {
    if (!is_chosen(option)) continue;
    options.push_back({.name = flag_of(option.name),
                       .value = std::string(option.value_name),
                       .help = respell_options(option.help, OptionSpelling::command_line),
                       .repeatable = option.kind == OptionKind::named_densities ||
                                     option.kind == OptionKind::words});
  }
  return options;
}

OptionGroup group_of(const char* title, OptionTopic topic) {
  return {title, table_options([&](const OptionInfo& option) { return option.topic == topic; })};
}

Option option_named(std::string_view name) {
  return table_options([&](const OptionInfo& option) { return option.name == name; }).at(0);
}

NamedDensities read_named_densities(const Arguments& arguments, const std::string& name) {
  NamedDensities densities;
  for (const std::string& text : arguments.texts(name)) {
    // A name may hold an equals sign, but no material does.
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
      throw UsageError(fmt::format(
          "--{} must be NAME=MATERIAL or NAME=DENSITY, such as axle=steel, not '{}'", name, text));
    }
    const std::string material = text.substr(equals + 1);
    densities.emplace_back(text.substr(0, equals), material);
    const auto density = number_in(material);
    if (!density) continue;
    densities.back().second = *density;
    for (const NamedMaterial& alloy : materials()) {
      if (!alloy.name.ends_with('-' + material)) continue;
      print_verbatim(
          fmt::format("--{} {}: a number here is a density in kg/m³; for the alloy, write {}", name,
                      text, alloy.name));
    }
  }
  return densities;
}

// Of an option that is given. Empty for what is no whole number.
std::optional<OptionValue> read_value(const Arguments& arguments, const std::string& name,
                                      const OptionInfo& option) {
  switch (option.kind) {
    case OptionKind::flag:
      return true;
    case OptionKind::word:
    case OptionKind::field:
      return arguments.text(name);
    case OptionKind::number:
      return arguments.number(name, option.quantity);
    case OptionKind::whole_number:
      return whole_number_in(arguments.texts(name).front());
    case OptionKind::vector: {
      const Vector3 vector = read_vector(arguments, name, option.quantity).value();
      return std::vector<double>(vector.begin(), vector.end());
    }
    case OptionKind::factors:
      return arguments.numbers(name, option.quantity);
    case OptionKind::named_densities:
      return read_named_densities(arguments, name);
    case OptionKind::words:
      return arguments.texts(name);
  }
  return std::nullopt;
}

std::vector<std::string> format_names(Blocks blocks) {
  std::vector<std::string> names;
  for (const Format format : formats()) {
    if (!block_format(format) || blocks == Blocks::offered) names.emplace_back(to_string(format));
  }
  return names;
}

void read_setting(const Arguments& arguments, const OptionInfo& option, Settings& settings) {
  const std::string name = flag_of(option.name);
  if (!arguments.has(name)) return;
  for (const std::string_view rival : option.excludes)
    arguments.allow_one_of({name, flag_of(rival)});
  const std::optional<OptionValue> value = read_value(arguments, name, option);
  if (!value || !option.set(settings, *value)) arguments.refuse(name, std::string(option.expected));
}

}  // namespace

std::optional<Vector3> read_vector(const Arguments& arguments, const std::string& name,
                                   Quantity quantity) {
  const auto values = arguments.numbers(name, quantity);
  if (!values) return std::nullopt;
  if (values->size() != 3) arguments.refuse(name, "three numbers in one word, such as -1,0,0.5");
  return Vector3(values->data());
}

OptionGroup material_options() {
  OptionGroup group =
      group_of("Material (give one; the default is 1000 kg/m³)", OptionTopic::material);
  group.options.front().help = "a name from inertia --list-materials";
  group.options.push_back(own_materials_option());
  return group;
}

OptionGroup distribution_options() {
  return group_of("Parts that are not uniform (lengths in metres, or with a unit: 1.2mm)",
                  OptionTopic::distribution);
}

OptionGroup unit_and_scale_options() {
  return group_of("The file's coordinates", OptionTopic::coordinates);
}

OptionGroup object_options() { return group_of("Objects in a file", OptionTopic::objects); }

OptionGroup query_options() { return group_of("Also report", OptionTopic::query); }

OptionGroup comparison_options() {
  return group_of("Parts and simpler shapes", OptionTopic::comparison);
}

OptionGroup computation_options() { return group_of("Computation", OptionTopic::computation); }

OptionGroup optional_cross_check_options() {
  return group_of("Monte Carlo cross-check", OptionTopic::cross_check);
}

OptionGroup cross_check_options() {
  OptionGroup group = optional_cross_check_options();
  std::erase_if(group.options, [](const Option& option) { return option.name == "no-check"; });
  return group;
}

Option unit_option() { return option_named("units"); }

Option threads_option() { return option_named("threads"); }

Option own_materials_option() {
  return {"materials", "FILE", "more names, or other densities for them, in JSON or CSV"};
}

unsigned read_threads(const Arguments& arguments) {
  Settings settings;
  for (const OptionInfo& option : option_table()) {
    if (option.name == "threads") read_setting(arguments, option, settings);
  }
  return settings.options.threads;
}

Settings read_settings(const Arguments& arguments) {
  Settings settings;
  if (const auto file = arguments.text("materials")) {
    for (const char* output : {"output", "report", "write-solid", "mesh"}) {
      if (const auto target = arguments.text(output)) protect_inputs({{*file}}, *target);
    }
    settings.options.materials = read_materials(*file);
  }
  for (const OptionInfo& option : option_table()) read_setting(arguments, option, settings);
  check_settings(settings);
  return settings;
}

OptionGroup output_options(Blocks blocks) {
  return {
      "Output",
      {{"format", "NAME", fmt::format("{} (default: text)", fmt::join(format_names(blocks), ", "))},
       {"output", "FILE", "write there, whole or not at all", 'o'}}};
}

Format read_format(const Arguments& arguments, Blocks blocks) {
  const auto name = arguments.text("format");
  if (!name) return Format::text;
  const std::vector<std::string> names = format_names(blocks);
  std::string fault = fmt::format("unknown format '{}'{}", *name, did_you_mean(*name, names));
  for (const Format format : formats()) {
    if (to_string(format) != *name) continue;
    if (!block_format(format) || blocks == Blocks::offered) return format;
    fault = fmt::format(
        "--format {} is only for the mass properties of a mesh, an assembly or 'inertia primitive'",
        *name);
  }
  throw UsageError(fmt::format("{}: the formats are {}", fault, fmt::join(names, ", ")));
}

OptionGroup with_shown_units(OptionGroup group) {
  group.options.push_back(
      {"show-units", "MASS,LENGTH", "the units of text and pages, such as g,mm or lb,in"});
  return group;
}

Style read_style(const Arguments& arguments, Format format) {
  Style style = style_of(format);
  if (const auto units = arguments.text("show-units")) style.units = parse_shown_units(*units);
  return style;
}

void report_left_out(const Arguments& arguments, Format format,
                     std::initializer_list<const char*> options) {
  for (const char* option : options) {
    if (!block_format(format) || !arguments.has(option)) continue;
    print_message(fmt::format(
        "--{} is left out: --format {} holds only the body's own tensor, about its centre of mass",
        option, to_string(format)));
  }
}

std::optional<std::string> read_output_file(const Arguments& arguments, OutputKind writing) {
  auto file = arguments.text("output");
  if (file == "") arguments.refuse("output", "a file's name");
  if (file == "-") return std::nullopt;
  if (file) protect_model(*file, writing);
  return file;
}

void report_text_output(const Arguments& arguments, Format format, Blocks blocks) {
  const auto file = arguments.text("output");
  if (!file || format != Format::text || arguments.has("format")) return;
  // The format that each extension suggests, if there is one.
  const std::map<std::string, std::string> promises{
      {".urdf", "urdf"}, {".xacro", "urdf"}, {".sdf", "sdf"},    {".mjcf", "mjcf"},
      {".xml", "mjcf"},  {".usd", "usd"},    {".usda", "usd"},   {".gltf", "gltf"},
      {".glb", "gltf"},  {".json", "json"},  {".jsonl", "json"}, {".ndjson", "json"},
      {".csv", "csv"},   {".obj", ""},       {".stl", ""},       {".off", ""},
      {".ply", ""},      {".3mf", ""},       {".dae", ""},       {".html", ""}};
  const auto promise = promises.find(extension_of(*file));
  if (promise == promises.end()) return;
  const bool is_offered = std::ranges::count(format_names(blocks), promise->second) > 0;
  print_verbatim(fmt::format("wrote text to {}, as no --format was given{}", *file,
                             is_offered ? "; did you mean --format " + promise->second + '?' : ""));
}

}  // namespace inertia::cli
