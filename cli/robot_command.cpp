#include "robot_command.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include <inertia/files.hpp>
#include <inertia/messages.hpp>
#include <inertia/output_file.hpp>
#include <inertia/robot_output.hpp>
#include <inertia/robot_report.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report_file.hpp"

namespace inertia::cli {
namespace {

constexpr const char* piped_robot_name = "standard input";

std::string piped_robot() { return read_standard_input(largest_robot_file + 1); }

Format read_audit_format(const Arguments& arguments) {
  const std::string name = arguments.text("format").value_or("text");
  for (const Format format : {Format::text, Format::json, Format::csv}) {
    if (name == to_string(format)) return format;
  }
  arguments.refuse("format", "text, json or csv");
}

Verdict read_fail_on(const Arguments& arguments) {
  const std::string name = arguments.text("fail-on").value_or("impossible");
  for (const Verdict verdict : {Verdict::impossible, Verdict::suspect}) {
    if (name == to_string(verdict)) return verdict;
  }
  arguments.refuse("fail-on", "impossible or suspect");
}

FixOptions read_fix_options(const Arguments& arguments) {
  FixOptions choice{arguments.texts("link"), arguments.has("all"),
                    arguments.number("mass", Quantity::mass)};
  for (const std::string& text : arguments.texts("link-mass")) {
    const std::size_t equals = text.rfind('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError("--link-mass must be NAME=MASS, not '" + text + "'");
    const double mass = quantity_in(text.substr(equals + 1), "link-mass", Quantity::mass);
    if (!choice.link_masses.emplace(text.substr(0, equals), mass).second)
      throw UsageError("--link-mass names '" + text.substr(0, equals) + "' twice");
  }
  return choice;
}

// Says how many links have each verdict that fails.
ExitStatus report_verdicts(const std::string& file, const RobotAudit& audit, Verdict threshold) {
  ExitStatus status = ExitStatus::done;
  for (const Verdict verdict : {Verdict::impossible, Verdict::suspect}) {
    const auto count = std::ranges::count(audit.links, verdict, &LinkAudit::verdict);
    if (verdict < threshold || count == 0) continue;
    print_message(fmt::format("{}: {} {} {}", file, count, to_string(verdict),
                              count == 1 ? "link" : "links"));
    status = ExitStatus::check_failed;
  }
  return status;
}

ExitStatus run_robot_audit(const Arguments& arguments, const std::vector<std::string>& files) {
  const RobotOptions options = read_robot_options(arguments);
  const Style style = style_of(read_audit_format(arguments));
  const Verdict threshold = read_fail_on(arguments);
  const auto target = read_output_file(arguments);
  for (const std::string& file : files) {
    if (target) protect_inputs({Input{file}}, *target);
  }
  const auto page = ReportFile::of(arguments);
  report::RobotPage robots(files.size(), style.spelling);
  Output output(target);
  output.write(audit_header(style.format));
  ExitStatus status = ExitStatus::done;
  bool any_result = false;
  for (const std::string& file : files) {
    RobotAudit audit;
    try {
      const Robot model = read_robot_operand(file, options);
      protect_robot(model, target);
      protect_robot(model, arguments.text("report"));
      audit = audit_inertials(model, options);
      if (page) robots.add_with_fix(file, audit, fix_inertials(model, {}, options));
    } catch (const Error& error) {
      if (style.format == Format::json) output.write(render(failure_of(file, error), style));
      if (page) robots.add(failure_of(file, error));
      print_message(error.what());
      status = std::max(status, exit_status_of(error));
      continue;
    }
    output.write((any_result && style.format == Format::text ? "\n" : "") +
                 render(file, audit, style));
    any_result = true;
    status = std::max(status, report_verdicts(file, audit, threshold));
  }
  if (!any_result) return status;
  output.commit();
  report_text_output(arguments, style.format);
  if (page) page->write(robots.html());
  return status;
}

// The copies come first, so that the file never names one that is not there.
void write_fixed(const FixedRobotFile& fixed, const std::optional<std::string>& target) {
  if (!target && !fixed.includes.empty()) {
    throw UsageError(
        fmt::format("the fix changes {}, whose copy goes beside the output: give -o FILE",
                    fixed.includes.front().original.string()));
  }
  Output output(target);
  output.write(fixed.content);
  for (const FixedInclude& include : fixed.includes) {
    OutputFile copy(include.file);
    copy.write(include.content);
    copy.commit();
    print_verbatim(fmt::format("wrote {} in the place of {}, which stays as it was",
                               include.file.string(), include.original.string()));
  }
  output.commit();
}

ExitStatus run_robot_fix(const Arguments& arguments, const std::vector<std::string>& files) {
  arguments.allow_one_of({"link", "all"});
  if (files.size() > 1) throw UsageError("'inertia robot fix' takes one file");
  const bool dry_run = arguments.has("dry-run");
  if (!dry_run && !arguments.has("output"))
    throw UsageError(
        "give -o FILE, which may be the input itself, or --dry-run to see the changes");
  const auto target = read_output_file(arguments, OutputKind::robot);
  const RobotOptions options = read_robot_options(arguments);
  const std::string& file = files.front();
  FixOptions choice = read_fix_options(arguments);
  choice.output = target.value_or("");
  const FixedRobotFile fixed =
      file == "-" ? fix_robot_content(piped_robot(), choice, options, {}, piped_robot_name)
                  : fix_robot(file, choice, options);
  protect_robot(fixed.fix.robot, target);
  if (dry_run) {
    Output().write(unified_diff(fixed, file, target.value_or(file)));
  } else if (!fixed.hunks.empty() || !fixed.includes.empty() || !target ||
             !is_same_file(file, *target)) {
    write_fixed(fixed, target);
  }
  print_message(fmt::format("{}: {} {} of {} links", file, dry_run ? "would rewrite" : "rewrote",
                            std::ranges::count(fixed.fix.links, true, &LinkFix::rewritten),
                            fixed.fix.robot.links.size()));
  std::fputs(fix_summary(fixed.fix, OptionSpelling::command_line).c_str(), stderr);
  return ExitStatus::done;
}

struct RobotAction {
  std::string name;
  /// Those that not every action takes.
  std::vector<std::string> options;
  ExitStatus (*run)(const Arguments&, const std::vector<std::string>&);
};

ExitStatus run_robot(const Arguments& arguments) {
  const std::vector<RobotAction> actions{
      {"audit", {"format", "report", "fail-on", "geometry"}, run_robot_audit},
      {"fix", {"link", "all", "mass", "link-mass", "dry-run", "geometry"}, run_robot_fix},
      {"diff", {"format", "report", "tolerance", "pair"}, run_robot_diff},
      {"dynamics",
       {"format", "report", "joint", "floating", "link", "contact", "normal"},
       run_robot_dynamics}};
  const std::vector<std::string>& operands = arguments.operands();
  const std::string name = operands.empty() ? "" : operands.front();
  const auto action = std::ranges::find(actions, name, &RobotAction::name);
  if (action == actions.end()) {
    throw UsageError(
        "'inertia robot' is followed by 'audit', 'fix', 'diff' or 'dynamics'" +
        (name.empty() ? "" : did_you_mean(name, {"audit", "fix", "diff", "dynamics"})));
  }
  for (const RobotAction& owner : actions) {
    for (const std::string& option : owner.options) {
      if (arguments.has(option) && std::ranges::count(action->options, option) == 0)
        throw UsageError(fmt::format("--{} is for 'inertia robot {}'", option, owner.name));
    }
  }
  const std::vector<std::string> files(operands.begin() + 1, operands.end());
  if (files.empty()) throw UsageError("give a robot's file, or - for standard input");
  return action->run(arguments, files);
}

constexpr const char* robot_notes =
    R"('audit' gives each link a verdict, and fails if one is impossible. 'fix'
rewrites the wrong inertials and keeps every other byte. 'diff A B' fails if two
files give a body different inertials, and names the likely cause. 'dynamics'
gives the whole robot's mass properties, mass matrix and gravity torques.

Examples:
  inertia robot audit arm.urdf
  xacro arm.urdf.xacro | inertia robot audit - --package arm_description=.
  inertia robot fix arm.urdf --dry-run
  inertia robot fix arm.urdf -o arm.urdf
  inertia robot fix arm.urdf -o arm.urdf --mass 8 --link-mass base=6
  inertia robot diff arm.urdf arm.xml
  inertia robot dynamics arm.urdf --joint elbow=30deg --format json
)";

}  // namespace

RobotOptions read_robot_options(const Arguments& arguments) {
  RobotOptions options{.threads = read_threads(arguments), .preview = arguments.has("report")};
  for (const std::string& text : arguments.texts("package")) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError("--package must be NAME=DIR, not '" + text + "'");
    const std::string folder = text.substr(equals + 1);
    std::error_code ignored;
    if (!std::filesystem::is_directory(folder, ignored))
      throw UsageError("--package " + text + ": there is no such folder");
    options.packages[text.substr(0, equals)] = folder;
  }
  if (const auto kind = arguments.text("geometry")) {
    if (kind != "visual" && kind != "collision")
      arguments.refuse("geometry", "visual or collision");
    options.geometry = kind == "visual" ? RobotGeometry::visual : RobotGeometry::collision;
  }
  return options;
}

