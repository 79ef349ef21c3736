#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <inertia/analyze.hpp>
#include <inertia/output_file.hpp>
#include <inertia/write.hpp>

#include "exit_status.hpp"

namespace inertia::cli {

/// Sets how the program meets a closed pipe, a limit on file sizes and an input that is cut short.
void set_up_signals();

inline Style style_of(Format format) { return {format, OptionSpelling::command_line}; }

/// Whether the reader is a person, who also sees the messages.
inline bool is_for_people(Format format) { return format != Format::json && format != Format::csv; }

/// Where results go: a file that appears on commit(), or standard output, which gets each piece at
/// once. Every failure throws Error with ErrorCode::cannot_write.
class Output {
 public:
  /// `temporary` is as for OutputFile.
  explicit Output(const std::optional<std::string>& file = std::nullopt,
                  const std::filesystem::path& temporary = {});
  ~Output();
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  void write(std::string_view text);
  void commit();
  /// Whether what is written is lost without commit().
  bool awaits_commit() const { return file_ && !file_->temporary().empty(); }

 private:
  std::optional<OutputFile> file_;
  /// A copy that holds still for the signal handler.
  std::string temporary_name_;
};

/// Returns what `work` does for a command's one input. If that fails, JSON output ends with the
/// line for a failed input; a table of the command's own has no row for it.
template <class Work>
auto with_failure_line(const std::string& input, Format format, Output& output, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (format == Format::json && error.code() != ErrorCode::cannot_write) {
      output.write(render(failure_of(input, error), style_of(format)));
    }
    throw;
  }
}

/// One line on standard error, with the options that the library names as flags.
void print_message(std::string_view message);
/// The same for what is already respelled.
void print_verbatim(std::string_view message);

/// Prints a message about `subject` for each check that failed.
ExitStatus report_checks(const std::string& subject, const Analysis& analysis, bool strict,
                         std::optional<double> max_error);

}  // namespace inertia::cli
