#pragma once

#include <string>
#include <variant>
#include <vector>

#include <inertia/results.hpp>
#include <inertia/write.hpp>

namespace inertia::report {

struct BodyOutcome {
  /// Of its own frame in that of the whole model.
  Pose pose;
  /// An analysis was made with Options::preview.
  std::variant<MeshResult, Failure> outcome;
  std::vector<std::string> failed_checks;
};

/// Where there are too many bodies, it shows the worst.
std::string bodies_page(const std::string& file, std::vector<BodyOutcome> bodies,
                        const Style& style);

}  // namespace inertia::report
