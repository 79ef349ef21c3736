#include "robot.hpp"

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include <inertia/messages.hpp>
#include <inertia/robot.hpp>
#include <inertia/robot_output.hpp>

#include "settings.hpp"
#include "texts.hpp"
#include "values.hpp"

namespace inertia::python {
namespace {

using namespace pybind11::literals;

// The audit's texts, and those of each link's computed result.
py::tuple report_robot(const std::string& file, const RobotKeywords& keywords) {
  const RobotOptions options = robot_options_from(keywords);
  const RobotAudit audit = without_gil([&] { return audit_robot(file, options); });
  py::dict computed;
  for (const LinkAudit& link : audit.links) {
    if (link.computed) computed[link_key(link.name)] = texts_of(MeshResult{file, *link.computed});
  }
  return py::make_tuple(
      Texts{[file, audit](const Style& style) { return render(file, audit, style); }, false},
      computed);
}

py::list paths_of(const std::vector<std::string>& names) {
  py::list paths;
  for (const std::string& name : names) paths.append(py::bytes(name));
  return paths;
}

using FixKeywords = std::tuple<std::vector<std::string>, bool, std::optional<double>,
                               std::map<std::string, double>>;

py::dict fields_of_costs(const std::vector<JointCost>& costs) {
  const auto fields = [](const LoadChange& load) {
    return py::dict("change"_a = load.change, "before"_a = load.before, "after"_a = load.after,
                    "link"_a = load.link.empty() ? py::object(py::none()) : link_key(load.link));
  };
  py::dict joints;
  for (const JointCost& cost : costs) {
    joints[link_key(cost.joint)] =
        py::dict("slides"_a = cost.slides, "gravity_torque"_a = fields(cost.gravity_torque),
                 "inertia"_a = fields(cost.inertia));
  }
  return joints;
}

// The new content, the diff, the summary, the fields of each LinkFix, the meshes and the costs.
// Nothing is written.
py::tuple plan_fix(const std::string& file, const std::string& output, const FixKeywords& given,
                   const RobotKeywords& keywords) {
  FixOptions choice{std::get<0>(given), std::get<1>(given), std::get<2>(given), std::get<3>(given)};
  choice.output = output;
  const RobotOptions options = robot_options_from(keywords);
  const FixedRobotFile fixed = without_gil([&] { return fix_robot(file, choice, options); });
  py::dict changes;
  for (const LinkFix& link : fixed.fix.links) {
    changes[link_key(link.name)] = py::dict(
        "verdict"_a = to_string(link.verdict), "rewritten"_a = link.rewritten,
        "message"_a = message_of(link.message), "verdict_after"_a = to_string(link.verdict_after),
        "before"_a = fields_of_inertial(link.before), "after"_a = fields_of_inertial(link.after));
  }
  py::dict copies;
  for (const FixedInclude& copy : fixed.includes)
    copies[py::bytes(copy.file.native())] = py::bytes(copy.content);
  return py::make_tuple(py::bytes(fixed.content), decoded(unified_diff(fixed, file, output)),
                        decoded(fix_summary(fixed.fix, OptionSpelling::python)), changes,
                        paths_of(fixed.fix.robot.files), fields_of_costs(fixed.fix.costs), copies);
}

}  // namespace

RobotOptions robot_options_from(const RobotKeywords& keywords) {
  const auto& [packages, geometry, given] = keywords;
  RobotOptions options{.packages = {packages.begin(), packages.end()},
                       .threads = read_settings(given).options.threads};
  if (geometry == "visual") options.geometry = RobotGeometry::visual;
  if (geometry == "collision") options.geometry = RobotGeometry::collision;
  return options;
}

py::str link_key(const std::string& name) {
  return py::bytes(name).attr("decode")("utf-8", "replace");
}

py::object fields_of_inertial(const std::optional<DeclaredInertial>& inertial) {
  if (!inertial) return py::none();
  const auto triple = [](const Vector3& v) { return std::vector{v.x(), v.y(), v.z()}; };
  const Matrix3& tensor = inertial->inertia_about_center;
  return py::dict("mass"_a = inertial->mass, "center_of_mass"_a = triple(inertial->center_of_mass),
                  "inertia"_a = std::vector{triple(tensor.col(0)), triple(tensor.col(1)),
                                            triple(tensor.col(2))});
}

void bind_robot(py::module_& module) {
  module.def("report_robot", report_robot);
  module.def("fix_robot", plan_fix);
}

}  // namespace inertia::python
