#pragma once

#include <string>

#include <inertia/error.hpp>

namespace inertia::argument {

[[noreturn]] inline void refuse(const char* name, const char* fault) {
  throw Error(ErrorCode::invalid_argument, std::string("the ") + name + " is " + fault);
}

/// Throws Error unless every entry is finite.
template <class Matrix>
void check_finite(const Matrix& value, const char* name) {
  if (!value.allFinite()) refuse(name, "not finite");
}

/// `vector` at unit length, even if its square overflows or underflows. Throws Error if it has no
/// direction.
template <class Vector>
Vector direction(const Vector& vector, const char* name) {
  check_finite(vector, name);
  if (vector.isZero(0)) refuse(name, "zero");
  return (vector / vector.cwiseAbs().maxCoeff()).normalized();
}

/// Throws if finite arguments have made `result` overflow.
template <class Matrix>
void check_range(const Matrix& result, const char* name) {
  if (result.allFinite()) return;
  throw Error(ErrorCode::out_of_range,
              std::string("the ") + name + " is past the range of a double");
}

template <class Matrix>
Matrix in_range(Matrix result, const char* name) {
  check_range(result, name);
  return result;
}

}  // namespace inertia::argument
