#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <inertia/robot_audit.hpp>
#include <inertia/robot_diff.hpp>
#include <inertia/robot_dynamics.hpp>
#include <inertia/write.hpp>

namespace inertia::report {

/// The page for audits. Where there are too many links, it shows the worst.
class RobotPage {
 public:
  /// How many will be added, which share the page's size.
  explicit RobotPage(std::size_t files = 1, OptionSpelling spelling = OptionSpelling::library);
  ~RobotPage();

  /// The links are drawn if the audit was made with RobotOptions::preview.
  void add(const std::string& file, const RobotAudit& audit);
  /// With what fix_inertials() would change in that robot, and its cost at the joints.
  void add_with_fix(const std::string& file, const RobotAudit& audit, const RobotFix& fix);
  void add(const Failure& failure);
  /// Throws Error unless is_available().
  std::string html() const;

 private:
  struct Content;
  std::unique_ptr<Content> content_;
};

/// These draw the robot that they are given, with the geometry that `options` choose. They throw as
/// audit_inertials() does, and unless is_available().
std::string diff_page(const RobotDiff& diff, const Robot& first, const RobotOptions& options = {},
                      OptionSpelling spelling = OptionSpelling::library);
std::string dynamics_page(const std::string& file, const RobotDynamics& dynamics,
                          const Robot& robot, const RobotOptions& options = {},
                          OptionSpelling spelling = OptionSpelling::library);

}  // namespace inertia::report
