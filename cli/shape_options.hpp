#pragma once

#include <string>

#include <inertia/primitive.hpp>

#include "arguments.hpp"

namespace inertia::cli {

/// An option for each dimension that any primitive has.
OptionGroup dimension_options();
/// In `unit`, which is also that of a number without one.
Primitive::Dimensions read_dimensions(const Arguments& arguments, Unit unit);

/// The part of --help that lists the shapes.
std::string shapes_help();

}  // namespace inertia::cli
