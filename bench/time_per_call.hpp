#pragma once

#include <algorithm>
#include <chrono>

inline constexpr int timed_poses = 100;

/// In seconds, of the quickest of many rounds, since other load only ever adds. `call` takes the
/// index of a pose, and returns a number that it had to work out.
template <class Call>
double time_per_call(const Call& call) {
  using Clock = std::chrono::steady_clock;
  double best = 1e9;
  [[maybe_unused]] volatile double kept = 0;
  for (int round = 0; round < 500; ++round) {
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < timed_poses; ++i) kept = call(i);
    best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
  }
  return best / timed_poses;
}
