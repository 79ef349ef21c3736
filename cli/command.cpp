#include "command.hpp"

#include <algorithm>
#include <exception>
#include <filesystem>
#include <new>
#include <system_error>

#include <fmt/core.h>

#include <inertia/messages.hpp>

#include "help_table.hpp"
#include "manual.hpp"
#include "output.hpp"

namespace inertia::cli {
namespace {

using Commands = std::vector<Command>;

// The first is the one without a name.
Commands command_table() {
  Commands commands{mesh_command(),     primitive_command(), verify_command(), body_command(),
                    simulate_command(), bake_command(),      robot_command()};
  for (Command& command : commands) {
    command.options.push_back(
        {"Help", {{"help", "", "show this help", 'h'}, {"version", "", "show the version"}}});
  }
  commands.front().options.back().options.push_back(
      {"generate", "man|bash|zsh", "show the manual page, or a shell's completions"});
  return commands;
}

std::string help_text(const Command& command, const Commands& commands) {
  std::string text =
      fmt::format("Usage: {} [OPTION...]\n\n{}.\n", usage_of(command), command.summary);
  if (command.name.empty()) {
    HelpRows rows;
    for (const Command& other : commands) {
      if (!other.name.empty()) rows.emplace_back(usage_of(other), other.summary);
    }
    text += "\nOther commands, each with its own --help:\n" + help_table(rows);
  }
  return text + describe_options(command.options) + '\n' + command.notes +
         "\nExit status: " + exit_status_help;
}

bool could_be_command(const std::string& word) {
  std::error_code ignored;
  return !word.starts_with('-') && word.find_first_of("./") == std::string::npos &&
         !std::filesystem::exists(std::filesystem::symlink_status(word, ignored));
}

// Before there was such a command, "bake" could only be an input, and it stays one unless the
// words are clearly meant for the command.
bool weighs_folder_named_bake(const std::vector<std::string>& words, const Command& weigh) try {
  if (words.front() != "bake" || could_be_command(words.front())) return false;
  const Arguments arguments(words, weigh.options);
  if (arguments.operands().size() == 1) return !arguments.has("help");
  if (arguments.has("output") || arguments.has("help")) return false;
  print_verbatim("weighing 'bake' and the other inputs; to bake them, name the output with -o");
  return true;
} catch (const UsageError&) {
  return false;
}

// Takes the command's name off `words`.
const Command& choose_command(std::vector<std::string>& words, const Commands& commands) {
  if (words.empty() || words.front().empty()) return commands.front();
  if (weighs_folder_named_bake(words, commands.front())) return commands.front();
  const std::string first = words.front();
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == first) {
      words.erase(words.begin());
      return command;
    }
    if (!command.name.empty()) names.push_back(command.name);
  }
  if (could_be_command(first)) {
    const std::string hint = did_you_mean(first, names) + did_you_mean(first, {"--help"});
    if (!hint.empty()) throw UsageError("there is no file or command '" + first + "'" + hint);
  }
  return commands.front();
}

void refuse_misplaced_command(const std::string& operand, const Commands& commands) {
  const auto is_named = [&](const Command& command) { return command.name == operand; };
  if (!operand.empty() && std::any_of(commands.begin(), commands.end(), is_named) &&
      could_be_command(operand)) {
    throw UsageError("the command '" + operand + "' must come before the options");
  }
}

std::vector<std::string> option_names(const Command& command) {
  std::vector<std::string> names;
  for (const OptionGroup& group : command.options) {
    for (const Option& option : group.options) names.push_back(option.name);
  }
  return names;
}

std::string explain_unknown_option(const std::string& typed, const Command& command,
                                   const Commands& commands) {
  const std::string name = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  const std::vector<std::string> own = option_names(command);
  if (std::find(own.begin(), own.end(), name) == own.end()) {
    for (const Command& other : commands) {
      const std::vector<std::string> names = option_names(other);
      if (std::find(names.begin(), names.end(), name) != names.end())
        return fmt::format("--{} is for '{}', not '{}'", name, usage_of(other), usage_of(command));
    }
  }
  const auto nearest = nearest_name(name, own);
  return fmt::format("unknown option '{}'{}", typed,
                     nearest ? " (did you mean '--" + *nearest + "'?)" : "");
}

ExitStatus run_command(const Command& command, const std::vector<std::string>& words,
                       const Commands& commands) {
  try {
    const Arguments arguments(words, command.options);
    if (arguments.has("help") || arguments.has("version")) {
      Output().write(arguments.has("help") ? help_text(command, commands)
                                           : "inertia " INERTIA_VERSION "\n");
      return ExitStatus::done;
    }
    if (arguments.has("generate")) {
      Output().write(generated_text(arguments, commands));
      return ExitStatus::done;
    }
    if (command.name.empty() && !arguments.operands().empty())
      refuse_misplaced_command(arguments.operands().front(), commands);
    return command.run(arguments);
  } catch (const UnknownOption& error) {
    throw UsageError(explain_unknown_option(error.what(), command, commands));
  }
}

}  // namespace

std::string invocation(const Command& command) {
  return command.name.empty() ? "inertia" : "inertia " + command.name;
}

std::string usage_of(const Command& command) {
  return invocation(command) + ' ' + command.operands;
}

ExitStatus run_command_line(std::vector<std::string> words) {
  std::string called = "inertia";
  try {
    const Commands commands = command_table();
    const Command& command = choose_command(words, commands);
    called = invocation(command);
    return run_command(command, words, commands);
  } catch (const UsageError& error) {
    print_message(error.what());
    print_message("see '" + called + " --help'");
    return ExitStatus::wrong_usage;
  } catch (const Error& error) {
    print_message(error.what());
    return exit_status_of(error);
  } catch (const std::bad_alloc&) {
    print_message("out of memory");
  } catch (const std::exception& error) {
    print_message(std::string("internal error: ") + error.what());
  }
  return ExitStatus::bad_file;
}

}  // namespace inertia::cli
