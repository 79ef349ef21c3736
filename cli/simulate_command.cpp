#include <algorithm>
#include <filesystem>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include <inertia/report.hpp>
#include <inertia/scene_file.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report_file.hpp"

namespace inertia::cli {
namespace {

constexpr std::uint64_t frames_for_people = 20;
constexpr std::size_t bytes_per_write = 1 << 16;

SceneFile read_scene_input(const std::string& operand, const std::string& source,
                           const SceneOptions& options) {
  if (operand != "-") return read_scene(operand, options);
  return parse_scene(read_standard_input(most_scene_bytes + 1), source, {}, options);
}

// Frames have no place for caveats about the bodies, so they go to standard error.
ExitStatus report_sources(const SceneFile& sources, const std::string& scene,
                          std::vector<std::string>& notes) {
  ExitStatus status = ExitStatus::done;
  const auto note = [&](const std::string& message) {
    print_verbatim(notes.emplace_back(respell_options(message, OptionSpelling::command_line)));
  };
  for (const SceneFile::AnalyzedMesh& mesh : sources.meshes) {
    const std::string subject = fmt::format("{}: {}: {}", scene, mesh.path, mesh.file);
    for (const std::string& caveat : caveats(mesh.analysis))
      note(fmt::format("{}: {}", subject, caveat));
    for (const std::string& failure : failed_checks(mesh.analysis, false)) {
      note(fmt::format("{}: {}", subject, failure));
      status = ExitStatus::check_failed;
    }
  }
  for (const Finding& finding : sources.findings)
    note(fmt::format("{}: {}: {}", scene, finding.code, finding.message));
  if (const std::size_t count = sources.assumed_densities.size(); count > 0) {
    note(fmt::format("{}: {}{}: {} kg/m³ is assumed; give density, mass or material", scene,
                     sources.assumed_densities.front(),
                     count > 1 ? fmt::format(" and {} more", count - 1) : "",
                     default_density.kg_per_m3));
  }
  return status;
}

void write_frames(SceneFile file, std::uint64_t every, const Style& style, Output& output,
                  std::optional<report::MotionPage>& recording) {
  const Format format = style.format;
  std::string pending;
  const auto observe = [&](std::uint64_t step, double time, std::span<const SceneBody> bodies) {
    if (step == 0) pending = snapshots_header(format, style.units);
    if (recording) recording->add(step, time, bodies);
    if (step != file.schedule.steps && step % every != 0) return;
    pending += render(Snapshot{time, bodies, file.names}, style);
    if (is_for_people(format) || pending.size() >= bytes_per_write)
      output.write(std::exchange(pending, {}));
  };
  try {
    simulate(std::move(file.scene), file.schedule, observe);
  } catch (const Error& error) {
    // The frames up to a failure show how it came about.
    if (error.code() != ErrorCode::cannot_write) output.write(pending);
    throw;
  }
  output.write(pending);
}

ExitStatus run_simulate(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    throw UsageError("name one scene file, or - for standard input");
  const std::string& operand = arguments.operands().front();
  const std::string source = operand == "-" ? "standard input" : operand;
  const auto every = arguments.whole_number("every", 1, std::numeric_limits<std::uint64_t>::max());
  const Format format = read_format(arguments);
  const Style style = read_style(arguments, format);
  const auto file = read_output_file(arguments);
  if (file) protect_inputs({Input{operand}}, *file);
  const auto page = ReportFile::of(arguments);
  const SceneOptions options{.preview = page.has_value(),
                             .materials = read_settings(arguments).options.materials};
  Output output(file);

  SceneFile scene = with_failure_line(operand, format, output,
                                      [&] { return read_scene_input(operand, source, options); });
  for (const std::string& source_file : scene.files) {
    if (file) protect_inputs({Input{std::filesystem::absolute(source_file).string()}}, *file);
    if (page) page->protect(std::filesystem::absolute(source_file).string());
  }
  std::vector<std::string> notes;
  const ExitStatus status = report_sources(scene, source, notes);
  std::optional<report::MotionPage> recording;
  if (page) recording.emplace(source, scene, notes);
  const std::uint64_t steps = std::max<std::uint64_t>(scene.schedule.steps, 1);
  const std::uint64_t usual = is_for_people(format) ? (steps - 1) / frames_for_people + 1 : 1;
  with_failure_line(operand, format, output, [&] {
    try {
      write_frames(std::move(scene), std::min(every.value_or(usual), steps), style, output,
                   recording);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cannot_write) throw;
      throw Error(ErrorCode::out_of_range, error.cause(), source);
    }
  });
  output.commit();
  report_text_output(arguments, format);
  if (page && recording) page->write(recording->html(style.units));
  return status;
}

constexpr const char* simulate_notes =
    R"(A scene is JSON in SI units, or with its own as in "30 mm". For example:
  {"step": 0.001, "duration": 2, "gravity": [0, 0, -9.81],
   "ground": {"height": 0, "restitution": 0.5, "friction": 0.4},
   "bodies": [{"mesh": "wrench.obj", "material": "steel",
               "position": [0, 0, 1], "angular_velocity": [0, 9, 0.1]},
              {"primitive": "sphere", "radius": 0.1, "mass": 1,
               "position": [1, 0, 1], "velocity": [2, 0, 0]}]}
Meshes are named relative to the scene. Bodies meet the ground, not each other.

Examples:
  inertia simulate drop.json
  inertia simulate drop.json --every 10 --format csv -o drop.csv
  inertia simulate - --format json < drop.json
)";

}  // namespace

Command simulate_command() {
  const OptionGroup frames{"Frames",
                           {{"every", "N",
                             "a frame every N steps, and always the first and the last (default: "
                             "1, or about 20 frames of text)"}}};
  return {"simulate",
          "SCENE.json",
          "The motion of rigid bodies over time",
          {frames,
           {"Material", {own_materials_option()}},
           with_report(with_shown_units(output_options()))},
          simulate_notes,
          run_simulate};
}

}  // namespace inertia::cli
