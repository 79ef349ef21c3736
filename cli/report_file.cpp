#include "report_file.hpp"

#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include <inertia/report.hpp>

#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"

namespace inertia::cli {
namespace {

// In `inertia --report a.stl b.stl`, the page's name was forgotten.
bool holds_other_than_page(const std::filesystem::path& file) {
  std::error_code ignored;
  const std::string extension = extension_of(file);
  if (extension == ".html" || extension == ".htm" ||
      !std::filesystem::is_regular_file(file, ignored)) {
    return false;
  }
  const std::string_view doctype = "<!doctype html>";
  std::string beginning(doctype.size(), '\0');
  const auto count = std::ifstream(file).read(beginning.data(), std::ssize(beginning)).gcount();
  return count > 0 && beginning != doctype;
}

}  // namespace

Option report_option() { return {"report", "FILE.html", "also write a page to look at, offline"}; }

OptionGroup with_report(OptionGroup group) {
  group.options.push_back(report_option());
  return group;
}

ReportFile::ReportFile(std::string file) : file_(std::move(file)) {}

std::optional<ReportFile> ReportFile::of(const Arguments& arguments) {
  const auto file = arguments.text("report");
  if (!file) return std::nullopt;
  if (file->empty() || *file == "-") arguments.refuse("report", "a file's name");
  if (!report::is_available()) {
    throw UsageError(
        "this program was built without the page for --report, which takes Node.js and npm: "
        "install them and run './dev build', or use './dev run' (see docs/reports.md)");
  }
  ReportFile page(*file);
  for (const std::string& operand : arguments.operands()) page.protect(operand);
  if (const auto list = arguments.text("files-from")) page.protect(*list);
  std::error_code ignored;
  if (std::filesystem::is_other(*file, ignored)) return page;
  if (is_same_file(*file, read_output_file(arguments).value_or("/dev/stdout")))
    throw UsageError("--report and the output go to the same file");
  if (holds_other_than_page(*file))
    throw UsageError("--report would overwrite " + *file + ", which is no HTML page");
  protect_model(*file);
  const OutputFile trial(*file);
  return page;
}

void ReportFile::protect(const std::string& input) const { protect_inputs({{input}}, file_); }

void ReportFile::protect(const std::vector<std::string>& consulted) const {
  protect_consulted(consulted, file_);
}

void ReportFile::write(std::string_view html) const {
  Output output(file_);
  output.write(html);
  output.commit();
}

}  // namespace inertia::cli
