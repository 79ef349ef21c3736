#pragma once

#include <initializer_list>
#include <optional>
#include <string>

#include <inertia/option_table.hpp>
#include <inertia/output_guard.hpp>
#include <inertia/types.hpp>
#include <inertia/write.hpp>

#include "arguments.hpp"

// The options that commands share: each group and what reads it.
namespace inertia::cli {

std::optional<Vector3> read_vector(const Arguments& arguments, const std::string& name,
                                   Quantity quantity = Quantity::none);

// These are drawn from option_table().
OptionGroup material_options();
OptionGroup distribution_options();
OptionGroup unit_and_scale_options();
OptionGroup object_options();
OptionGroup query_options();
OptionGroup comparison_options();
OptionGroup computation_options();
OptionGroup cross_check_options();
/// cross_check_options() and --no-check.
OptionGroup optional_cross_check_options();
Option unit_option();
Option threads_option();
Option own_materials_option();

/// From whichever options of the table are given, and --materials.
Settings read_settings(const Arguments& arguments);
/// Only --threads, for a command that gives other names of the table its own meanings.
unsigned read_threads(const Arguments& arguments);

/// Whether a command's result is one body's mass properties, which fit a simulator's block.
enum class Blocks { refused, offered };

OptionGroup output_options(Blocks blocks = Blocks::refused);
Format read_format(const Arguments& arguments, Blocks blocks = Blocks::refused);
/// With --show-units at its end.
OptionGroup with_shown_units(OptionGroup group);
/// `format`, with the units of --show-units.
Style read_style(const Arguments& arguments, Format format);
/// Prints a message for each option that asks for more than a simulator's block holds.
void report_left_out(const Arguments& arguments, Format format,
                     std::initializer_list<const char*> options);
/// Empty for standard output. Throws if it would replace a model of another kind than `writing`.
std::optional<std::string> read_output_file(const Arguments& arguments,
                                            OutputKind writing = OutputKind::result);
/// For after text was written: says so if the output's name promises something else.
void report_text_output(const Arguments& arguments, Format format, Blocks blocks = Blocks::refused);

}  // namespace inertia::cli
