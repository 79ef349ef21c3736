#pragma once

#include "solid/measure.hpp"

namespace inertia {

/// `uniform`, with the mass of a field whose highest density is `peak`, and no error limit yet.
inline Measurement with_field_mass(const Measurement& uniform, const MassProperties& body,
                                   double peak, const Vector3& scale) {
  const Vector3 moments = body.inertia_about_center().diagonal() / body.mass();
  Measurement result = uniform;
  result.properties = body;
  result.density = body.mass() / uniform.volume;
  result.shape.volume = uniform.shape.volume * result.density / peak;
  result.shape.center = body.center_of_mass().cwiseQuotient(scale);
  result.shape.variance = moments.sum() / 2 - moments.array();
  result.rounding = {};
  return result;
}

/// A field that gives a solid no mass.
class EmptyField : public Error {
 public:
  explicit EmptyField(const char* cause) : Error(ErrorCode::invalid_argument, cause) {}
};

[[noreturn]] inline void refuse_empty_field() {
  throw EmptyField("the density field is zero throughout the solid, which leaves no mass");
}

}  // namespace inertia
