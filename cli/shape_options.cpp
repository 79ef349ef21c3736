#include "shape_options.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

#include <inertia/catalog.hpp>

#include "help_table.hpp"

namespace inertia::cli {
namespace {

std::string option_name_of(const DimensionInfo& dimension) {
  std::string name(dimension.name);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::string_view value_name_of(const DimensionInfo& dimension) {
  return std::string_view("X,Y,Z").substr(0, 2 * dimension.count - 1);
}

}  // namespace

OptionGroup dimension_options() {
  OptionGroup group{"Dimensions (see the shapes below; each may have a unit, as in 20mm)", {}};
  for (const ShapeInfo& shape : shape_catalog()) {
    for (const DimensionInfo& dimension : shape.dimensions) {
      const std::string name = option_name_of(dimension);
      if (std::none_of(group.options.begin(), group.options.end(),
                       [&](const Option& option) { return option.name == name; })) {
        group.options.push_back({name, dimension.count == 1 ? "L" : "L,L...", ""});
      }
    }
  }
  return group;
}

std::string shapes_help() {
  HelpRows rows;
  for (const ShapeInfo& shape : shape_catalog()) {
    std::string options;
    for (const DimensionInfo& dimension : shape.dimensions) {
      options += fmt::format("--{} {} ", option_name_of(dimension),
                             dimension.count == 1 ? "L" : value_name_of(dimension));
    }
    rows.emplace_back(std::string(shape.name), options + (shape.thin ? "--mass M" : ""));
    rows.emplace_back("", "  " + std::string(shape.description));
  }
  return "Shapes:\n" + help_table(rows);
}

Primitive::Dimensions read_dimensions(const Arguments& arguments, Unit unit) {
  Primitive::Dimensions dimensions;
  for (const ShapeInfo& shape : shape_catalog()) {
    for (const DimensionInfo& dimension : shape.dimensions) {
      if (dimensions.contains(std::string(dimension.name))) continue;
      if (const auto lengths = arguments.numbers(option_name_of(dimension), Quantity::length, unit))
        dimensions[std::string(dimension.name)] = *lengths;
    }
  }
  return dimensions;
}

}  // namespace inertia::cli
