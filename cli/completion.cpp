#include "completion.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <inertia/catalog.hpp>
#include <inertia/material.hpp>
#include <inertia/units.hpp>
#include <inertia/write.hpp>

namespace inertia::cli {
namespace {

// A list of choices is words with a space after each.

template <class Items>
std::string choices_named(const Items& items) {
  std::string choices;
  for (const auto& item : items) {
    if (!item.name.empty()) choices += std::string(item.name) + ' ';
  }
  return choices;
}

/// Those of a placeholder such as "y|z".
std::string choices_spelled_out(std::string word) {
  if (word.find('|') == std::string::npos || word.front() < 'a') return {};
  std::replace(word.begin(), word.end(), '|', ' ');
  return word + ' ';
}

std::string value_choices(const Option& option) {
  if (option.name == "material") return choices_named(materials());
  if (option.name == "primitive") return choices_named(shape_catalog());
  std::string choices = choices_spelled_out(option.value);
  if (option.name == "units") {
    for (int unit = 0; unit <= static_cast<int>(Unit::foot); ++unit)
      choices += std::string(to_string(static_cast<Unit>(unit))) + ' ';
  }
  if (option.name == "format") {
    // Not every command writes every format.
    for (const Format format : formats()) {
      if (option.help.find(to_string(format)) != std::string::npos)
        choices += std::string(to_string(format)) + ' ';
    }
  }
  return choices;
}

bool takes_path(const Option& option) {
  return option.value.starts_with("FILE") || option.value == "LIST" || option.value == "DIR";
}

bool takes_shapes(const Command& command) {
  return command.operands.find("SHAPE") != std::string::npos;
}

/// What may come right after the command's name.
std::string first_word_choices(const Command& command, const std::vector<Command>& commands) {
  if (command.name.empty()) return choices_named(commands);
  return choices_spelled_out(command.operands.substr(0, command.operands.find(' ')));
}

/// `branch(command)` for each, as the body of a shell's case statement.
template <class Branch>
std::string case_branches(const std::vector<Command>& commands, const Branch& branch) {
  std::string text;
  for (const Command& command : commands) {
    if (!command.name.empty())
      text += fmt::format("    {})\n{}      ;;\n", command.name, branch(command));
  }
  return text + "    *)\n" + branch(commands.front()) + "      ;;\n";
}

std::string zsh_option(const Option& option, const std::string& form) {
  std::string help;
  for (const char c : option.help) {
    if (c == '[' || c == ']' || c == '\\') help += '\\';
    help += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  std::string value;
  if (!option.value.empty()) {
    const std::string choices = value_choices(option);
    std::string action = takes_path(option) ? "_files" : " ";
    if (!choices.empty()) action = '(' + choices + ')';
    value = ':' + option.value + ':' + action;
  }
  const bool with_equals = !value.empty() && form.starts_with("--");
  return fmt::format("        '{}{}{}[{}]{}' \\\n", option.repeatable ? "*" : "", form,
                     with_equals ? "=" : "", help, value);
}

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  const auto branch = [&](const Command& command) {
    std::string options;
    std::string values;
    for (const OptionGroup& group : command.options) {
      for (const Option& option : group.options) {
        options += "--" + option.name + ' ';
        if (option.value.empty()) continue;
        values += fmt::format("        --{}{}) {} ;;\n", option.name,
                              option.letter != 0 ? std::string("|-") + option.letter : "",
                              takes_path(option) ? "words='' files=1"
                                                 : "words='" + value_choices(option) + "' files=");
      }
    }
    return fmt::format(
        "      words='{}' files={}\n"
        "      ((COMP_CWORD != {})) || words+='{}'\n"
        "      [[ $word != -* ]] || words='{}' files=\n"
        "      case $before in\n{}      esac\n",
        takes_shapes(command) ? choices_named(shape_catalog()) : "",
        takes_shapes(command) ? "" : "1", command.name.empty() ? 1 : 2,
        first_word_choices(command, commands), options, values);
  };
  return R"(# Completions of inertia for bash.
_inertia() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command='' words files
  # Bash splits --name=value into three words.
  [[ $word != = ]] || word=
  [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
  ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}
  case $command in
)" + case_branches(commands, branch) +
         R"(  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ $files ]]; then
    compopt -o filenames -o default 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}
complete -F _inertia inertia
)";
}

std::string zsh_completion(const std::vector<Command>& commands) {
  const auto branch = [&](const Command& command) {
    std::string text = command.name.empty() ? "" : "      shift words\n      ((CURRENT--))\n";
    if (const std::string first = first_word_choices(command, commands); !first.empty())
      text += "      ((CURRENT != 2)) || compadd " + first + '\n';
    text += "      _arguments -S \\\n";
    for (const OptionGroup& group : command.options) {
      for (const Option& option : group.options) {
        text += zsh_option(option, "--" + option.name);
        if (option.letter != 0) text += zsh_option(option, std::string("-") + option.letter);
      }
    }
    return text + (takes_shapes(command)
                       ? "        '*:shape:(" + choices_named(shape_catalog()) + ")'\n"
                       : "        '*:file:_files'\n");
  };
  return "#compdef inertia\nlocal command=\n((CURRENT == 2)) || command=$words[2]\n"
         "case $command in\n" +
         case_branches(commands, branch) + "esac\n";
}

}  // namespace inertia::cli
