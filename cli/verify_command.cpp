#include <fmt/core.h>

#include <inertia/verify.hpp>
#include "command.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "report/page.hpp"
#include "report_file.hpp"
#include "write/text_layout.hpp"

namespace inertia::cli {
namespace {

std::string why_it_failed(const ShapeVerification& shape) {
  return fmt::format(
      "{} failed: the error is {} where {} is allowed{}{}", shape.primitive.shape(),
      rounded_up(shape.error), rounded(shape.tolerance),
      shape.order ? ", the order of convergence is " + rounded(*shape.order, 3) : "",
      shape.cross_check.agrees.value_or(false) ? "" : ", and the cross-check did not agree");
}

ExitStatus run_verify(const Arguments& arguments) {
  const Options given = read_settings(arguments).options;
  const VerifyOptions options{.shapes = arguments.operands(),
                              .samples = given.samples,
                              .seed = given.seed,
                              .threads = given.threads};
  const OutputFormat& format = read_format(arguments);
  const auto page = ReportFile::of(arguments);
  Output output(read_output_file(arguments));
  const std::vector<ShapeVerification> shapes = verify_primitives(options);
  output.write(format.verification(shapes));
  output.commit();
  if (page) page->write(report::verification_data(shapes));
  ExitStatus status = ExitStatus::done;
  for (const ShapeVerification& shape : shapes) {
    if (shape.passed) continue;
    print_message(why_it_failed(shape));
    status = ExitStatus::check_failed;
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
