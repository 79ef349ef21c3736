#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "assembly/scene_file.hpp"

namespace inertia::report {

/// The page for a simulation: evenly spaced frames, as many as fit, with the first and the last.
class Recording {
 public:
  /// The scene was read with previews.
  Recording(std::string source, const SceneFile& file, std::span<const std::string> notes);

  /// To be called for each step, from 0.
  void see(std::uint64_t step, double time, std::span<const SceneBody> bodies);
  std::string data() const;

 private:
  std::string source_;
  Vector3 gravity_;
  std::uint64_t steps_;
  std::uint64_t every_;
  std::vector<double> masses_;
  std::string scene_;
  std::vector<double> frames_;
};

}  // namespace inertia::report
