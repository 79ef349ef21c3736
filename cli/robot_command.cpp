#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fmt/core.h>

#include <inertia/files.hpp>
#include <inertia/robot_output.hpp>
#include "command.hpp"
#include "core/suggest.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report/robots.hpp"
#include "report_file.hpp"
#include "robot/fix.hpp"
#include "write/text_layout.hpp"

namespace inertia::cli {
namespace {

RobotOptions read_robot_options(const Arguments& arguments) {
  RobotOptions options{.threads = read_settings(arguments).options.threads};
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

robot::Robot load_robot_operand(const std::string& operand, const RobotOptions& options) {
  if (operand != "-") return robot::load_robot_file(operand, options);
  return robot::load_robot(read_standard_input(robot::largest_urdf + 1), "standard input", {},
                           options);
}

void refuse_robot_options(const Arguments& arguments, const std::vector<std::string>& names,
                          const std::string& owner) {
  for (const std::string& name : names) {
    if (arguments.has(name))
      throw UsageError(fmt::format("--{} is for 'inertia robot {}'", name, owner));
  }
}

std::string read_audit_format(const Arguments& arguments) {
  std::string format = arguments.text("format").value_or("text");
  if (format != "text" && format != "json" && format != "csv")
    arguments.refuse("format", "text, json or csv");
  return format;
}

void protect_meshes(const robot::Robot& model, const std::optional<std::string>& output) {
  if (!output) return;
  for (const robot::LinkShape& shape : model.shapes) {
    for (const robot::PlacedAsset& piece : shape.pieces)
      protect_inputs({{piece.asset->mesh.source}}, *output);
  }
}

ExitStatus run_robot_audit(const Arguments& arguments, const std::vector<std::string>& files) {
  refuse_robot_options(arguments, {"link", "all", "dry-run"}, "fix");
  const RobotOptions options = read_robot_options(arguments);
  const std::string format = read_audit_format(arguments);
  const auto target = read_output_file(arguments);
  for (const std::string& file : files) {
    if (target) protect_inputs({Input{file}}, *target);
  }
  const auto page = ReportFile::of(arguments);
  report::Robots robots(files.size());
  Output output(target);
  if (format == "csv") output.write(audit_csv_header());
  ExitStatus status = ExitStatus::done;
  bool any_result = false;
  for (const std::string& file : files) {
    RobotAudit audit;
    try {
      const robot::Robot model = load_robot_operand(file, options);
      protect_meshes(model, target);
      protect_meshes(model, arguments.text("report"));
      audit = robot::audit(model, options.threads);
      if (page) robots.add(file, model, audit);
    } catch (const Error& error) {
      if (format == "json") output.write(render(failure_of(file, error), style_of(Format::json)));
      if (page) robots.add(failure_of(file, error));
      print_message(error.what());
      status = std::max(status, exit_status_of(error));
      continue;
    }
    output.write(format == "json"  ? audit_json(file, audit)
                 : format == "csv" ? audit_csv(file, audit)
                                   : (any_result ? "\n" : "") + audit_text(file, audit));
    any_result = true;
    const auto count = std::count_if(audit.links.begin(), audit.links.end(), [](const auto& link) {
      return link.verdict == Verdict::impossible;
    });
    if (count == 0) continue;
    print_message(fmt::format("{}: {} impossible {}", file, count, count == 1 ? "link" : "links"));
    status = std::max(status, ExitStatus::check_failed);
  }
  if (!any_result) return status;
  output.commit();
  if (page) page->write(robots.html());
  return status;
}

ExitStatus run_robot_fix(const Arguments& arguments, const std::vector<std::string>& files) {
  refuse_robot_options(arguments, {"format", "report"}, "audit");
  arguments.allow_one_of({"link", "all"});
  if (files.size() > 1) throw UsageError("'inertia robot fix' takes one file");
  const bool dry_run = arguments.has("dry-run");
  if (!dry_run && !arguments.has("output"))
    throw UsageError(
        "give -o FILE, which may be the input itself, or --dry-run to see the changes");
  const auto target = read_output_file(arguments);
  const RobotOptions options = read_robot_options(arguments);
  const std::string& file = files.front();
  const robot::Robot model = load_robot_operand(file, options);
  protect_meshes(model, target);
  const robot::Fix fix =
      robot::plan_fix(model, {arguments.texts("link"), arguments.has("all"), options.threads});
  if (dry_run) {
    Output().write(robot::unified_diff(model.urdf.text, fix.edits, printable(file),
                                       printable(target.value_or(file))));
  } else if (!fix.edits.empty() || !target || !is_same_file(file, *target)) {
    Output output(target);
    output.write(robot::fixed_file(model.urdf, fix));
    output.commit();
  }
  for (const std::string& note : fix.notes) print_message(note);
  print_message(fmt::format("{}: {} {} of {} links", file, dry_run ? "would rewrite" : "rewrote",
                            fix.rewritten, model.urdf.links.size()));
  return ExitStatus::done;
}

ExitStatus run_robot(const Arguments& arguments) {
  const std::vector<std::string>& operands = arguments.operands();
  const std::string action = operands.empty() ? "" : operands.front();
  if (action != "audit" && action != "fix") {
    throw UsageError("'inertia robot' is followed by 'audit' or 'fix'" +
                     (action.empty() ? "" : did_you_mean(action, {"audit", "fix"})));
  }
  const std::vector<std::string> files(operands.begin() + 1, operands.end());
  if (files.empty()) throw UsageError("give a URDF file, or - for standard input");
  return action == "audit" ? run_robot_audit(arguments, files) : run_robot_fix(arguments, files);
}

constexpr const char* robot_notes =
    R"('audit' gives each link a verdict, and fails if one is impossible. 'fix'
rewrites the wrong inertials and keeps every other byte.

Examples:
  inertia robot audit arm.urdf
  xacro arm.urdf.xacro | inertia robot audit - --package arm_description=.
  inertia robot fix arm.urdf --dry-run
  inertia robot fix arm.urdf -o arm.urdf
)";

}  // namespace

Command robot_command() {
  return {"robot",
          "audit|fix FILE.urdf",
          "Check or repair a robot's inertials",
          {{"Geometry",
            {{"package", "NAME=DIR", "where package://NAME is; may be repeated", 0, true},
             {"geometry", "KIND", "only visual, or only collision (default: both)"}}},
           {"Fix",
            {{"link", "NAME", "rewrite this link, even if sound; may be repeated", 0, true},
             {"all", "", "rewrite the sound links too"},
             {"dry-run", "", "write nothing, and show the changes as a diff"}}},
           {"Computation", {threads_option()}},
           {"Output",
            {{"format", "NAME", "of the audit: text, json, csv (default: text)"},
             {"output", "FILE", "write there, whole or not at all", 'o'},
             report_option()}}},
          robot_notes,
          run_robot};
}

}  // namespace inertia::cli
