#pragma once

#include <string>

#include <inertia/robot.hpp>

// Whole lines, as `inertia robot` prints them. docs/robots.md lists the keys and columns.
namespace inertia {

/// A table, worst first, and then the findings. `file` is the name to show.
std::string audit_text(const std::string& file, const RobotAudit& audit);
std::string audit_json(const std::string& file, const RobotAudit& audit);
std::string audit_csv_header();
std::string audit_csv(const std::string& file, const RobotAudit& audit);

/// What patch takes. Empty if nothing changed.
std::string unified_diff(const FixedRobotFile& fixed, const std::string& old_name,
                         const std::string& new_name);

}  // namespace inertia
