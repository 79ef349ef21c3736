#include "c_api/plain_body.hpp"

#include "c_api/guard.hpp"

namespace inertia::c_api {
namespace {

using ByRows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

MassProperties checked_body(const inertia_body* body, const char* name) {
  required(body, name);
  return {body->mass, Vector3(body->center_of_mass), ByRows::Map(body->inertia)};
}

bool is_nothing(const inertia_body& body) {
  return body.mass == 0 && Vector3(body.center_of_mass).isZero(0) &&
         ByRows::Map(body.inertia).isZero(0);
}

inertia_body sum_of(const inertia_body* a, const inertia_body* b) {
  const bool has_a = !is_nothing(*required(a, "a"));
  const bool has_b = !is_nothing(*required(b, "b"));
  if (has_a && has_b) return plain_body(checked_body(a, "a") + checked_body(b, "b"));
  return has_a || has_b ? plain_body(checked_body(has_a ? a : b, "")) : inertia_body{};
}

}  // namespace

inertia_body plain_body(const MassProperties& body) {
  inertia_body plain{.mass = body.mass()};
  Vector3::Map(plain.center_of_mass) = body.center_of_mass();
  ByRows::Map(plain.inertia) = body.inertia_about_center();
  return plain;
}

inertia_principal plain_principal(const MassProperties& body) {
  const Quaternion q = body.principal_quaternion();
  inertia_principal plain{.rotation = {q.w(), q.x(), q.y(), q.z()}};
  Vector3::Map(plain.moments) = body.principal().moments;
  ByRows::Map(plain.axes) = body.principal().axes;
  return plain;
}

extern "C" {

inertia_code inertia_body_add(const inertia_body* a, const inertia_body* b, inertia_body* sum,
                              inertia_error* error) {
  return guarded(error, [&] { *required(sum, "sum") = sum_of(a, b); });
}

inertia_code inertia_body_subtract(const inertia_body* whole, const inertia_body* part,
                                   inertia_body* rest, inertia_error* error) {
  return guarded(error, [&] {
    const MassProperties before = checked_body(whole, "whole");
    *required(rest, "rest") = plain_body(before - checked_body(part, "part"));
  });
}

inertia_code inertia_body_move(const inertia_body* body, const double* position,
                               const inertia_quaternion* rotation, inertia_body* moved,
                               inertia_error* error) {
  return guarded(error, [&] {
    Pose pose;
    if (position != nullptr) pose.position = Vector3(position);
    if (rotation != nullptr) pose.rotation = {rotation->w, rotation->x, rotation->y, rotation->z};
    *required(moved, "moved") = plain_body(checked_body(body, "body").transformed(pose));
  });
}

inertia_code inertia_body_scale(const inertia_body* body, const double* factors,
                                inertia_body* scaled, inertia_error* error) {
  return guarded(error, [&] {
    *required(scaled, "scaled") =
        plain_body(checked_body(body, "body").scaled(Vector3(required(factors, "factors"))));
  });
}

inertia_code inertia_body_principal(const inertia_body* body, inertia_principal* principal,
                                    inertia_error* error) {
  return guarded(error, [&] {
    *required(principal, "principal") = plain_principal(checked_body(body, "body"));
  });
}

inertia_code inertia_body_inertia_about(const inertia_body* body, const double* point,
                                        double* tensor, inertia_error* error) {
  return guarded(error, [&] {
    ByRows::Map(required(tensor, "tensor")) =
        checked_body(body, "body").inertia_about(Vector3(required(point, "point")));
  });
}

}  // extern "C"
}  // namespace inertia::c_api
