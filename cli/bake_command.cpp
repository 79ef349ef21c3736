#include <algorithm>
#include <filesystem>
#include <optional>

#include <fmt/core.h>

#include <inertia/bake.hpp>
#include <inertia/messages.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"

namespace inertia::cli {
namespace {

// As Make and Ninja read a name.
std::string in_depfile(const std::string& file) {
  std::string text;
  for (const char c : std::filesystem::absolute(file).lexically_normal().string())
    text.append(c == ' ' || c == '#' ? "\\" : c == '$' ? "$" : "").push_back(c);
  return text;
}

std::string baked_line(const Analysis& analysis) {
  std::string line = fmt::format("  {}: {:.6g} kg, {}", printable(analysis.body.value_or("")),
                                 analysis.properties.mass(), to_string(analysis.status));
  if (analysis.status == Status::estimated)
    line += fmt::format(" to about {:.2g}%", 100 * analysis.relative_error);
  if (analysis.density_assumed) line += fmt::format(", at an assumed {:g} kg/m³", analysis.density);
  for (const Finding& finding : analysis.findings)
    line += (&finding == analysis.findings.data() ? "; " : ", ") + finding.code;
  return line + '\n';
}

ExitStatus tell_of_baked(const BakedModel& model, const Style& style, Output& output) {
  ExitStatus status = model.failed_checks.empty() ? ExitStatus::done : ExitStatus::check_failed;
  const bool is_text = style.format == Format::text;
  const auto tell_failure = [&](const Error& error, const std::optional<std::string>& body) {
    Failure failure = failure_of(model.input, error);
    failure.body = body;
    if (!is_text) output.write(render(failure, style));
    print_message(failure.message);
    status = std::max(status, exit_status_of(error));
  };
  const auto tell = [&](const std::string& sentence) {
    print_verbatim(model.input + ": " + respell_options(sentence, style.spelling));
  };
  if (model.error) tell_failure(*model.error, std::nullopt);
  if (is_text && model.written) output.write(printable(model.output) + '\n');
  for (const ModelBody& body : model.bodies) {
    if (body.error) tell_failure(*body.error, body.name);
    if (!body.analysis) continue;
    if (!is_text) output.write(render(MeshResult{model.input, *body.analysis}, style));
    if (is_text && model.written) output.write(baked_line(*body.analysis));
    for (const Finding& finding : body.analysis->findings) {
      if (finding.code == "proxy_counted") tell(finding.message);
    }
  }
  std::ranges::for_each(model.notes, tell);
  std::ranges::for_each(model.failed_checks, tell);
  if (!model.written && !model.error) print_verbatim(model.output + " was not written");
  return status;
}

ExitStatus run_bake(const Arguments& arguments) {
  const std::vector<std::string>& inputs = arguments.operands();
  if (inputs.empty()) throw UsageError("no input: name a glTF model, or a folder of them");
  const std::string target = arguments.text("output").value_or("");
  if (target.empty() || target == "-")
    throw UsageError("name the baked file or folder with -o; it may be the input itself");
  if (std::ranges::count(inputs, "-") > 0) throw UsageError("standard input cannot be baked");
  const BakeOptions options{read_settings(arguments).options, arguments.has("strict"),
                            arguments.has("overwrite")};
  const Style style = style_of(read_format(arguments));
  const std::optional<std::string> depfile = arguments.text("depfile");
  if (depfile) {
    protect_model(*depfile);
    if (is_same_file(*depfile, target)) throw UsageError("--depfile and -o name the same file");
  }
  Output output;
  output.write(results_header(style.format));
  ExitStatus status = ExitStatus::done;
  std::string rules;
  const auto take = [&](const BakedModel& model) {
    status = std::max(status, tell_of_baked(model, style, output));
    if (!depfile || !model.written) return;
    protect_consulted(model.sources, *depfile);
    const auto is_depfile = [&](const std::string& file) { return is_same_file(*depfile, file); };
    if (is_depfile(model.output) || std::ranges::any_of(model.copies, is_depfile))
      throw UsageError("--depfile would overwrite a file of the baked " + model.output);
    rules += in_depfile(model.output) + ':';
    for (const std::string& source : model.sources) rules += ' ' + in_depfile(source);
    rules += '\n';
  };
  for (const std::string& sentence : bake_all(inputs, target, options, take))
    print_verbatim(sentence);
  if (!rules.empty()) {
    Output file(depfile);
    file.write(rules);
    file.commit();
  }
  return status;
}

constexpr const char* bake_notes =
    R"(Each node with a mesh gets the values of 'inertia --bodies' as the extension
KHR_physics_rigid_bodies, and their status and error limit in its extras. All
else in the model stays as it is, and its buffers and images are copied to where
the output looks for them. A model that fails a check is not written.

Examples:
  inertia bake crate.glb -o baked/crate.glb --material pine --exclude 'UCX_*'
  inertia bake props/ -o baked/ --density 600 --max-error 5%
  inertia bake level.gltf -o level.gltf --only 'crate*' --mass 40
)";

}  // namespace

Command bake_command() {
  OptionGroup coordinates = unit_and_scale_options();
  std::erase_if(coordinates.options, [](const Option& option) { return option.name == "up"; });
  OptionGroup output = output_options();
  output.options.back() = {"output", "FILE", "the baked model, or a folder for them", 'o'};
  output.options.push_back(
      {"overwrite", "", "let the copies of buffers and images replace any file"});
  output.options.push_back(
      {"depfile", "FILE", "also write what each output depends on, for Make or Ninja"});
  return {"bake",
          "MODEL... -o OUT",
          "Write each body's mass properties into a copy of a glTF model",
          {material_options(), distribution_options(), coordinates, object_options(),
           computation_options(), optional_cross_check_options(), output},
          bake_notes,
          run_bake};
}

}  // namespace inertia::cli
