#pragma once

#include <optional>
#include <string>

#include "robot/diagnosis.hpp"

namespace inertia::robot {

/// What is asked for one link.
struct Request {
  /// Whether its faults may be mended.
  bool mend = true;
  /// Whether the user chose it, so that it gets new values even if they are not sure to be better.
  bool chosen = false;
  /// The mass that it is to have.
  std::optional<double> mass;
};

struct Remedy {
  std::optional<WrittenInertial> inertial;
  /// The steps that were taken. Empty if there were none.
  std::string what;
  /// Whether the values still come from the link's old ones.
  bool keeps_data = true;
};

/// The least change that mends a link, as far as that can be done.
Remedy remedy_for(const MeasuredRobot& robot, std::size_t link, const Request& request);

/// Why remedy_for() does no more for a link with this diagnosis.
std::string reason_to_leave(const Diagnosis& diagnosis);

}  // namespace inertia::robot
