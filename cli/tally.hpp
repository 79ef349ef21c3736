#pragma once

#include <cstddef>
#include <map>
#include <string>

#include <inertia/batch.hpp>

#include "exit_status.hpp"

namespace inertia::cli {

/// What the records of a run add up to.
struct Tally {
  std::size_t inputs = 0;
  std::size_t failures = 0;
  std::size_t failed_checks = 0;
  std::size_t reused = 0;
  /// An input that failed may still have one for some of its bodies.
  bool has_result = false;
  std::map<std::string, std::size_t, std::less<>> by_status;
  ExitStatus exit_status = ExitStatus::done;

  void add(const batch::Record& record);
  /// Such as "12 inputs: 9 exact, 2 repaired, 1 failed".
  std::string summary() const;
};

}  // namespace inertia::cli