Robot read_robot_operand(const std::string& file, const RobotOptions& options) {
  return file == "-" ? parse_robot(piped_robot(), options, {}, piped_robot_name)
                     : read_robot(file, options);
}

void protect_robot(const Robot& robot, const std::optional<std::string>& output) {
  if (output) protect_consulted(robot.files, *output);
}

Command robot_command() {
  return {"robot",
          "audit|fix|diff|dynamics FILE...",
          "Check, repair or compare a robot's inertials",
          {{"Geometry",
            {{"package", "NAME=DIR", "where package://NAME is; may be repeated", 0, true},
             {"geometry", "KIND", "only visual, or only collision (default: both)"}}},
           {"Audit", {{"fail-on", "VERDICT", "exit 1 on impossible (default), or on suspect too"}}},
           {"Fix",
            {{"link", "NAME", "rewrite this link, even if sound; may be repeated", 0, true},
             {"all", "", "rewrite the sound links too"},
             {"mass", "KG", "the robot's total mass"},
             {"link-mass", "NAME=KG", "a link's weighed mass; may be repeated", 0, true},
             {"dry-run", "", "write nothing, and show the changes as a diff"}}},
           {"Diff",
            {{"tolerance", "ERROR", "up to which two bodies agree (default: 1e-3)"},
             {"pair", "A=B", "a link's names in the two files; may be repeated", 0, true}}},
           {"Dynamics",
            {{"joint", "NAME=Q", "a joint's position (default: 0); may be repeated", 0, true},
             {"floating", "", "free the root"},
             {"contact", "X,Y,Z", "a point of contact, in the frame of --link NAME"},
             {"normal", "X,Y,Z", "its normal, in the robot's frame"}}},
           {"Computation", {threads_option()}},
           {"Output",
            {{"format", "NAME", "text (default), json, or for an audit csv"},
             {"output", "FILE", "write there, whole or not at all", 'o'},
             report_option()}}},
          robot_notes,
          run_robot};
}

}  // namespace inertia::cli
