#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <inertia/robot_audit.hpp>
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
  void add(const Failure& failure);
  /// Throws Error unless is_available().
  std::string html() const;

 private:
  struct Content;
  std::unique_ptr<Content> content_;
};

}  // namespace inertia::report
