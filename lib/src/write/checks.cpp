#include <fmt/core.h>

#include <inertia/write.hpp>

#include "write/text_blocks.hpp"

namespace inertia {

std::vector<std::string> failed_checks(const Analysis& analysis, bool strict,
                                       std::optional<double> max_error) {
  std::vector<std::string> sentences;
  if (strict && analysis.status != Status::exact) {
    std::string sentence =
        fmt::format("`strict`: the status is {}, not exact", to_string(analysis.status));
    for (const Finding& finding : analysis.findings)
      sentence += fmt::format("; {}: {}", finding.code, finding.message);
    sentences.push_back(sentence);
  }
  if (max_error && analysis.relative_error > *max_error) {
    sentences.push_back(fmt::format("`max_error`: the error limit is {}, which is over {}%",
                                    percent_rounded_up(analysis.relative_error),
                                    rounded(100 * *max_error)));
  }
  if (analysis.cross_check && !analysis.cross_check->agrees.value_or(true)) {
    sentences.push_back(fmt::format(
        "do not rely on the result: the Monte Carlo cross-check disagrees with it in volume ({} "
        "against {} m³), centre or tensor, beyond its relative standard error of {}",
        rounded(analysis.cross_check->volume), rounded(analysis.volume),
        rounded_up(analysis.cross_check->standard_error)));
  }
  return sentences;
}

std::vector<std::string> caveats(const Analysis& analysis) {
  std::vector<std::string> sentences;
  if (analysis.status != Status::exact)
    sentences.push_back("the status is " + status_text(analysis));
  for (const Finding& finding : analysis.findings)
    sentences.push_back(finding.code + ": " + finding.message);
  return sentences;
}

std::vector<std::string> failed_checks(const ShapeVerification& shape) {
  if (shape.passed) return {};
  return {fmt::format(
      "{} failed: the error is {} where {} is allowed{}{}", shape.primitive.shape(),
      rounded_up(shape.error), rounded(shape.tolerance),
      shape.order ? ", the order of convergence is " + rounded(*shape.order, 3) : "",
      shape.cross_check.agrees.value_or(false) ? "" : ", and the cross-check did not agree")};
}

}  // namespace inertia
