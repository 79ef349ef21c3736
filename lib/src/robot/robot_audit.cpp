#include <array>

#include <inertia/robot_audit.hpp>

#include "core/parallel.hpp"
#include "robot/diagnosis.hpp"

namespace inertia {

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"ok", "unchecked", "suspect", "impossible"};
  return names.at(static_cast<std::size_t>(verdict));
}

RobotAudit audit_inertials(const Robot& robot, const RobotOptions& options) {
  RobotAudit audit{robot.name, std::vector<LinkAudit>(robot.links.size()), robot.findings};
  with_threads(options.threads, [&] {
    const robot::MeasuredRobot measured = robot::measure(robot, options);
    parallel_for(audit.links.size(), [&](std::size_t i) {
      audit.links[i] = diagnose(measured, i, robot::written_inertial(robot.links[i])).audit;
    });
  });
  return audit;
}

}  // namespace inertia
