#pragma once

#include <string>

#include <inertia/robot.hpp>
#include <inertia/write.hpp>

// Whole lines, as `inertia robot` prints them. docs/robots.md lists the keys and columns.
namespace inertia {

/// As text, JSON, or CSV rows under audit_header(). `file` is the name to show. Throws Error for a
/// simulator's block.
std::string render(const std::string& file, const RobotAudit& audit, const Style& style);
std::string audit_header(Format format);

/// For people: a table of each link's change, and then what was left and why.
std::string fix_summary(const RobotFix& fix, OptionSpelling spelling = OptionSpelling::library);

/// What patch takes. Empty if nothing changed.
std::string unified_diff(const FixedRobotFile& fixed, const std::string& old_name,
                         const std::string& new_name);

}  // namespace inertia
