#include <optional>
#include <string>
#include <utility>

#include <inertia/contact.hpp>
#include <inertia/error.hpp>
#include <inertia/inertial_block.hpp>
#include <inertia/mass_properties.hpp>
#include <inertia/rigid_body.hpp>
#include <inertia/write.hpp>

#include "values.hpp"

namespace inertia::python {
namespace {

using namespace pybind11::literals;
using Vector4 = Eigen::Vector4d;
using Point = Typed<Quantity::length>;
using MaybePoint = std::optional<Point>;
using Kilograms = Typed<Quantity::mass, double>;
using Velocity = Typed<Quantity::speed>;
using Spin = Typed<Quantity::angular_speed>;

Vector4 wxyz(const Quaternion& q) { return {q.w(), q.x(), q.y(), q.z()}; }

Pose pose_from(const MaybePoint& position, const std::optional<Vector4>& quaternion) {
  const Vector4 q = quaternion.value_or(Vector4::UnitX());
  return {position ? position->si : Vector3::Zero(), Quaternion(q[0], q[1], q[2], q[3])};
}

Frame frame_named(const std::string& name) {
  if (name == "world") return Frame::world;
  if (name == "body") return Frame::body;
  throw Error(ErrorCode::invalid_argument, "frame must be 'world' or 'body', not '" + name + "'");
}

template <class Value>
auto by_frame_name(Value (RigidBody::*method)(Frame) const) {
  return [method](const RigidBody& body, const std::string& frame) {
    return (body.*method)(frame_named(frame));
  };
}

auto at_point(Vector3 (RigidBody::*method)(const Vector3&) const) {
  return [method](const RigidBody& body, const Point& point) { return (body.*method)(point.si); };
}

std::string block_named(const MassProperties& body, const std::string& name) {
  values_module().attr("check_block_format")(name);
  for (const Format format : formats()) {
    const auto block = block_format(format);
    if (block && to_string(format) == name) return inertial_block(body, *block);
  }
  throw Error(ErrorCode::invalid_argument, "unknown format '" + name + "'");
}

// Left to themselves, pickle's protocols 0 and 1 would abort the process.
py::tuple reduce_by_state(const py::object& body) {
  return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                        py::make_tuple(py::type::of(body)), body.attr("__getstate__")());
}

py::tuple state_of_properties(const MassProperties& body) {
  return py::make_tuple(body.mass(), body.center_of_mass(), body.inertia_about_center(),
                        body.principal().moments, body.principal().axes);
}

MassProperties properties_from_state(const py::tuple& state) {
  return {state[0].cast<double>(),
          state[1].cast<Vector3>(),
          state[2].cast<Matrix3>(),
          {state[3].cast<Vector3>(), state[4].cast<Matrix3>()}};
}

py::tuple state_of_body(const RigidBody& body) {
  return py::make_tuple(body.properties(), body.is_fixed(), wxyz(body.orientation().quaternion()),
                        body.center_of_mass(), body.velocity(), body.angular_momentum(),
                        body.position());
}

RigidBody body_from_state(const py::tuple& state) {
  const auto properties = state[0].cast<MassProperties>();
  const Pose pose = pose_from(Point{state[6].cast<Vector3>()}, state[2].cast<Vector4>());
  if (state[1].cast<bool>()) return RigidBody::fixed(properties, pose);
  RigidBody body(properties);
  body.drift_to(state[3].cast<Vector3>(), Orientation::from_quaternion(pose.rotation));
  body.set_velocity(state[4].cast<Vector3>());
  body.apply_angular_impulse(state[5].cast<Vector3>());
  return body;
}

RigidBody make_body(const MassProperties& properties, const MaybePoint& position,
                    const std::optional<Vector4>& quaternion,
                    const std::optional<Velocity>& velocity,
                    const std::optional<Spin>& angular_velocity, bool fixed) {
  const Pose pose = pose_from(position, quaternion);
  RigidBody body = fixed ? RigidBody::fixed(properties, pose) : RigidBody(properties, pose);
  if (velocity) body.set_velocity(velocity->si);
  if (angular_velocity) body.set_angular_velocity(angular_velocity->si);
  return body;
}

void bind_mass_properties(py::module_& module) {
  using Body = MassProperties;
  py::class_<Body>(module, "MassProperties",
                   "Mass, centre of mass and the inertia tensor about that centre, in SI units.")
      .def(py::init([](Kilograms mass, const Point& center,
                       const Typed<Quantity::inertia, Matrix3>& inertia) {
             return Body(mass.si, center.si, inertia.si);
           }),
           "mass"_a, "center_of_mass"_a, "inertia"_a)
      .def_property_readonly("mass", &Body::mass)
      .def_property_readonly("center_of_mass", &Body::center_of_mass)
      .def_property_readonly("inertia", &Body::inertia_about_center)
      .def_property_readonly("principal_moments",
                             [](const Body& body) { return body.principal().moments; })
      .def_property_readonly("principal_axes",
                             [](const Body& body) { return body.principal().axes; })
      .def_property_readonly("principal_quaternion",
                             [](const Body& body) { return wxyz(body.principal_quaternion()); })
      .def_property_readonly("mass_matrix", &Body::mass_matrix)
      .def(
          "inertia_about",
          [](const Body& body, const Point& point) { return body.inertia_about(point.si); },
          "point"_a)
      .def(
          "moment_about_axis",
          [](const Body& body, const Vector3& direction, const MaybePoint& point) {
            return point ? body.moment_about_axis(direction, point->si)
                         : body.moment_about_axis(direction);
          },
          "direction"_a, "point"_a = py::none())
      .def(
          "transformed",
          [](const Body& body, const MaybePoint& position, const std::optional<Vector4>& turn) {
            return body.transformed(pose_from(position, turn));
          },
          "position"_a = py::none(), "quaternion"_a = py::none())
      .def(
          "scaled",
          [](const Body& body, const py::object& scale) {
            return body.scaled(values_module().attr("factors")(scale, "scale").cast<Vector3>());
          },
          "scale"_a)
      .def(
          "with_mass", [](const Body& body, Kilograms mass) { return body.with_mass(mass.si); },
          "mass"_a)
      .def("to_block", block_named, "format"_a)
      .def(
          "__add__", [](const Body& a, const Body& b) { return a + b; }, py::is_operator())
      .def(
          "__sub__", [](const Body& a, const Body& b) { return a - b; }, py::is_operator())
      .def(
          "__eq__",
          [](const Body& a, const Body& b) {
            return a.mass() == b.mass() && a.center_of_mass() == b.center_of_mass() &&
                   a.inertia_about_center() == b.inertia_about_center();
          },
          py::is_operator())
      .def("__repr__",
           [](const py::object& body) {
             return values_module().attr("describe")(body, "mass center_of_mass inertia");
           })
      .def("__reduce__", reduce_by_state)
      .def(py::pickle(&state_of_properties, &properties_from_state));
}

void bind_rigid_body(py::module_& module) {
  using Body = RigidBody;
  const py::arg_v frame = "frame"_a = "world";
  py::class_<Body>(module, "RigidBody", "Mass properties with a place and a motion.")
      .def(py::init(&make_body), "properties"_a, py::kw_only(), "position"_a = py::none(),
           "quaternion"_a = py::none(), "velocity"_a = py::none(),
           "angular_velocity"_a = py::none(), "fixed"_a = false)
      .def_property_readonly("properties", [](const Body& body) { return body.properties(); })
      .def_property_readonly("fixed", &Body::is_fixed)
      .def_property_readonly("position", &Body::position)
      .def_property_readonly("center_of_mass", &Body::center_of_mass)
      .def_property_readonly("quaternion",
                             [](const Body& body) { return wxyz(body.orientation().quaternion()); })
      .def_property_readonly("rotation_matrix",
                             [](const Body& body) { return body.orientation().matrix(); })
      .def_property("velocity", &Body::velocity,
                    [](Body& body, const Velocity& value) { body.set_velocity(value.si); })
      .def_property(
          "angular_velocity", [](const Body& body) { return body.angular_velocity(); },
          [](Body& body, const Spin& value) { body.set_angular_velocity(value.si); })
      .def_property_readonly("angular_momentum", &Body::angular_momentum)
      .def_property_readonly("kinetic_energy", &Body::kinetic_energy)
      .def(
          "set_pose",
          [](Body& body, const Point& position, const Vector4& quaternion) {
            body.set_pose(pose_from(position, quaternion));
          },
          "position"_a, "quaternion"_a)
      .def("point_to_world", at_point(&Body::point_to_world), "point"_a)
      .def("point_to_body", at_point(&Body::point_to_body), "point"_a)
      .def("velocity_at", at_point(&Body::velocity_at), "point"_a)
      .def("generalized_velocity", by_frame_name(&Body::generalized_velocity), frame)
      .def("momentum", by_frame_name(&Body::momentum), frame)
      .def("mass_matrix", by_frame_name(&Body::mass_matrix), frame)
      .def("inverse_mass_matrix", by_frame_name(&Body::inverse_mass_matrix), frame)
      .def(
          "apply_impulse",
          [](Body& body, const Typed<Quantity::impulse>& impulse, const MaybePoint& at) {
            at ? body.apply_impulse(impulse.si, at->si) : body.apply_impulse(impulse.si);
          },
          "impulse"_a, "at"_a = py::none())
      .def("apply_angular_impulse", &Body::apply_angular_impulse, "impulse"_a)
      .def(
          "contact_jacobian",
          [](const Body& body, const Point& point, const Vector3& normal, const std::string& name) {
            return contact_jacobian(body, {point.si, normal}, frame_named(name));
          },
          "point"_a, "normal"_a, frame)
      .def(
          "effective_mass",
          [](const Body& body, const Point& point, const Vector3& normal) {
            return effective_mass(body, {point.si, normal});
          },
          "point"_a, "normal"_a)
      .def("__repr__",
           [](const py::object& body) {
             return values_module().attr("describe")(
                 body, "properties position quaternion velocity angular_velocity fixed");
           })
      .def("__reduce__", reduce_by_state)
      .def(py::pickle(&state_of_body, &body_from_state));
}

}  // namespace

void bind_bodies(py::module_& module) {
  bind_mass_properties(module);
  bind_rigid_body(module);
  module.def("with_principal", [](const py::args& state) { return properties_from_state(state); });
}

}  // namespace inertia::python
