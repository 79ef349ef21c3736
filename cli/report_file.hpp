#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "arguments.hpp"

namespace inertia::cli {

Option report_option();
/// With report_option() at its end.
OptionGroup with_report(OptionGroup group);

/// Where --report goes.
class ReportFile {
 public:
  /// Empty without --report. Throws before any work is done if the page could not be written, or
  /// would replace an operand, the output, or any other file that is no page.
  static std::optional<ReportFile> of(const Arguments& arguments);

  /// Throws UsageError if the page would replace this input.
  void protect(const std::string& input) const;
  void protect(const std::vector<std::string>& consulted) const;
  /// Whole or not at all.
  void write(std::string_view html) const;

 private:
  explicit ReportFile(std::string file);

  std::string file_;
};

}  // namespace inertia::cli
