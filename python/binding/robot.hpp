#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include <inertia/robot_audit.hpp>

#include "values.hpp"

namespace inertia::python {

/// As inertia/_robot.py checks them.
using RobotKeywords = std::tuple<std::map<std::string, std::string>, std::string, py::dict>;

RobotOptions robot_options_from(const RobotKeywords& keywords);

/// Spelt as in the JSON.
py::str link_key(const std::string& name);

py::object fields_of_inertial(const std::optional<DeclaredInertial>& inertial);

}  // namespace inertia::python
