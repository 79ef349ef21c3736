#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"
#include "exit_status.hpp"

namespace inertia::cli {

struct Command {
  /// The first word of the command line; empty for the command that needs none.
  std::string name;
  /// What follows the name in the usage line.
  std::string operands;
  std::string summary;
  /// Without --help and --version, which every command gets.
  std::vector<OptionGroup> options;
  /// The end of --help, with the examples.
  std::string notes;
  ExitStatus (*run)(const Arguments&);
};

/// "inertia NAME", and the same with the operands.
std::string invocation(const Command& command);
std::string usage_of(const Command& command);

inline constexpr const char* exit_status_help =
    "0 done, 1 a check failed, 2 wrong usage, 3 an input could not be\n"
    "read or encloses no solid, or the output could not be written.\n";

Command mesh_command();
Command primitive_command();
Command verify_command();
Command body_command();
Command simulate_command();
Command bake_command();
Command robot_command();

/// Finds the command that `words` name, and runs it. Errors become messages and a status.
ExitStatus run_command_line(std::vector<std::string> words);

}  // namespace inertia::cli
