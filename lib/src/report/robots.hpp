#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "robot/judge.hpp"
#include "write/json_values.hpp"

namespace inertia::report {

/// The page for audits. Where there are too many links, it shows the worst.
class Robots {
 public:
  /// How many will be added, which share the page's size.
  explicit Robots(std::size_t files) : files_(files) {}

  void add(const std::string& file, const robot::Robot& robot, const RobotAudit& audit);
  void add(const Failure& failure);
  std::string html() const;

 private:
  std::size_t files_;
  Json robots_ = Json::array();
  Json failures_ = Json::array();
};

}  // namespace inertia::report
