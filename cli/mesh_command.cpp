#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include <inertia/analyze.hpp>
#include <inertia/batch.hpp>
#include <inertia/material_file.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "report_file.hpp"
#include "solid_file.hpp"
#include "tally.hpp"

namespace inertia::cli {
namespace {

// Without --format, the output's extension may tell.
Format read_mesh_format(const Arguments& arguments) {
  if (!arguments.has("format")) {
    const std::string extension = extension_of(arguments.text("output").value_or(""));
    if (extension == ".jsonl" || extension == ".ndjson" || extension == ".json")
      return Format::json;
    if (extension == ".csv") return Format::csv;
  }
  return read_format(arguments,
                     arguments.has("list-materials") ? Blocks::refused : Blocks::offered);
}

batch::Job read_mesh_job(const Arguments& arguments) {
  const auto [options, about, axis] = read_settings(arguments);
  return {options,
          {about, axis},
          arguments.has("strict"),
          read_style(arguments, read_mesh_format(arguments)),
          batch::PagePart::none,
          arguments.has("bodies")};
}

// All that a record depends on, but for its files: this very program, and the options.
std::string settings_of(const Arguments& arguments, const batch::Job& job, bool is_many) {
  const std::filesystem::path program = "/proc/self/exe";
  std::error_code ignored;
  std::string settings = fmt::format(
      "inertia " INERTIA_VERSION " {} {} {}", std::filesystem::file_size(program, ignored),
      std::filesystem::last_write_time(program, ignored).time_since_epoch().count(),
      to_string(job.style.format));
  for (const OwnMaterial& material : job.options.materials)
    settings.append(1, '\0').append(
        fmt::format("{}={}", material.name, material.density.kg_per_m3));
  const std::vector<std::string> immaterial{"threads", "resume", "files-from", "output", "format"};
  const Command command = mesh_command();
  for (const OptionGroup& group : command.options) {
    for (const Option& option : group.options) {
      if (!arguments.has(option.name) ||
          std::find(immaterial.begin(), immaterial.end(), option.name) != immaterial.end()) {
        continue;
      }
      settings.append(1, '\0').append("--").append(option.name);
      // Records hold a table's row or a whole model for the page, wherever it goes.
      if (option.name == "report") {
        settings.append(is_many ? " table" : " model");
        continue;
      }
      for (const std::string& value : arguments.texts(option.name))
        settings.append(1, '\0').append(value);
    }
  }
  return settings;
}

void check_mesh_inputs(const Arguments& arguments, const std::optional<std::string>& file) {
  std::vector<std::string> names = arguments.operands();
  if (const auto list = arguments.text("files-from")) names.push_back(*list);
  if (names.empty())
    throw UsageError("no input: name a mesh file, a folder, or - for standard input");
  if (std::count(names.begin(), names.end(), "-") > 1)
    throw UsageError("standard input (-) can be read only once");
  if (arguments.has("resume") && !(file && replaced_by_output(*file)))
    throw UsageError("--resume needs -o FILE, where FILE is no device or pipe");
  if (!file) return;
  for (const std::string& name : names) protect_inputs({{name}}, *file);
}

// --report: the model's page if there is one input, else a table.
class MeshReport {
 public:
  MeshReport(ReportFile file, batch::PagePart part) : file_(std::move(file)) {
    if (part == batch::PagePart::row) table_.emplace();
  }

  void add(const batch::Record& record) {
    file_.protect(record.consulted);
    if (table_) {
      table_->add(record);
    } else {
      model_ = record.page;
    }
  }

  void write(const ShownUnits& units) const {
    if (!table_ && model_.empty()) {
      print_message("there is no result, so the report was not written");
    } else {
      file_.write(table_ ? table_->html(units) : model_);
    }
  }

