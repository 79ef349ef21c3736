#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include <inertia/robot.hpp>
#include <inertia/robot_dynamics_output.hpp>

#include "robot.hpp"
#include "texts.hpp"
#include "values.hpp"

// Vectors of any size cross as lists, and matrices by columns: see inertia/_joints.py.
namespace inertia::python {
namespace {

using Numbers = std::vector<double>;
using Offset = Typed<Quantity::length>;

Eigen::VectorXd vector_of(const Numbers& numbers) {
  return Eigen::VectorXd::Map(numbers.data(), std::ssize(numbers));
}

py::bytes packed(const auto& matrix) {
  return bytes_of(Numbers(matrix.data(), matrix.data() + matrix.size()));
}

Robot inertials_in(const std::string& file, const RobotKeywords& keywords) {
  RobotOptions options = robot_options_from(keywords);
  options.inertials_only = true;
  return without_gil([&] { return read_robot(file, options); });
}

Segment segment_from(const py::handle& fields) {
  const auto get = [&](const char* name) { return fields.attr(name); };
  const auto q = get("quaternion").cast<Eigen::Vector4d>();
  Segment segment{get("parent").cast<std::optional<std::size_t>>(),
                  JointType::fixed,
                  {get("position").cast<Offset>().si, Quaternion(q[0], q[1], q[2], q[3])},
                  get("axis").cast<Vector3>(),
                  {},
                  get("anchor").cast<Offset>().si,
                  get("reference").cast<double>()};
  while (segment.joint != JointType::unknown &&
         to_string(segment.joint) != get("joint").cast<std::string>())
    segment.joint = static_cast<JointType>(static_cast<int>(segment.joint) + 1);
  if (const py::object body = get("body"); !body.is_none()) {
    segment.inertial = {body.attr("mass").cast<double>(),
                        body.attr("center_of_mass").cast<Vector3>(),
                        body.attr("inertia").cast<Matrix3>()};
  }
  return segment;
}

ArticulatedBody body_from(const py::list& given) {
  std::vector<Segment> segments;
  for (const py::handle fields : given) segments.push_back(segment_from(fields));
  return ArticulatedBody(segments);
}

// The body, its coordinates' names, each link's segment, and the findings.
py::tuple read_articulated(const std::string& file, bool floating, const RobotKeywords& keywords) {
  const Robot robot = inertials_in(file, keywords);
  const ArticulatedRobot model = articulate(robot, floating);
  py::list names;
  for (const Coordinate& coordinate : model.coordinates) names.append(link_key(coordinate.name));
  py::dict links;
  for (std::size_t i = 0; i < robot.links.size(); ++i)
    links[link_key(robot.links[i].name)] = model.segment_of_link[i];
  py::list findings;
  for (const Finding& finding : model.findings)
    findings.append(py::make_tuple(finding.code, message_of(finding.message)));
  return py::make_tuple(model.body, names, links, findings);
}

Texts report_dynamics(const std::string& file, const decltype(DynamicsOptions::joints)& joints,
                      bool floating, const py::object& contact, const RobotKeywords& keywords) {
  DynamicsOptions options{joints, floating};
  if (!contact.is_none()) {
    const py::tuple parts = contact;
    options.contact = {parts[0].cast<std::string>(), parts[1].cast<Offset>().si,
                       parts[2].cast<Vector3>()};
  }
  const RobotDynamics dynamics = robot_dynamics(inertials_in(file, keywords), options);
  return {[file, dynamics](const Style& style) { return render(file, dynamics, style); }, false};
}

Texts report_diff(const std::string& first, const std::string& second, double tolerance,
                  const std::map<std::string, std::string>& pairs, const RobotKeywords& keywords) {
  const Robot a = inertials_in(first, keywords);
  const Robot b = inertials_in(second, keywords);
  const RobotDiff diff = without_gil([&] { return diff_robots(a, b, {tolerance, pairs}); });
  return {[diff](const Style& style) { return render(diff, style); }, false};
}

}  // namespace

void bind_joints(py::module_& module) {
  using Body = const ArticulatedBody&;
  using Given = const Numbers&;
  py::class_<ArticulatedBody>(module, "Articulated")
      .def(py::init(&body_from))
      .def("coordinates", &ArticulatedBody::coordinates)
      .def("poses",
           [](Body body, Given q) {
             Numbers rows;
             for (const auto& [p, r] : body.poses(vector_of(q)))
               rows.insert(rows.end(), {p.x(), p.y(), p.z(), r.w(), r.x(), r.y(), r.z()});
             return bytes_of(rows);
           })
      .def("whole_body",
           [](Body body, Given q) { return fields_of_inertial(body.whole_body(vector_of(q))); })
      .def("mass_matrix", [](Body body, Given q) { return packed(body.mass_matrix(vector_of(q))); })
      .def(
          "inverse_dynamics",
          [](Body body, Given q, Given v, Given a, const Vector3& gravity) {
            return packed(body.inverse_dynamics(vector_of(q), vector_of(v), vector_of(a), gravity));
          })
      .def("forward_dynamics",
           [](Body body, Given q, Given v, Given torque, const Vector3& gravity) {
             return packed(
                 body.forward_dynamics(vector_of(q), vector_of(v), vector_of(torque), gravity));
           })
      .def("advanced",
           [](Body body, Given q, Given step) {
             return packed(body.advanced(vector_of(q), vector_of(step)));
           })
      .def("jacobian",
           [](Body body, Given q, std::size_t segment, const Offset& point) {
             return packed(body.jacobian(vector_of(q), segment, point.si));
           })
      .def("contact",
           [](Body body, Given q, std::size_t segment, const Offset& point, const Vector3& normal) {
             return packed(body.contact_jacobian(vector_of(q), segment, point.si, normal));
           })
      .def("effective_mass", [](Body body, Given q, Given jacobian) {
        return body.effective_mass(vector_of(q), vector_of(jacobian));
      });
  module.def("read_articulated", read_articulated);
  module.def("report_dynamics", report_dynamics);
  module.def("report_diff", report_diff);
}

}  // namespace inertia::python
