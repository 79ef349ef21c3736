#pragma once

#include <span>

#include <inertia/mass_properties.hpp>

#include "mesh/triangle_mesh.hpp"
#include "write/json_values.hpp"

// Pieces of a page's data. web/src/data.ts has their types.
namespace inertia::report {

inline Json number(double value) { return json_number(value, Wholes::bare); }
inline Json numbers(const Eigen::VectorXd& values) { return json_vector(values, Wholes::bare); }
inline Json rows(const Matrix3& matrix) { return json_matrix(matrix, Wholes::bare); }

/// A string of the bytes in Base64.
Json packed(std::span<const std::byte> bytes);
/// With floats from its own centre, so that a model far from the origin keeps its shape.
Json geometry(const TriangleMesh& mesh);
/// The position, and then the quaternion as w, x, y, z.
Json placement(const Pose& pose);
/// The uniform box with these values. Where there is none, the sides that would be imaginary are 0.
Json inertia_box(double mass, const Vector3& center, const Matrix3& inertia);
Json inertia_box(const MassProperties& properties);

}  // namespace inertia::report