 private:
  ReportFile file_;
  std::string model_;
  std::optional<batch::TablePage> table_;
};

Tally answer_inputs(const Arguments& arguments, const batch::Job& job, batch::InputQueue& inputs,
                    batch::Journal* journal, Output& output, std::optional<MeshReport>& page) {
  const Format format = job.style.format;
  const std::optional<std::string> file = read_output_file(arguments);
  std::optional<Progress> progress;
  output.write(results_header(format));
  if (inputs.is_many() && Progress::can_be_shown())
    progress.emplace(arguments.operands(), arguments.text("files-from"));
  const bool prints_to_terminal = !output.awaits_commit() && ::isatty(STDOUT_FILENO) != 0;
  Tally tally;
  // Every outcome passes here, in the order of the inputs, whether it is new or taken over.
  const auto take = [&](const batch::Record& record) {
    if (file) protect_consulted(record.consulted, *file);
    if (page) page->add(record);
    if (job.options.surface) write_solid_file(*arguments.text("write-solid"), record);
    const auto print = [&] {
      if (tally.inputs > 0 && is_for_people(format) && format != Format::gltf) output.write("\n");
      if (!record.status.empty() || inputs.is_many() || !is_for_people(format))
        output.write(record.text);
      for (const std::string& message : record.messages) print_verbatim(message);
    };
    if (progress && (prints_to_terminal || !record.messages.empty())) {
      progress->make_way(print);
    } else {
      print();
    }
    if (progress) progress->advance();
    tally.add(record);
  };
  batch::run(inputs, job, take, journal);
  return tally;
}

// Whoever names each file sees each outcome, and a script need not filter the summary out.
bool wants_summary(const Arguments& arguments) {
  const auto is_folder = [](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::is_directory(name, ignored);
  };
  return ::isatty(STDERR_FILENO) != 0 || arguments.has("files-from") || arguments.has("resume") ||
         std::any_of(arguments.operands().begin(), arguments.operands().end(), is_folder);
}

ExitStatus run_job(const Arguments& arguments, batch::Job job,
                   const std::optional<std::string>& file) {
  batch::InputQueue inputs(arguments.operands(), arguments.text("files-from"));
  job.options.surface = read_solid_file(arguments).has_value();
  if (job.options.surface && inputs.is_many()) throw UsageError("--write-solid takes one input");
  std::optional<MeshReport> page;
  if (const auto target = ReportFile::of(arguments)) {
    job.page = inputs.is_many() ? batch::PagePart::row : batch::PagePart::whole;
    page.emplace(*target, job.page);
  }
  const bool resume = arguments.has("resume");
  std::optional<batch::Journal> journal;
  if (file && replaced_by_output(*file) && (inputs.is_many() || resume)) {
    journal.emplace(*file, settings_of(arguments, job, inputs.is_many()), resume);
    if (journal->settings_changed())
      print_message(
          "the earlier run had other options or another program, so this one starts anew");
  }
  Output output(file, journal ? journal->unfinished_output() : std::filesystem::path());
  Tally tally;
  try {
    tally = answer_inputs(arguments, job, inputs, journal ? &*journal : nullptr, output, page);
  } catch (const UsageError&) {
    if (journal) journal->discard();
    throw;
  }
  if (tally.inputs == 0 || tally.has_result || !output.awaits_commit()) {
    output.commit();
    report_text_output(arguments, job.style.format, Blocks::offered);
  } else {
    print_message("no input gave a result, so the output file was not written");
  }
  if (page) page->write(job.style.units);
  if (journal) journal->discard();
  for (const std::string& sentence : inputs.passed_over()) print_verbatim(sentence);
  if (inputs.is_many() && wants_summary(arguments)) print_message(tally.summary());
  return tally.exit_status;
}

ExitStatus run_meshes(const Arguments& arguments) {
  const batch::Job job = read_mesh_job(arguments);
  const std::optional<std::string> file = read_output_file(arguments);
  if (arguments.has("list-materials")) {
    if (!arguments.operands().empty() || arguments.has("files-from"))
      throw UsageError("--list-materials takes no input");
    arguments.allow_one_of({"list-materials", "report"});
    Output output(file);
    output.write(render(materials_with(job.options.materials), job.style));
    output.commit();
    report_text_output(arguments, job.style.format);
    return ExitStatus::done;
  }
  check_mesh_inputs(arguments, file);
  report_left_out(arguments, job.style.format, {"about", "axis", "parts", "hull", "box"});
  return run_job(arguments, job, file);
}

constexpr const char* mesh_notes =
    R"(An INPUT is an OBJ, OFF, STL, PLY, glTF, GLB, COLLADA, FBX, 3MF or STEP file,
an assembly of parts in JSON, a folder to search for them, or - for standard
input. Results are in the file's own axes. A number without a unit is in SI
units. An assembly is such as:
  {"parts": [{"mesh": "housing.stl", "units": "mm", "material": "pla"},
             {"primitive": "sphere", "radius": 0.01, "mass": 0.03},
             {"mass": 0.02, "position": [0.1, 0, 0]}]}

Examples:
  inertia bracket.stl --units mm --material steel
  inertia bracket.stl --units mm --density 1.24g/cm3 --show-units g,mm
  inertia arm.obj --mass 2.5 --about -1,0,0.5 --axis 0,0,1
  inertia gripper.stl --units mm --parts --hull
  inertia bracket.stl --units mm --mass 0.4 --format urdf
  inertia wrist.step --material aluminium --part shaft=steel
  inertia scan.ply --units mm --report scan.html
  inertia level.glb --bodies --exclude 'UCX_*' --format csv
  inertia parts/ --units mm --format csv -o parts.csv
  inertia parts/ -o results.jsonl --resume
  inertia - --strict --format json < hull.off
  inertia primitive cylinder --radius 0.02 --height 0.1 --mass 0.3
  inertia verify
)";

}  // namespace

Command mesh_command() {
  OptionGroup material = material_options();
  material.options.push_back({"list-materials", "", "show the table of materials"});
  OptionGroup output = with_report(with_shown_units(output_options(Blocks::offered)));
  output.options.push_back(solid_file_option());
  OptionGroup objects = object_options();
  objects.options.push_back(
      {"bodies", "", "a result for each object, node or CAD part, in its own frame"});
  const OptionGroup many_files{
      "Many files",
      {{"files-from", "LIST",
        "also the inputs named in LIST, one on each line; - is standard input"},
       {"resume", "", "with -o, go on where an earlier run stopped"}}};
  return {"",
          "INPUT...",
          "Volume, mass, centre of mass and inertia tensor of each mesh",
          {material, distribution_options(), unit_and_scale_options(), objects, query_options(),
           comparison_options(), computation_options(), optional_cross_check_options(), output,
           many_files},
          mesh_notes,
          run_meshes};
}

}  // namespace inertia::cli
