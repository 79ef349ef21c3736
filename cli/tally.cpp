#include "tally.hpp"

#include <algorithm>
#include <string_view>

#include <fmt/core.h>

namespace inertia::cli {

void Tally::add(const batch::Record& record) {
  ++inputs;
  has_result = has_result || !record.status.empty();
  if (record.reused) ++reused;
  if (record.error_code.empty()) {
    ++by_status[record.status];
  } else {
    ++failures;
    const bool misused = record.error_code == to_string(ErrorCode::invalid_argument);
    exit_status = std::max(exit_status, misused ? ExitStatus::wrong_usage : ExitStatus::bad_file);
  }
  if (record.check_failed) {
    ++failed_checks;
    exit_status = std::max(exit_status, ExitStatus::check_failed);
  }
}

std::string Tally::summary() const {
  std::string text = fmt::format("{} input{}", inputs, inputs == 1 ? "" : "s");
  const char* separator = ": ";
  const auto mention = [&](std::size_t count, std::string_view what) {
    if (count == 0) return;
    text += fmt::format("{}{} {}", separator, count, what);
    separator = ", ";
  };
  for (const Status status : {Status::exact, Status::repaired, Status::estimated}) {
    if (const auto found = by_status.find(to_string(status)); found != by_status.end())
      mention(found->second, found->first);
  }
  mention(failures, "failed");
  separator = "; ";
  mention(failed_checks, "did not pass a check");
  mention(reused, "taken over from the earlier run");
  return text;
}

}  // namespace inertia::cli
