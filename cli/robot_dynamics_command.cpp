#include <algorithm>

#include <fmt/core.h>

#include <inertia/robot_dynamics_output.hpp>
#include <inertia/robot_report.hpp>

#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report_file.hpp"
#include "robot_command.hpp"

namespace inertia::cli {
namespace {

Format read_text_or_json(const Arguments& arguments) {
  const std::string name = arguments.text("format").value_or("text");
  if (name != "text" && name != "json") arguments.refuse("format", "text or json");
  return name == "json" ? Format::json : Format::text;
}

// The robots of `files`, none of which `target` would replace.
std::vector<Robot> read_robots(const Arguments& arguments, const std::vector<std::string>& files,
                               const std::optional<std::string>& target, Format format) {
  RobotOptions options = read_robot_options(arguments);
  options.inertials_only = !options.preview;
  std::vector<Robot> robots;
  Output screen;
  for (const std::string& file : files) {
    if (target) protect_inputs({Input{file}}, *target);
    robots.push_back(with_failure_line(file, target ? Format::text : format, screen,
                                       [&] { return read_robot_operand(file, options); }));
    protect_robot(robots.back(), target);
    protect_robot(robots.back(), arguments.text("report"));
  }
  return robots;
}

void write_robot_result(const Arguments& arguments, const std::optional<std::string>& target,
                        Format format, const std::string& text) {
  Output output(target);
  output.write(text);
  output.commit();
  report_text_output(arguments, format);
}

// The values of a repeatable option, by what stands before their last '='.
std::map<std::string, std::string> read_assignments(const Arguments& arguments,
                                                    const std::string& name, const char* form) {
  std::map<std::string, std::string> values;
  for (const std::string& text : arguments.texts(name)) {
    const std::size_t equals = text.rfind('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError(fmt::format("--{} must be {}, not '{}'", name, form, text));
    if (!values.emplace(text.substr(0, equals), text.substr(equals + 1)).second)
      throw UsageError(fmt::format("--{} names '{}' twice", name, text.substr(0, equals)));
  }
  return values;
}

DynamicsOptions read_dynamics_options(const Arguments& arguments) {
  DynamicsOptions options{.floating = arguments.has("floating")};
  for (const auto& [joint, text] : read_assignments(arguments, "joint", "NAME=VALUE")) {
    for (std::size_t at = 0; at <= text.size();) {
      const std::size_t comma = std::min(text.find(',', at), text.size());
      options.joints[joint].push_back(text.substr(at, comma - at));
      at = comma + 1;
    }
  }
  const std::vector<std::string> links = arguments.texts("link");
  const auto point = read_vector(arguments, "contact", Quantity::length);
  const auto normal = read_vector(arguments, "normal");
  if (links.empty() && !point && !normal) return options;
  if (links.size() != 1 || !point || !normal)
    throw UsageError("a contact is given by one --link, with --contact and --normal");
  if (normal->isZero(0)) arguments.refuse("normal", "a direction of some length");
  options.contact = {links.front(), *point, *normal};
  return options;
}

}  // namespace

ExitStatus run_robot_dynamics(const Arguments& arguments, const std::vector<std::string>& files) {
  if (files.size() != 1) throw UsageError("'inertia robot dynamics' takes one file");
  const Format format = read_text_or_json(arguments);
  const DynamicsOptions options = read_dynamics_options(arguments);
  const auto target = read_output_file(arguments);
  const auto page = ReportFile::of(arguments);
  const std::vector<Robot> robots = read_robots(arguments, files, target, format);
  const RobotDynamics dynamics = robot_dynamics(robots[0], options);
  write_robot_result(arguments, target, format, render(files[0], dynamics, style_of(format)));
  if (page) {
    page->write(report::dynamics_page(files[0], dynamics, robots[0], read_robot_options(arguments),
                                      OptionSpelling::command_line));
  }
  // Whoever takes the numbers from a pipe or a file should still hear of these.
  if (format == Format::json || target) {
    for (const Finding& finding : dynamics.findings)
      print_message(files[0] + ": " + finding.message);
  }
  return ExitStatus::done;
}

ExitStatus run_robot_diff(const Arguments& arguments, const std::vector<std::string>& files) {
  if (files.size() != 2) throw UsageError("'inertia robot diff' takes two files");
  if (files[0] == "-" && files[1] == "-") throw UsageError("only one file can be standard input");
  const Format format = read_text_or_json(arguments);
  DiffOptions options{.pairs = read_assignments(arguments, "pair", "NAME_IN_A=NAME_IN_B")};
  options.tolerance = arguments.number("tolerance", Quantity::fraction).value_or(options.tolerance);
  if (options.tolerance < 0) arguments.refuse("tolerance", "zero or more");
  const auto target = read_output_file(arguments);
  const auto page = ReportFile::of(arguments);
  const std::vector<Robot> robots = read_robots(arguments, files, target, format);
  const RobotDiff diff = diff_robots(robots[0], robots[1], options);
  write_robot_result(arguments, target, format, render(diff, style_of(format)));
  if (page) {
    page->write(report::diff_page(diff, robots[0], read_robot_options(arguments),
                                  OptionSpelling::command_line));
  }
  if (diff.agrees) return ExitStatus::done;
  const auto count = std::ranges::count(diff.bodies, false, &BodyDiff::agrees);
  print_message(fmt::format("{} and {} differ in {} {}", files[0], files[1], count,
                            count == 1 ? "body" : "bodies"));
  return ExitStatus::check_failed;
}

}  // namespace inertia::cli
