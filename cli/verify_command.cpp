#include <inertia/report.hpp>
#include <inertia/verify.hpp>

#include "command.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report_file.hpp"

namespace inertia::cli {
namespace {

ExitStatus run_verify(const Arguments& arguments) {
  const Options given = read_settings(arguments).options;
  const VerifyOptions options{.shapes = arguments.operands(),
                              .samples = given.samples,
                              .seed = given.seed,
                              .threads = given.threads};
  const Format format = read_format(arguments);
  const auto page = ReportFile::of(arguments);
  Output output(read_output_file(arguments));
  const std::vector<ShapeVerification> shapes = verify_primitives(options);
  output.write(render(shapes, style_of(format)));
  output.commit();
  report_text_output(arguments, format);
  if (page) page->write(report::verification_page(shapes));
  ExitStatus status = ExitStatus::done;
  for (const ShapeVerification& shape : shapes) {
    for (const std::string& sentence : failed_checks(shape)) print_message(sentence);
    if (!shape.passed) status = ExitStatus::check_failed;
  }
  return status;
}

constexpr const char* verify_notes =
    R"(Without a SHAPE, all the shapes of 'inertia primitive --help' are verified.

Examples:
  inertia verify
  inertia verify cone torus --samples 1e6 --seed 7 --format json
)";

}  // namespace

Command verify_command() {
  return {
      "verify",
      "[SHAPE...]",
      "Check each shape's mesh against the table",
      {cross_check_options(), {"Computation", {threads_option()}}, with_report(output_options())},
      verify_notes,
      run_verify};
}

}  // namespace inertia::cli
